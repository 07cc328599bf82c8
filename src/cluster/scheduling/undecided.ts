import { podAffinityTerms } from '../../model/affinity';
import { hasTrait } from '../../model/kinds';
import type { Node } from '../../model/kinds/node';
import { isPasted, lacks, lacksSize, UNKNOWN, UNKNOWN_CAUSE, UNKNOWN_NODE, type Fact } from '../../model/pasted';
import { listInWords, plural } from '../../model/words';
import type { Attempt, ScheduleResult } from '../../scheduler/cycle';
import { handleFailure, type Failure } from '../../scheduler/failure';
import type { Obstacle } from '../../scheduler/plugin';
import { preemptionBudgets } from '../api/eviction';
import type { Cluster } from '../cluster';
import { assumedClaimsOf } from '../import/missingVolumes';
import { hasEnded, isActive, type PodRecord } from '../state/podRecord';
import { OF_VOLUMES, reasonsIn, sameReasons } from './sameReasons';

// Every decision about a cluster that came from pastes passes here. What they do not show counts as absent for the
// scheduler, so its verdict is kept only where it would be the same whatever is there.

type PodAttempt = Attempt & { pod: PodRecord };
type Words = [Fact, string][];

const OF_POD: Words = [
  ['requests', 'requests'],
  ['rules', 'node selector'],
  ['tolerations', 'tolerations'],
  ['affinity', 'affinity'],
];
const OF_NODE: Words = [
  ['size', 'size'],
  ['pods', 'free room'],
  ['taints', 'taints'],
  ['labels', 'labels'],
];

const MAYBE_UNTRIED =
  'No event shows that it was tried, so it may also have a scheduling gate or name another scheduler, which describe leaves out.';

/** Once the user has chosen to assume, only a size stays unknown, since no node has none. */
export function isUnknownOf({ state }: Cluster, node: Node, fact: Fact): boolean {
  return fact === 'size' ? lacksSize(node) : !state.get('assumes') && lacks(node.metadata, fact);
}

const isVague = (cluster: Cluster, node: Node): boolean => OF_NODE.some(([fact]) => isUnknownOf(cluster, node, fact));

export const vagueNodes = (cluster: Cluster): Node[] =>
  cluster.cache.memo('vague nodes', () => cluster.objects.list('Node').filter((node) => isVague(cluster, node)));

export const isUnknown = ({ state }: Cluster, pod: PodRecord, fact: Fact): boolean =>
  !state.get('assumes') && lacks(pod, fact);

export const hidesRules = (cluster: Cluster, pod: PodRecord): boolean =>
  isActive(pod) && isPasted(pod) && isUnknown(cluster, pod, 'affinity');

/** Whether there is no telling where these pods would go, were they to move. By default, any of the cluster's. */
export function wouldGuess(cluster: Cluster, pods?: readonly PodRecord[]): boolean {
  if (!cluster.state.get('gaps')) return false;
  if (vagueNodes(cluster).length > 0 || cluster.cache.nodes.count === 0) return true;
  return (pods ?? cluster.pods.all()).some((pod) => pod.node === UNKNOWN_NODE || hidesRules(cluster, pod));
}

/** Whether pods whose labels are not shown could be among those that the pod's required rules count. */
function countsUnlabelled(cluster: Cluster, { template: { spec, namespace } }: PodRecord): boolean {
  const { podAffinity, podAntiAffinity } = spec.affinity ?? {};
  const required = [podAffinity, podAntiAffinity].flatMap(
    (one) => one?.requiredDuringSchedulingIgnoredDuringExecution ?? [],
  );
  const spreads = spec.topologySpreadConstraints?.some(
    ({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule',
  );
  if (required.length === 0 && !spreads) return false;
  const looksFurther = podAffinityTerms(spec.affinity).some((term) => term.namespaces ?? term.namespaceSelector);
  return cluster.pods
    .all()
    .some(
      (pod) =>
        pod.node &&
        !hasEnded(pod) &&
        isUnknown(cluster, pod, 'labels') &&
        (looksFurther || pod.template.namespace === namespace),
    );
}

/** How the nodes stand for one pod, by what is known. */
class Outlook {
  /** Nodes that may take it, and among them those that no filter turned down. */
  readonly open: Node[] = [];
  readonly fitting: string[] = [];
  /** Of the other nodes, in plain words. */
  readonly causes = new Set<string>();
  /** For each of those, the scheduler would give the reason that we give. */
  isExact = true;

  constructor(
    private readonly cluster: Cluster,
    { framework }: ScheduleResult,
    private readonly attempt: PodAttempt,
    private readonly isCounting: boolean,
  ) {
    const { nodes } = cluster.cache;
    const { pod, profile, draw } = attempt;
    const obstacles = new Map(profile.filters.map(({ name, plugin }) => [name, plugin.obstacle]));
    for (const slot of framework.candidates) {
      const node = nodes.at(slot);
      const all = framework.rejections(pod, slot, draw);
      const sure = all.filter(({ plugin }) => this.isSure(obstacles.get(plugin), node));
      if (all.length === 0) this.fitting.push(node.metadata.name);
      if (sure.length === 0) this.open.push(node);
      for (const cause of [sure.at(0)?.cause ?? []].flat()) this.causes.add(cause);
      const hidesEarlier = (['taints', 'labels', 'pods'] as const).some((fact) => isUnknownOf(cluster, node, fact));
      if (hidesEarlier || all.some((one) => one.reported && !sure.includes(one))) this.isExact = false;
    }
  }

  /** More requests, taints or rules than are shown could only keep it off more nodes. */
  private isSure(obstacle: Obstacle | undefined, node: Node): boolean {
    const { cluster, attempt } = this;
    if (obstacle === 'room') return !isUnknownOf(cluster, node, 'size');
    if (obstacle === 'taint' || obstacle === 'cordon') return !isUnknown(cluster, attempt.pod, 'tolerations');
    if (obstacle === 'port' || obstacle === 'condition') return true;
    const isLabelled = !isUnknownOf(cluster, node, 'labels');
    return obstacle === 'spread' || obstacle === 'neighbours' ? isLabelled && !this.isCounting : isLabelled;
  }
}

const wordsFor = (words: Words, applies: (fact: Fact) => boolean): string =>
  listInWords(
    words.flatMap(([fact, word]) => (applies(fact) ? word : [])),
    Infinity,
  );

/** Each completes "The pastes do not show …". */
function missing(cluster: Cluster, pod: PodRecord, nodes: Node[], isCounting: boolean): string[] {
  const ofPod = wordsFor(OF_POD, (fact) => isUnknown(cluster, pod, fact));
  const vague = nodes.filter((node) => isVague(cluster, node));
  const ofNodes = wordsFor(OF_NODE, (fact) => vague.some((node) => isUnknownOf(cluster, node, fact)));
  const mayClash =
    pod.template.hostPorts.length > 0 &&
    nodes.some(({ metadata }) => cluster.pods.on(metadata.name).some((other) => isUnknown(cluster, other, 'rules')));
  return [
    ofPod && `its ${ofPod}`,
    cluster.cache.nodes.count === 0 && 'the nodes',
    ofNodes &&
      `the ${ofNodes} of ${vague.length > 2 ? plural(vague.length, 'node') : listInWords(vague.map(({ metadata }) => metadata.name))}`,
    isCounting && 'the labels of the pods that its rules may count',
    mayClash && 'the host ports of other pods',
  ].filter((part): part is string => !!part);
}

export const unshown = (parts: string[]): string => `The pastes do not show ${parts.join(', nor ')}.`;

/** Why there is no telling where the pod would go. Null where there is. */
export function whyUnknown(cluster: Cluster, pod: PodRecord): string | null {
  const parts = cluster.state.get('gaps') ? missing(cluster, pod, vagueNodes(cluster), false) : [];
  return parts.length > 0 ? unshown(parts) : null;
}

export const isUndecided = ({ failure }: PodRecord): boolean => failure?.cause === UNKNOWN_CAUSE;

function undecided(pod: PodRecord, lacking: string, evident: string | false): Failure {
  const lead = pod.recorded ? 'What its cluster recorded cannot be confirmed.' : 'Why it waits cannot be worked out.';
  return {
    message: null,
    unsimulated: true,
    summary: [pod.recorded || (pod.imported && isPasted(pod)) ? lead : UNKNOWN, lacking, evident]
      .filter(Boolean)
      .join(' '),
    cause: UNKNOWN_CAUSE,
    wakesOn: ['podGone'],
    preemption: null,
    keepsNomination: true,
    changes: [],
  };
}

function failureOf(cluster: Cluster, result: ScheduleResult, attempt: PodAttempt): Failure {
  const { pod } = attempt;
  const budgets = preemptionBudgets(cluster);
  const failure = handleFailure(result, attempt, budgets);
  if (!failure.preemption || cluster.state.get('assumes')) return failure;
  const victims = failure.preemption.victims.flatMap(({ id }) => cluster.pods.get(id) ?? []);
  if (![pod, ...victims].some((one) => lacks(one, 'rules')) && !isPasted(pod)) return failure;
  // Its own scheduler knew those priorities, and found no pod to evict.
  if (pod.recorded && !pod.nominatedNode) {
    const lowest = { ...pod, template: { ...pod.template, priority: -Infinity, sibling: null, unpinned: null } };
    return handleFailure(result, { ...attempt, pod: lowest }, budgets);
  }
  const parts = [
    isPasted(pod) && 'its affinity',
    victims.some((one) => lacks(one, 'rules')) && 'the priority of other pods',
  ];
  return undecided(
    pod,
    unshown(parts.filter((part) => part !== false)),
    'No node has room, but it may make some by evicting pods.',
  );
}

/** A made-up volume suits every node, and its cluster says that the real one does not. */
const waitsForUnknownVolume = (cluster: Cluster, { recorded, template }: PodRecord): boolean =>
  assumedClaimsOf(cluster, template).length > 0 &&
  [...reasonsIn(recorded ?? '').keys()].some((reason) => OF_VOLUMES.test(reason));

/** Why the pod gets no node, where the input lacks what decides that. Undefined where the scheduler's own result stands. */
export function failureInGaps(cluster: Cluster, result: ScheduleResult, attempt: PodAttempt): Failure | undefined {
  const { pod } = attempt;
  if (result.error || result.framework.podRejection) return undefined;
  // Neither of these may be assumed away, since each is known to be there.
  if (pod.recorded && waitsForUnknownVolume(cluster, pod))
    return undecided(pod, 'The input lacks its volumes, which "kubectl get pv,pvc,sc -A -o yaml" gives.', false);
  if (!cluster.state.get('gaps')) return undefined;
  if (pod.imported && lacks(pod, 'affinity') && !lacks(pod, 'owner') && hasTrait(pod.template.owner, 'onEveryNode'))
    return undecided(pod, unshown(['the one node that its DaemonSet made it for']), false);
  const failure = failureInPastes(cluster, result, attempt);
  const isUntried = failure?.message && pod.imported && isPasted(pod) && !pod.recorded;
  return isUntried ? { ...failure, summary: `${failure.summary} ${MAYBE_UNTRIED}` } : failure;
}

function failureInPastes(cluster: Cluster, result: ScheduleResult, attempt: PodAttempt): Failure | undefined {
  const { pod } = attempt;
  const all = cluster.objects.list('Node');
  const isCounting = countsUnlabelled(cluster, pod);
  const isPlain =
    missing(cluster, pod, vagueNodes(cluster), isCounting).length === 0 && pod.template.hostPorts.length === 0;
  if (isPlain) return result.node < 0 ? failureOf(cluster, result, attempt) : undefined;
  const { open, fitting, causes, isExact } = new Outlook(cluster, result, attempt, isCounting);
  if (open.length > 0 || all.length === 0) {
    const parts = missing(cluster, pod, open, isCounting);
    if (parts.length === 0) return result.node < 0 ? failureOf(cluster, result, attempt) : undefined;
    const failure = result.node < 0 && pod.recorded && failureOf(cluster, result, attempt);
    // Its own scheduler knew all that the pastes lack.
    if (failure && failure.message && sameReasons(failure.message, pod.recorded ?? '')) return failure;
    const isTelling = fitting.length > 0 && !isUnknown(cluster, pod, 'requests');
    return undecided(pod, unshown(parts), isTelling && `By what they show, it would fit on ${listInWords(fitting)}.`);
  }
  const failure = failureOf(cluster, result, attempt);
  const isShown = isExact && !isUnknown(cluster, pod, 'requests') && !isUnknown(cluster, pod, 'rules');
  if (isShown || failure.unsimulated) return failure;
  const evident = `Even so, no node fits as it is: ${listInWords([...causes].sort())}.`;
  return undecided(pod, unshown(missing(cluster, pod, vagueNodes(cluster), isCounting)), evident);
}
