import { max, sum } from 'd3';
import type { GoneNode, PoolView } from '../../worker/protocol/poolViews';
import type { ClusterView, NodeView, PendingView } from '../../worker/protocol/views';
import type { Layout } from '../heatmap/layout';
import type { Matrix } from '../heatmap/matrix';
import { fullness, isMeasured, type Allocation } from '../nodes/fullness';
import { laneValue, naturally, type Lane } from '../nodes/lanes';
import type { Heights, Widths } from './geometry';
import type { NodeOrder } from './options';
import type { ShownPools } from './rows/shownPools';

/** All that the stage's bands have to agree on. */
export interface Picture {
  view: ClusterView;
  lanes: Lane[];
  layout: Layout;
  matrix: Matrix;
  pools: ShownPools;
  widths: Widths;
  heights: Heights;
  resource: string;
  /** Pixels for each unit of that resource. */
  scale: number;
  /** By column. */
  allocations: Allocation[];
  /** The keys of the pods that the last step placed. */
  arrived: ReadonlySet<string>;
}

const RANKS: Record<NodeOrder, ((node: NodeView) => number) | null> = {
  name: null,
  fullest: (node) => -fullness(node),
  emptiest: fullness,
  pods: ({ requested }) => -requested.pods,
};

/** For each node, the place of its pool. */
function poolRanks(nodes: readonly NodeView[], pools: readonly PoolView[]): number[] {
  const ranks = nodes.map(() => pools.length);
  pools.forEach((pool, rank) => pool.nodes.forEach((member) => (ranks[member] = rank)));
  return ranks;
}

/** By name, the nodes of a pool stand together. */
export function ordered(
  lanes: Lane[],
  nodes: readonly NodeView[],
  pools: readonly PoolView[],
  order: NodeOrder,
): Lane[] {
  const rank = RANKS[order];
  const ranks = rank ? nodes.map(rank) : pools.length > 0 && poolRanks(nodes, pools);
  return ranks ? lanes.map((lane) => ({ ...lane, nodes: lane.nodes.toSorted((a, b) => ranks[a] - ranks[b]) })) : lanes;
}

/** Gives each node that has just left the place that it had, where the order is by name. */
export function withGoneNodes(
  lanes: Lane[],
  { nodes, pools }: Pick<ClusterView, 'nodes' | 'pools'>,
  goneNodes: readonly GoneNode[],
  laneKey: string,
): Lane[] {
  if (goneNodes.length === 0) return lanes;
  const ranks = poolRanks(nodes, pools);
  const rankOf = ({ pool }: GoneNode): number => pools.findIndex(({ name }) => name === pool);
  return lanes.map((lane) => ({
    ...lane,
    gone: goneNodes
      .filter((node) => lane.everything || laneValue(node, laneKey) === lane.value)
      .sort((a, b) => rankOf(a) - rankOf(b) || naturally(a.name, b.name))
      .map((node) => ({
        node,
        after: lane.nodes.filter((one) => (ranks[one] - rankOf(node) || naturally(nodes[one].name, node.name)) < 0)
          .length,
      })),
  }));
}

function addAmounts(total: Record<string, number>, amounts: Allocation['requested']): void {
  // By name, the three that every node has are several times as fast to add.
  total.cpu += amounts.cpu ?? 0;
  total.memory += amounts.memory ?? 0;
  total.pods += amounts.pods ?? 0;
  for (const name in amounts)
    if (name !== 'cpu' && name !== 'memory' && name !== 'pods') total[name] = (total[name] ?? 0) + amounts[name];
}

export function allocationOf(nodes: readonly Allocation[]): Allocation {
  if (nodes.length === 1) return nodes[0];
  const total = (side: 'requested' | 'allocatable'): Record<string, number> => {
    const amounts = { cpu: 0, memory: 0, pods: 0 };
    for (const node of nodes) addAmounts(amounts, node[side]);
    return amounts;
  };
  return {
    requested: total('requested'),
    allocatable: total('allocatable'),
    unknown: nodes.find((node) => !isMeasured(node))?.unknown,
  };
}

/** Pastes such as `get pods -o wide` show how many pods each node has, and no more. */
export const showsOnlyCounts = (nodes: readonly NodeView[]): boolean => nodes.length > 0 && !nodes.some(isMeasured);

/** A node of unknown size is drawn taller than its pods, and a few of those do not fill it. */
const openHeight = (held: number, resource: string): number => Math.max(1.4 * held, resource === 'pods' ? 7 : 0);

/** Pixels for each unit of the resource. Where no node has any, the Pending pods set it. */
export function scaleOf(
  allocations: readonly Allocation[],
  pending: readonly PendingView[],
  resource: string,
  height: number,
): number {
  const tallest = max(allocations, (allocation) => {
    const held = allocation.requested[resource] ?? 0;
    return Math.max(
      held,
      isMeasured(allocation) ? (allocation.allocatable[resource] ?? 0) : openHeight(held, resource),
    );
  });
  return height / (tallest || 2 * sum(pending, ({ pods }) => sum(pods, ({ requests }) => requests[resource])) || 1);
}
