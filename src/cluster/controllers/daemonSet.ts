import { draw, Purpose } from '../../model/hash';
import { KINDS } from '../../model/kinds';
import type { DaemonSet } from '../../model/kinds/daemonSet';
import type { Node } from '../../model/kinds/node';
import { formatLabels } from '../../model/labels';
import { namespaceOf } from '../../model/metadata';
import { lacks } from '../../model/pasted';
import { ANY_NODE, targetNodeName, pinnedTo } from '../../model/pinning';
import { selectsNode, type PodSpec, type PodTemplateSpec } from '../../model/podSpec';
import { hasLabels } from '../../model/selectors';
import { blockingTaints, type TaintEffect, type Toleration } from '../../model/taints';
import { resolvePercent } from '../../model/workloads';
import { daemonNodeSelector } from '../admission/nodeSelector';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import { hasEnded, isAvailable, isPodReady, type PodRecord } from '../state/podRecord';
import { claimPods } from '../workloads/adoption';
import {
  GENERATION_LABEL,
  generationOf,
  hashLabelOf,
  REVISION_HASH_LABEL,
  RevisionKeeper,
  upToDateTest,
} from '../workloads/controllerRevisions';
import {
  createFailure,
  createPods,
  deleteOwnedPod,
  forgetFailure,
  revisionOf,
  withLabels,
} from '../workloads/podControl';
import type { ControllerFactory, ObjectController } from './controller';

function daemonTolerations({ tolerations = [], hostNetwork }: PodSpec): Toleration[] {
  const tolerating = (effect: TaintEffect, names: string[]): Toleration[] =>
    names.map((name) => ({ key: `node.kubernetes.io/${name}`, operator: 'Exists', effect }));
  const added = [
    ...tolerating('NoExecute', ['not-ready', 'unreachable']),
    ...tolerating('NoSchedule', ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable']),
    ...tolerating('NoSchedule', hostNetwork ? ['network-unavailable'] : []),
  ];
  return [
    ...tolerations.filter(({ key, effect }) => !added.some((one) => one.key === key && one.effect === effect)),
    ...added,
  ];
}

const targetOf = ({ node, template }: PodRecord): string => node ?? targetNodeName(template.spec) ?? '';

type Eligibility = 'new' | 'existing' | 'none';

/** A pod that is already there survives a NoSchedule taint, and a selector for labels that a paste does not show. */
export function eligibilityOf(spec: PodSpec, node: Node): Eligibility {
  if (spec.nodeName && spec.nodeName !== node.metadata.name) return 'none';
  if (!selectsNode(spec, node.metadata)) return lacks(node.metadata, 'labels') ? 'existing' : 'none';
  const blocking = blockingTaints(node.spec?.taints, spec.tolerations);
  return blocking.length === 0 ? 'new' : blocking.some(({ effect }) => effect === 'NoExecute') ? 'none' : 'existing';
}

export const daemonSpec = ({ spec: { template } }: DaemonSet): PodSpec => ({
  ...template.spec,
  tolerations: daemonTolerations(template.spec),
});

interface Hosts {
  /** The node selector of its project, as text. */
  project: string;
  nodes: readonly Node[];
  eligibility: Map<string, Eligibility>;
  wanted: string[];
}

const knownHosts = new WeakMap<PodTemplateSpec, Hosts>();

/** Worked out once for all the rounds of a rollout. */
function hostsOf(cluster: Cluster, set: DaemonSet): Hosts {
  const { objects } = cluster;
  const project = daemonNodeSelector(cluster, namespaceOf(set));
  const nodes = objects.list('Node');
  const known = knownHosts.get(set.spec.template);
  if (known?.nodes === nodes && known.project === formatLabels(project)) return known;
  const spec = daemonSpec(set);
  const eligibility = new Map(
    objects
      .all('Node')
      .map(({ object }) => [
        object.metadata.name,
        hasLabels(object.metadata.labels, project) ? eligibilityOf(spec, object) : 'none',
      ]),
  );
  const hosts = {
    nodes,
    project: formatLabels(project),
    eligibility,
    wanted: [...eligibility.keys()].filter((name) => eligibility.get(name) === 'new'),
  };
  knownHosts.set(set.spec.template, hosts);
  return hosts;
}

export const daemonNodeCount = (cluster: Cluster, set: DaemonSet): number => hostsOf(cluster, set).wanted.length;

/** By node. Those that have one come first, and then the oldest. */
function podsByNode({ pods }: Cluster, { key }: Stored): Map<string, PodRecord[]> {
  const byNode = new Map<string, PodRecord[]>();
  for (const pod of pods.ownedBy(key)) {
    const own = byNode.get(targetOf(pod));
    if (!own) byNode.set(targetOf(pod), [pod]);
    else if (own.push(pod)) own.sort((a, b) => Number(!a.node) - Number(!b.node) || a.createdAt - b.createdAt);
  }
  return byNode;
}

/** What its status counts: one pod for each node that should have one, and the other nodes that have any. */
export function daemonCensus(cluster: Cluster, stored: Stored<DaemonSet>): { pods: PodRecord[]; misscheduled: number } {
  const { eligibility, wanted } = hostsOf(cluster, stored.object);
  const byNode = podsByNode(cluster, stored);
  const pods = wanted.flatMap((node) => byNode.get(node)?.[0] ?? []);
  return { pods, misscheduled: [...byNode.keys()].filter((node) => eligibility.has(node)).length - pods.length };
}

/** One pass of the controller over one DaemonSet. */
class DaemonSetSync {
  private readonly hosts: Hosts;
  private readonly byNode: Map<string, PodRecord[]>;
  private readonly isUpToDate: (pod: PodRecord) => boolean;
  private readonly surge: number;
  private readonly unavailable: number;
  private template: PodTemplateSpec | undefined;

  constructor(
    private readonly cluster: Cluster,
    private readonly stored: Stored<DaemonSet>,
  ) {
    const strategy = stored.object.spec.updateStrategy;
    const defaults = KINDS.DaemonSet.defaults.updateStrategy.rollingUpdate;
    const { maxSurge = defaults.maxSurge, maxUnavailable = defaults.maxUnavailable } = strategy?.rollingUpdate ?? {};
    this.hosts = hostsOf(cluster, stored.object);
    this.byNode = podsByNode(cluster, stored);
    this.isUpToDate = upToDateTest(stored);
    const { length } = this.hosts.wanted;
    this.surge = strategy?.type === 'OnDelete' ? 0 : resolvePercent(maxSurge, length, Math.ceil);
    this.unavailable = resolvePercent(maxUnavailable, length, Math.ceil) || Number(length > 0);
  }

  run(): void {
    const { cluster, stored, byNode, surge } = this;
    const surplus: PodRecord[] = [];
    byNode.forEach((pods, node) => {
      const isInOrder = pods.length === 1 && !hasEnded(pods[0]) && this.hosts.eligibility.get(node) === 'new';
      if (!isInOrder) surplus.push(...this.surplusOn(node, pods));
    });
    // Without surge, a terminating pod holds its node.
    const bare = this.hosts.wanted.filter((node) => !byNode.get(node)?.some(({ leaving }) => !surge || !leaving));
    let [deleted, created] = [surplus, bare];
    if (surplus.length + bare.length === 0 && stored.object.spec.updateStrategy?.type !== 'OnDelete')
      [deleted, created] = surge ? this.surgeStep() : [this.replacementStep(), []];
    for (const pod of deleted) deleteOwnedPod(cluster, pod);
    if (this.inTurn(created).every((node) => this.create(node))) forgetFailure(cluster, stored);
  }

  /** The real controller takes nodes in no fixed order, which shows when a quota has room for only some. */
  private inTurn(nodes: string[]): string[] {
    const { objects } = this.cluster;
    if (nodes.length < 2 || objects.list('ResourceQuota', namespaceOf(this.stored.object)).length === 0) return nodes;
    const lotOf = (node: string): number =>
      draw(this.cluster.seed, Purpose.daemonOrder, this.stored.ordinal, objects.node(node)?.ordinal ?? 0);
    return nodes.toSorted((a, b) => lotOf(a) - lotOf(b));
  }

  private surplusOn(node: string, all: PodRecord[]): PodRecord[] {
    const pods = all.filter(({ leaving }) => !leaving);
    // An adopted pod that is not tied to a node is left until the scheduler has given it one.
    if (node === '' || pods.length === 0) return [];
    if ((this.hosts.eligibility.get(node) ?? (pods[0].node ? 'existing' : 'none')) === 'none') return pods;
    const running = pods.filter((pod) => !hasEnded(pod));
    const [fresh, stale] = this.surge ? this.split(running).map(([oldest]) => oldest) : [running[0]];
    const staleGoes = fresh && stale && (!isPodReady(stale) || isAvailable(fresh));
    return pods.filter((pod) => pod !== fresh && (pod !== stale || staleGoes));
  }

  private split(pods: PodRecord[]): [fresh: PodRecord[], stale: PodRecord[]] {
    return [pods.filter(this.isUpToDate), pods.filter((pod) => !this.isUpToDate(pod))];
  }

  /** Each node with pods, also one that may only keep what it has. By now it has at most one of each revision. */
  private eachPair(visit: (node: string, fresh?: PodRecord, stale?: PodRecord) => void): void {
    for (const node of this.hosts.eligibility.keys()) {
      const pods = this.byNode.get(node);
      if (!pods) continue;
      let fresh, stale;
      for (const pod of pods) {
        if (pod.leaving) continue;
        if (this.isUpToDate(pod)) fresh ??= pod;
        else stale ??= pod;
      }
      visit(node, fresh, stale);
    }
  }

  private replacementStep(): PodRecord[] {
    const [down, outdated]: PodRecord[][] = [[], []];
    let room = this.unavailable;
    this.eachPair((_, fresh, stale) => {
      if (stale && isAvailable(stale)) outdated.push(stale);
      else if (!fresh || !isAvailable(fresh)) {
        room--;
        if (stale) down.push(stale);
      }
    });
    return [...down, ...outdated.slice(0, Math.max(0, room))];
  }

  private surgeStep(): [deleted: PodRecord[], nodes: string[]] {
    const { eligibility, wanted } = this.hosts;
    const [misplaced, down, next]: [PodRecord[], string[], string[]] = [[], [], []];
    let [room, spare] = [this.surge, -wanted.length];
    this.eachPair((node, fresh, stale) => {
      const serving = stale ?? fresh;
      if (serving && isAvailable(serving)) spare++;
      if (stale && fresh) room--;
      else if (stale && eligibility.get(node) === 'new') (isAvailable(stale) ? next : down).push(node);
      else if (stale && isAvailable(stale)) misplaced.push(stale);
    });
    return [misplaced.slice(0, Math.max(0, spare)), [...down, ...next.slice(0, Math.max(0, room))]];
  }

  private create(node: string): boolean {
    const { cluster, stored } = this;
    const template = (this.template ??= this.commonTemplate());
    const pinned = cluster.release.behaviours.schedulerPlacesDaemonPods;
    return createPods(cluster, stored, {
      template: pinned ? template : { ...template, spec: { ...template.spec, nodeName: node } },
      count: 1,
      desired: this.hosts.wanted.length,
      revision: revisionOf(stored.object.spec.template),
      pin: pinned ? node : undefined,
    });
  }

  private commonTemplate(): PodTemplateSpec {
    const { cluster, stored } = this;
    const { template } = stored.object.spec;
    const own = daemonSpec(stored.object);
    const spec = cluster.release.behaviours.schedulerPlacesDaemonPods
      ? pinnedTo({ ...own, nodeName: undefined }, ANY_NODE)
      : own;
    return withLabels(
      { ...template, spec },
      { [REVISION_HASH_LABEL]: hashLabelOf(stored, template), [GENERATION_LABEL]: String(generationOf(stored)) },
    );
  }
}

export const daemonSetController: ControllerFactory<ObjectController<DaemonSet>> = (cluster, enqueue) => {
  const { objects } = cluster;
  objects.listen((before, after) => {
    if ((before ?? after)?.object.kind !== 'Node' || (before && after)) return;
    for (const { key } of objects.all('DaemonSet')) enqueue(key);
  });
  const revisions = new RevisionKeeper(cluster);
  return {
    watches: ['DaemonSet'],
    sync(stored) {
      claimPods(cluster, stored);
      new DaemonSetSync(cluster, revisions.record(stored)).run();
    },
    inputsOf: (stored) =>
      createFailure.of(stored)
        ? null
        : [objects.list('Node'), formatLabels(daemonNodeSelector(cluster, namespaceOf(stored.object)))],
    finalize(stored, orphan) {
      if (orphan) revisions.orphan(stored);
      return true;
    },
  };
};
