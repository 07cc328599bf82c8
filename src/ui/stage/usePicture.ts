import { useMemo, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { GoneNode } from '../../worker/protocol/poolViews';
import type { ClusterView } from '../../worker/protocol/views';
import type { Size } from '../controls/useSize';
import { layOut } from '../heatmap/layout';
import { matrixOf, namespaceRows } from '../heatmap/matrix';
import type { Chip } from '../nodes/chips';
import { drawnLanes, emptyLanes, lanesOf, laneValue } from '../nodes/lanes';
import { useFocus } from '../store/focus';
import { useGrouping } from '../store/grouping';
import { useHeatmap } from '../store/heatmap';
import { useMarks } from '../store/marks';
import { heightsOf, SUMMED_HEADROOM, widthsOf } from './geometry';
import { useStage } from './options';
import { allocationOf, ordered, scaleOf, showsOnlyCounts, withGoneNodes, type Picture } from './picture';
import { chipRowsOf, rankedChips } from './rows/chipRows';
import { leadingRows, stageRows } from './rows/rowOrder';
import { poolRowsOf } from './rows/shownPools';
import { useViewport } from './useViewport';

const NONE_GONE: GoneNode[] = [];

interface Setting {
  size: Size;
  /** The page scrolls, so the stage takes the height that it needs. */
  flowing: boolean;
  bare: boolean;
}

function useLeadingRows({ workloads }: ClusterView): string[] {
  const troubles = useMarks((marks) => marks.troubles);
  const due = leadingRows(workloads, troubles).join('\n');
  const [leading, setLeading] = useState(due);
  if (useStage(({ held }) => !held && leading !== due)) setLeading(due);
  return useMemo(() => (leading ? leading.split('\n') : []), [leading]);
}

export function usePicture(
  view: ClusterView,
  { size, flowing, bare }: Setting,
): [Picture, { shown: Chip[]; others: Chip[] }] {
  const { nodes, pools, workloads, pending, change } = view;
  const goneNodes = change?.goneNodes;
  const laneKey = useGrouping(({ key }) => key);
  // A drop keeps the lane that its node leaves, which draws nothing new until that lane is empty.
  const kept = useGrouping(useShallow(({ key, kept }) => emptyLanes(nodes, key, kept)));
  const {
    resource: chosen,
    order,
    pinned,
    vessel,
  } = useStage(useShallow(({ resource, order, pinned, vessel }) => ({ resource, order, pinned, vessel })));
  const resource = showsOnlyCounts(nodes) ? 'pods' : chosen;
  const viewport = useViewport();
  const { byLane, byNamespace, unfolded: opened, full } = useHeatmap();
  const unfolded =
    useFocus(({ workload }) => workloads.some(({ key, perNode }) => perNode && key === workload)) || opened;
  const leading = useLeadingRows(view);

  const gone = goneNodes?.length ? goneNodes : NONE_GONE;
  const lanes = useMemo(() => {
    const values = [...kept, ...gone.flatMap((node) => laneValue(node, laneKey) ?? [])];
    const present = ordered(drawnLanes(lanesOf(nodes, laneKey, values)), nodes, pools, order);
    return withGoneNodes(present, { nodes, pools }, gone, laneKey);
  }, [nodes, pools, gone, laneKey, kept, order]);
  const anyPending = pending.length > 0;
  const widths = useMemo(() => widthsOf(size.width, nodes.length, anyPending), [size.width, nodes.length, anyPending]);
  const layout = useMemo(() => layOut(lanes, widths.field, viewport, byLane), [lanes, widths, viewport, byLane]);
  const { summed, step } = layout;
  const matrix = useMemo(() => {
    const sums = byNamespace && workloads.some(({ namespace }) => namespace !== workloads[0].namespace);
    return matrixOf(
      view,
      lanes,
      laneKey,
      summed,
      sums ? namespaceRows(workloads) : stageRows(workloads, { leading, unfolded }),
    );
  }, [view, lanes, laneKey, summed, byNamespace, workloads, leading, unfolded]);
  const ranked = useMemo(() => rankedChips({ nodes, workloads }, laneKey), [nodes, workloads, laneKey]);
  const selectedPool = useFocus(({ pool }) => pool);
  const shownPools = useMemo(() => poolRowsOf(pools, selectedPool, bare), [pools, selectedPool, bare]);
  const chips = useMemo(() => chipRowsOf(ranked, pinned, bare, shownPools.shown), [ranked, pinned, bare, shownPools]);
  const allocations = useMemo(
    () => matrix.columns.map(({ members }) => allocationOf(members.map((member) => nodes[member]))),
    [matrix, nodes],
  );
  const arrived = useMemo(() => new Set(change?.moves.flatMap(({ pod, to }) => (pod && to ? pod : []))), [change]);

  const poolRows = shownPools.shown.length + Math.sign(shownPools.more);
  const contents = { rows: matrix.rows.length, pools: poolRows, chips: chips.shown.length, step, bare, full, vessel };
  const heights = heightsOf(flowing ? null : size.height, widths.narrow, contents);
  const room = heights.vessel - (summed ? SUMMED_HEADROOM : 0);
  const scale = useMemo(() => scaleOf(allocations, pending, resource, room), [allocations, pending, resource, room]);
  return [
    { view, lanes, layout, matrix, pools: shownPools, widths, heights, resource, scale, allocations, arrived },
    chips,
  ];
}
