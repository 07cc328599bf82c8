import type { ReactNode } from 'react';
import { clamp, STEPS } from '../../heatmap/layout';
import {
  isMeasured,
  NEARLY_FULL,
  resourceTitle,
  shareInWords,
  shareOf,
  tightest,
  type Allocation,
} from '../../nodes/fullness';
import './vessel.css';

export function allocationInWords(allocation: Allocation, resource: string): string {
  const { requested, allocatable } = allocation;
  if (!isMeasured(allocation)) return `${resourceTitle(resource)}: not known from the pastes`;
  const share = shareInWords(resource, requested[resource] ?? 0, allocatable[resource] ?? 0);
  return `${resourceTitle(resource)}: ${share} requested`;
}

interface VesselProps {
  allocation: Allocation;
  resource: string;
  /** Pixels for each unit of the resource. */
  scale: number;
  width: number;
  /** Of the meter beside it; 0 for none. */
  gauge: number;
  /** Its contents, where they are not drawn one by one. */
  fill: string;
  children?: ReactNode;
}

const LOWEST_GAUGE = 28;
const WIDEST_VESSEL = 168;

export const gaugeWidth = (step: number): number => (step >= STEPS.wide ? 5 : step >= 12 ? 3 : 0);

export function vesselWidth(step: number): number {
  const margin = step >= STEPS.wide ? 26 : step >= STEPS.single ? 11 : gaugeWidth(step) ? 6 : step < 6 ? 0.5 : 2;
  return clamp(step - margin, 1, WIDEST_VESSEL);
}

/** As tall as the resource, and open at the top where that is unknown. Beside it stands the tightest other one. */
export function Vessel({ allocation, resource, scale, width, gauge, fill, children }: VesselProps): ReactNode {
  if (!isMeasured(allocation))
    return (
      <div className="vessel unknown" style={{ width }}>
        <span
          className="vessel-fill"
          style={{ height: (allocation.requested[resource] ?? 0) * scale, background: fill }}
        />
        {children}
      </div>
    );
  const height = (allocation.allocatable[resource] ?? 0) * scale;
  const other = tightest(allocation, resource);
  const share = shareOf(allocation, other);
  return (
    <>
      <div className={`vessel ${height === 0 ? 'none' : ''}`} style={{ width, height }}>
        <span
          className="vessel-fill"
          style={{ height: (allocation.requested[resource] ?? 0) * scale, background: fill }}
        />
        {children}
      </div>
      {gauge > 0 && (
        <span
          role="meter"
          className={`gauge ${share >= NEARLY_FULL ? 'full' : ''}`}
          style={{ width: gauge, height: Math.max(LOWEST_GAUGE, height) }}
          aria-label={`${resourceTitle(other)} requested`}
          aria-valuenow={Math.min(100, Math.round(share * 100))}
          data-letter={resourceTitle(other).slice(0, 3)}
          data-tip={`${allocationInWords(allocation, other)}\nThe tightest of its other resources.`}
        >
          <span style={{ height: `${Math.min(100, share * 100)}%` }} />
        </span>
      )}
    </>
  );
}
