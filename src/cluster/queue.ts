import { draw, Purpose } from '../model/hash';
import { fill } from '../scheduler/releases/release';
import type { Profile } from '../scheduler/config/profile';
import { handleFailure, type Failure } from '../scheduler/failure';
import { podKey, type Template } from '../scheduler/template';
import { preemptionBudgets } from './budgets';
import type { Cluster } from './cluster';
import { subjectOf } from './events';
import { deletePod, placePod } from './podLifecycle';
import { raceFor, withoutUnseen } from './race';
import type { Decision, PodRecord } from './state/podRecord';
import { assumeVolumes } from './volumes';

const KUBELET_FILTERS = ['NodeResourcesFit', 'NodeAffinity', 'NodePorts', 'TaintToleration'];

export const isGated = ({ spec }: Template): boolean => !!spec.schedulingGates?.length;

/** When the pod is next tried; Infinity while nothing has changed that might help it. */
function dueAt({ setup, view }: Cluster, { decision, attempts, createdAt }: PodRecord): number {
  if (!decision) return createdAt;
  if (decision.offset >= view.changedAt) return Infinity;
  return decision.at + Math.min(setup.maxBackoffSeconds, setup.initialBackoffSeconds * 2 ** (attempts - 1));
}

function queued(cluster: Cluster): PodRecord[] {
  return cluster.pods.waiting().filter(({ template }) => !isGated(template) && cluster.profileFor(template));
}

export function nextAttemptAt(cluster: Cluster): number {
  return queued(cluster).reduce((soonest, pod) => Math.min(soonest, dueAt(cluster, pod)), Infinity);
}

const isDaemon = ({ template }: PodRecord): number => Number(template.owner?.kind === 'DaemonSet');
const queuedAt = ({ decision, createdAt }: PodRecord): number => decision?.at ?? createdAt;

/** Pods of the same instant go by workload, and those of DaemonSets first, as they would on a new node. */
function byTurn(a: PodRecord, b: PodRecord): number {
  return (
    b.template.priority - a.template.priority ||
    queuedAt(a) - queuedAt(b) ||
    isDaemon(b) - isDaemon(a) ||
    a.ordinal - b.ordinal ||
    a.id - b.id
  );
}

export function newDecision(cluster: Cluster, pod: PodRecord, profile: Profile): Decision {
  const { state, seed } = cluster;
  return {
    profile,
    nominatedNode: pod.nominatedNode,
    start: state.get('searchStart'),
    draw: draw(seed, Purpose.tie, pod.ordinal, pod.counter, pod.attempts),
    turn: state.get('turn'),
    offset: cluster.journal.head,
    step: state.get('step'),
    at: cluster.now,
  };
}

function bind(cluster: Cluster, pod: PodRecord, node: string, decision: Decision): void {
  const vetted =
    !decision.race && KUBELET_FILTERS.every((name) => decision.profile.filters.some((entry) => entry.name === name));
  assumeVolumes(cluster, pod.template, node);
  const placed = placePod(cluster, pod, node, !vetted, { decision, attempts: pod.attempts + 1 });
  cluster.record({ reason: 'Scheduled', pod: placed });
}

function fail(
  cluster: Cluster,
  pod: PodRecord,
  { message, summary, preemption, keepsNomination }: Failure,
  decision: Decision,
): void {
  const { pods, cache, release } = cluster;
  const node = preemption && cache.nodes.nameAt(preemption.slot);
  pods.update(pod, {
    decision,
    attempts: pod.attempts + 1,
    failure: { message, summary },
    nominatedNode: node ?? (keepsNomination ? pod.nominatedNode : null),
    preemption: node
      ? { node, victims: preemption.victims.map(podKey).sort() }
      : keepsNomination
        ? pod.preemption
        : null,
  });
  if (message !== pod.failure?.message) {
    cluster.record({ reason: 'FailedScheduling', subject: subjectOf(pod), message, warning: true });
  }
  if (!node) return;
  for (const outranked of pods.nominatedTo(node).filter(({ template }) => template.priority < pod.template.priority)) {
    pods.update(outranked, { nominatedNode: null });
  }
  for (const victim of preemption.victims.flatMap(({ id }) => pods.get(id) ?? [])) {
    deletePod(cluster, victim, 'preempted');
    // Newer releases give the preemptor's UID. Its name stands in, since there are no UIDs here.
    cluster.record({
      reason: 'Preempted',
      subject: subjectOf(victim),
      message: fill(release.wording.preempted, podKey(pod), pod.name, node),
    });
  }
}

/** Tries each pod whose turn has come, once. */
export function runQueue(cluster: Cluster): void {
  const { pods, cycle, cache, state, view, now } = cluster;
  const turns = queued(cluster)
    .filter((pod) => dueAt(cluster, pod) <= now)
    .sort(byTurn);
  const race = raceFor(cluster);
  const failures = new Map<Template, { failure: Failure; changedAt: number }>();

  for (const { id } of turns) {
    const pod = pods.get(id);
    const profile = pod && cluster.profileFor(pod.template);
    if (!pod || !profile) continue;
    const decision = { ...newDecision(cluster, pod, profile), race: race?.(pod) };
    const shared = failures.get(pod.template);
    if (shared?.changedAt === view.changedAt && !pod.nominatedNode) {
      fail(cluster, pod, shared.failure, decision);
      continue;
    }

    const attempt = { ...decision, pod };
    const { outcome, failure } = withoutUnseen(cluster, decision, () => {
      const outcome = cycle.run(attempt);
      return { outcome, failure: outcome.node < 0 && handleFailure(outcome, attempt, preemptionBudgets(cluster)) };
    });
    if (outcome.examined > 0)
      state.set('searchStart', (state.get('searchStart') + outcome.examined) % cache.nodes.count);
    if (!failure) {
      if (outcome.totals && cluster.release.behaviours.ties === 'roundRobin') state.set('turn', decision.turn + 1);
      bind(cluster, pod, cache.nodes.nameAt(outcome.node), decision);
      continue;
    }
    const holdsForTwins = !race && !failure.preemption && !pod.nominatedNode && !failure.message.includes(pod.name);
    if (holdsForTwins) failures.set(pod.template, { failure, changedAt: view.changedAt });
    fail(cluster, pod, failure, decision);
  }
}
