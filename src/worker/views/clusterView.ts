import type { Cluster } from '../../cluster/cluster';
import { isActive } from '../../cluster/state/podRecord';
import { UNKNOWN_NODE } from '../../model/pasted';
import { poolNotices } from '../../scenario/notices';
import { gapsInWords } from '../../scenario/why/gaps';
import type { ClusterView, StepChange } from '../protocol/views';
import { withCosts } from './costViews';
import { formerCells, gainsIn } from './heatmapCells';
import { movesIn, touchedSince, type Touched } from './moves';
import { nodeIndexesOf } from './nodeViews';
import { MOST_PODS_LISTED, placementView, type PlacementOptions } from './placementView';
import { summaryOf } from './stepSummary';

const MOVES_OF_UNLISTED_PODS = 300;

export interface ViewOptions extends PlacementOptions {
  /** The journal's offset that changes are counted from; null at the start. */
  since: number | null;
}

function stepChange(cluster: Cluster, since: number, label: string, touched: Map<string, Touched>): StepChange {
  const moves = movesIn(cluster, touched);
  const sent = cluster.pods.size > MOST_PODS_LISTED ? moves.slice(0, MOVES_OF_UNLISTED_PODS) : moves;
  return { ...summaryOf(cluster, since, label, touched, moves), moves: sent };
}

/** The placement, with what the first screen can do without: costs, what the last step did, and the caveats of NodePools. */
export function clusterView(cluster: Cluster, options: ViewOptions): ClusterView {
  const { steps, position, since, settled } = options;
  const touched = since === null ? new Map<string, Touched>() : touchedSince(cluster, since);
  const gains = gainsIn(touched);
  const placement = placementView(cluster, options, gains);
  const nodes = withCosts(cluster, placement.nodes);
  const { gaps, assumes } = cluster.state.current;
  const onUnknownNodes = cluster.pods.on(UNKNOWN_NODE).filter(isActive).length;
  const pastes = gaps ? { notes: gapsInWords(cluster), next: gaps.next, assumes, onUnknownNodes } : undefined;
  const notices = [...placement.notices, ...poolNotices(cluster)].filter((one) => !pastes?.notes.includes(one));
  const view = { ...placement, nodes, notices, ...(pastes && { pastes }) };
  if (since === null) return view;
  const rowIndexes = new Map(view.workloads.map(({ key }, index) => [key, index]));
  return {
    ...view,
    former: formerCells(cluster, since, gains, rowIndexes, nodeIndexesOf(cluster)),
    change: settled ? stepChange(cluster, since, steps.at(position - 1)?.label ?? '', touched) : null,
  };
}
