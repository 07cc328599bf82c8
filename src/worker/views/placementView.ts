import type { Cluster } from '../../cluster/cluster';
import { hasEnded, type PodRecord } from '../../cluster/state/podRecord';
import { canonical } from '../../model/hash';
import { cannotStart } from '../../cluster/workloads/status';
import { SYSTEM_PRIORITIES } from '../../model/kinds/priorityClass';
import { getOrCreate, Memo } from '../../model/maps';
import { HAND_SCHEDULER } from '../../model/wellKnown';
import { noticesOf } from '../../scenario/notices';
import { recordedFor } from '../../scenario/why/recorded';
import { pendingReason } from '../../scenario/why/pending';
import { podKey } from '../../scheduler/template';
import { usesDevices, withDevicesOf } from './deviceViews';
import { cellsOf, type Gains } from './heatmapCells';
import { initialsOf } from './initials';
import { nodeIndexesOf, NodeViews } from './nodeViews';
import { poolViews } from './poolViews';
import { Tallies, type Tally } from './rows';
import { RuledOutMasks } from './ruledOut';
import { releaseView, schedulerView } from './schedulerViews';
import type { Amounts, ClusterView, PendingView, PodView, WorkloadView } from '../protocol/views';
import { WorkloadViews } from './workloadViews';

export const MOST_PODS_LISTED = 3000;
const PENDING_PODS_LISTED = 60;

/** Pods of one template share an object, which is then copied to the page only once. */
const amounts = new WeakMap<object, Amounts>();

function requestsOf(cluster: Cluster, pod: PodRecord): Amounts {
  const given = pod.node ? pod.template.held : pod.template.needed;
  const requests = getOrCreate(amounts, given, () => ({ ...Object.fromEntries(given), pods: 1 }));
  return usesDevices(cluster, pod) ? withDevicesOf(cluster, pod, requests) : requests;
}

export function podView(cluster: Cluster, pod: PodRecord, workload: number, node: number): PodView {
  const requests = requestsOf(cluster, pod);
  return {
    key: podKey(pod),
    name: pod.name,
    workload,
    node,
    terminating: pod.leaving !== null,
    stuck: cannotStart(pod),
    requests,
  };
}

const oldestFirst = (pods: PodRecord[]): PodRecord[] => pods.sort((a, b) => a.id - b.id);

function pendingViews(cluster: Cluster, tallies: Tally[], workload: number): PendingView[] {
  const groups = new Map<string, PendingView>();
  for (const pod of oldestFirst(tallies.flatMap(({ waiting }) => waiting))) {
    const { summary, cause, message } = pendingReason(cluster, pod);
    const recorded = recordedFor(cluster, pod);
    const group = getOrCreate(groups, recorded ? `${summary} ${recorded.message}` : summary, (): PendingView => ({
      workload,
      count: 0,
      pods: [],
      summary,
      cause: cause ?? summary,
      message,
      recorded,
      byHand: pod.template.spec.schedulerName === HAND_SCHEDULER,
    }));
    if (group.count++ < PENDING_PODS_LISTED) group.pods.push(podView(cluster, pod, workload, -1));
  }
  return [...groups.values()];
}

const podViews = new WeakMap<PodRecord, PodView>();

function placedViews(
  cluster: Cluster,
  tallies: Tally[],
  workload: number,
  nodeIndexes: ReadonlyMap<string, number>,
): PodView[] {
  const views: PodView[] = [];
  for (const pod of oldestFirst(tallies.flatMap(({ pods }) => pods))) {
    const node = nodeIndexes.get(pod.node ?? '');
    if (node === undefined || hasEnded(pod)) continue;
    let view = podViews.get(pod);
    // A pod's share of the devices can change while the pod does not.
    const isOutdated = usesDevices(cluster, pod) && canonical(view?.requests) !== canonical(requestsOf(cluster, pod));
    if (view?.workload !== workload || view.node !== node || isOutdated)
      podViews.set(pod, (view = podView(cluster, pod, workload, node)));
    views.push(view);
  }
  return views;
}

export interface PlacementOptions extends Pick<ClusterView, 'steps' | 'position' | 'held'> {
  settled: boolean;
}

interface Viewer {
  nodes: NodeViews;
  tallies: Tallies;
  workloads: WorkloadViews;
  counted: Memo<string, WorkloadView>;
  initials: Memo<null, string[]>;
  ruledOut: RuledOutMasks;
}

const viewers = new WeakMap<Cluster, Viewer>();

/** Nodes and workloads that have not changed since the last view of this cluster are not looked at again, and keep their identity. */
export function placementView(
  cluster: Cluster,
  { steps, position, held, settled }: PlacementOptions,
  gains: Gains = new Map(),
): ClusterView {
  const { objects, state } = cluster;
  const viewer = getOrCreate(viewers, cluster, () => ({
    nodes: new NodeViews(cluster),
    tallies: new Tallies(cluster),
    workloads: new WorkloadViews(cluster),
    counted: new Memo<string, WorkloadView>(),
    initials: new Memo<null, string[]>(),
    ruledOut: new RuledOutMasks(),
  }));
  const nodes = viewer.nodes.all();
  const nodeIndexes = nodeIndexesOf(cluster);
  const byWorkload = viewer.tallies.byWorkload();
  const described = viewer.workloads.all(byWorkload, settled);
  const rows = described.map(({ key }) => ({ key, tallies: byWorkload.get(key) ?? [] }));
  const { cells, counts } = cellsOf(rows, nodeIndexes, viewer.tallies.nodeIds, gains);
  const names = described.map(({ name }) => name);
  const initials = viewer.initials.get(null, names, () => initialsOf(names));
  const workloads = described.map((workload, row) => {
    const [initial, placed] = [initials[row], counts[row]];
    return viewer.counted.get(workload.key, [workload, initial, placed], () => {
      const { rules, ...rest } = workload;
      return { ...rest, initial, placed };
    });
  });
  const classes = {
    ...Object.fromEntries(objects.list('PriorityClass').map(({ metadata, value }) => [metadata.name, value])),
    ...SYSTEM_PRIORITIES,
  };
  return {
    release: releaseView(cluster.distribution),
    mode: state.get('mode'),
    scheduler: schedulerView(cluster),
    nodes,
    pools: poolViews(cluster),
    workloads,
    pods:
      cluster.pods.size > MOST_PODS_LISTED
        ? null
        : rows
            .flatMap(({ tallies }, row) => placedViews(cluster, tallies, row, nodeIndexes))
            .sort((a, b) => a.node - b.node),
    pending: rows.flatMap(({ tallies }, row) => pendingViews(cluster, tallies, row)),
    cells,
    former: [],
    ruledOut: viewer.ruledOut.all(
      objects.all('Node'),
      described.map(({ rules }) => rules),
    ),
    change: null,
    priorityClasses: Object.entries(classes).map(([name, value]) => ({ name, value })),
    steps,
    position,
    held,
    notices: noticesOf(cluster),
  };
}
