import { lazy, Suspense, useMemo, type ReactNode } from 'react';
import { Boundary } from '../controls/Boundary';
import { useGrouping } from '../store/grouping';
import type { Look } from './layout';
import { buildMatrix, extentOf, type Arrangement, type Matrix, type Placement } from './matrix';
import { SmallGrid } from './SmallGrid';
import './heatmap.css';

const LargeGrid = lazy(() => import('./LargeGrid'));

const MOST_SMALL = { columns: 40, rows: 40, cells: 480 };

/** Null when there are too many cells to make an element of each. */
export function useSmallMatrix(arrangement: Arrangement): Matrix | null {
  return useMemo(() => {
    const { across, down } = extentOf(arrangement);
    const small = across <= MOST_SMALL.columns && down <= MOST_SMALL.rows && across * down <= MOST_SMALL.cells;
    return small ? buildMatrix(arrangement) : null;
  }, [arrangement]);
}

export function Grid({
  arrangement,
  small,
  ...look
}: Look & { arrangement: Arrangement; small: Matrix | null }): ReactNode {
  if (small) return <SmallGrid matrix={small} {...look} />;
  return (
    <Boundary>
      <Suspense>
        <LargeGrid arrangement={arrangement} {...look} />
      </Suspense>
    </Boundary>
  );
}

/** A heatmap of any placement, apart from the page's selection. */
export function HeatGrid({ view, ...look }: Omit<Look, 'use'> & { view: Placement }): ReactNode {
  const laneKey = useGrouping(({ key }) => key);
  const { nodes, workloads, cells } = view;
  const arrangement = useMemo(
    () => ({ placement: { nodes, workloads, cells }, laneKey, byLane: false, byNamespace: false }),
    [nodes, workloads, cells, laneKey],
  );
  const small = useSmallMatrix(arrangement);
  if (nodes.length === 0 || workloads.length === 0) return null;
  return <Grid arrangement={arrangement} small={small} use="plain" {...look} />;
}
