import type { ReactNode } from 'react';
import { NEARLY_FULL, share as shareFrom, shareInWords } from './fullness';

interface MeterProps {
  title: string;
  resource: string;
  requested: number;
  allocatable: number;
  /** Show the amounts rather than a percentage. */
  exact?: boolean;
}

export function Meter({ title, resource, requested, allocatable, exact }: MeterProps): ReactNode {
  const share = shareFrom(requested, allocatable);
  const percent = Math.round(share * 100);
  const amounts = shareInWords(resource, requested, allocatable);
  return (
    <div
      className={`meter ${share >= NEARLY_FULL ? 'full' : ''}`}
      role="meter"
      aria-label={`${title} requested`}
      aria-valuenow={Math.min(100, percent)}
      aria-valuetext={amounts}
      data-tip={exact ? undefined : `${resource}: ${amounts} requested\nThe scheduler counts requests, not actual use.`}
    >
      <span className="meter-title clipped">{title}</span>
      <span className="meter-track">
        <span style={{ width: `${Math.min(100, share * 100)}%` }} />
      </span>
      <span className="meter-figure">{exact ? amounts : `${percent}%`}</span>
    </div>
  );
}
