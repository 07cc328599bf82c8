import type { Cluster } from '../cluster/cluster';
import { awaitsNode, hasEnded, isActive, type PodRecord } from '../cluster/state/podRecord';
import { getOrCreate } from '../model/maps';
import { allocatableOf, isReady, type Node } from '../model/node';
import { SYSTEM_PRIORITIES } from '../model/policies';
import { UNSCHEDULABLE_TAINT } from '../model/wellKnown';
import { noticesOf } from '../scenario/notices';
import { recordedFor } from '../scenario/recorded';
import { whyWaiting } from '../scenario/waiting';
import { toResources } from '../scheduler/requests';
import { podKey } from '../scheduler/template';
import { podsByWorkload, type Census } from '../scenario/census';
import { releaseView, schedulerView } from './schedulerViews';
import type { Cells, ClusterView, NodeView, PendingView, PodView } from './views';
import { workloadViews } from './workloadViews';

export const MOST_PODS_LISTED = 3000;
const PENDING_PODS_LISTED = 60;
const NOTHING = { cpu: 0, memory: 0, pods: 0 };

function nodeView(cluster: Cluster, node: Node): NodeView {
  const { name, labels = {} } = node.metadata;
  const requested: Record<string, number> = { ...NOTHING };
  for (const { template } of cluster.pods.on(name).filter((pod) => !hasEnded(pod))) {
    requested.pods++;
    for (const [resource, amount] of template.held) requested[resource] = (requested[resource] ?? 0) + amount;
  }
  return {
    name,
    labels,
    // That taint only mirrors the cordon, and comes back if it is removed.
    taints: (node.spec?.taints ?? []).filter(({ key }) => key !== UNSCHEDULABLE_TAINT),
    unschedulable: !!node.spec?.unschedulable,
    ready: isReady(node),
    unseen: cluster.hiddenNodes.get(name) !== undefined,
    allocatable: { ...NOTHING, ...Object.fromEntries(toResources(allocatableOf(node))) },
    requested,
  };
}

export function podView(pod: PodRecord, workload: number, node: number): PodView {
  return { key: podKey(pod), name: pod.name, workload, node, terminating: pod.leaving !== null };
}

function pendingViews(cluster: Cluster, pods: PodRecord[], workload: number): PendingView[] {
  const groups = new Map<string, PendingView>();
  for (const pod of pods.filter(awaitsNode)) {
    const { summary, message } = whyWaiting(cluster, pod);
    const recorded = recordedFor(cluster, pod);
    const key = `${summary} ${recorded?.message}`;
    const group = getOrCreate(groups, key, (): PendingView => ({
      workload,
      count: 0,
      pods: [],
      summary,
      message,
      recorded,
    }));
    if (group.count++ < PENDING_PODS_LISTED) group.pods.push(podView(pod, workload, -1));
  }
  return [...groups.values()];
}

function cellsOf(
  rows: { pods: PodRecord[]; before: Map<string, number> | undefined }[],
  nodeIndexes: Map<string, number>,
  compares: boolean,
): Cells {
  const cells = rows.flatMap(({ pods, before }, workload) => {
    const byNode = new Map<
      string,
      { workload: number; node: number; pods: number; cpu: number; memory: number; had: number }
    >();
    const cellAt = (name: string): ReturnType<typeof byNode.get> & object =>
      getOrCreate(byNode, name, () => ({ workload, node: nodeIndexes.get(name) ?? -1, ...NOTHING, had: 0 }));
    for (const [name, count] of before ?? []) cellAt(name).had = count;
    for (const pod of pods) {
      if (!pod.node || !isActive(pod)) continue;
      const cell = cellAt(pod.node);
      cell.pods++;
      cell.cpu += pod.template.held.get('cpu') ?? 0;
      cell.memory += pod.template.held.get('memory') ?? 0;
    }
    return [...byNode.values()].filter(({ node }) => node >= 0);
  });
  return {
    workload: Uint32Array.from(cells, (cell) => cell.workload),
    node: Uint32Array.from(cells, (cell) => cell.node),
    pods: Uint32Array.from(cells, (cell) => cell.pods),
    cpu: Float64Array.from(cells, (cell) => cell.cpu),
    memory: Float64Array.from(cells, (cell) => cell.memory),
    change: Int32Array.from(cells, (cell) => (compares ? cell.pods - cell.had : 0)),
  };
}

export interface Moment extends Pick<ClusterView, 'steps' | 'position' | 'held'> {
  /** The placement before the last step; null at the start. */
  previous: Census | null;
  settled: boolean;
}

export function clusterView(cluster: Cluster, { steps, position, held, previous, settled }: Moment): ClusterView {
  const { objects, state } = cluster;
  const nodes = objects.all('Node').map(({ object }) => nodeView(cluster, object));
  const nodeIndexes = new Map(nodes.map(({ name }, index) => [name, index]));
  const byWorkload = podsByWorkload(cluster);
  const workloads = workloadViews(cluster, byWorkload, settled);
  const rows = workloads.map(({ key }) => ({ pods: byWorkload.get(key) ?? [], before: previous?.get(key) }));
  const placed = (): PodView[] =>
    rows
      .flatMap(({ pods }, workload) =>
        pods
          .filter((pod) => !hasEnded(pod))
          .map((pod) => podView(pod, workload, nodeIndexes.get(pod.node ?? '') ?? -1)),
      )
      .filter(({ node }) => node >= 0)
      .sort((a, b) => a.node - b.node);
  const classes = {
    ...Object.fromEntries(objects.list('PriorityClass').map(({ metadata, value }) => [metadata.name, value])),
    ...SYSTEM_PRIORITIES,
  };
  return {
    release: releaseView(cluster.distribution),
    mode: state.get('mode'),
    scheduler: schedulerView(cluster),
    nodes,
    workloads,
    pods: cluster.pods.size > MOST_PODS_LISTED ? null : placed(),
    pending: rows.flatMap(({ pods }, workload) => pendingViews(cluster, pods, workload)),
    cells: cellsOf(rows, nodeIndexes, previous !== null),
    priorityClasses: Object.entries(classes).map(([name, value]) => ({ name, value })),
    steps,
    position,
    held,
    notices: noticesOf(cluster),
  };
}
