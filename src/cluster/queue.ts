import { draw, Purpose } from '../model/hash';
import { addCount, getOrCreate } from '../model/maps';
import { reportProgress } from '../model/progress';
import { fill } from '../scheduler/releases/release';
import type { Profile } from '../scheduler/config/profile';
import type { Attempt } from '../scheduler/cycle';
import { handleFailure, type Failure } from '../scheduler/failure';
import { podKey, type Template } from '../scheduler/template';
import { preemptionBudgets } from './budgets';
import type { Cluster } from './cluster';
import { subjectOf } from './events';
import { deletePod, placePod } from './podLifecycle';
import { raceFor, withoutUnseen } from './race';
import { hasChangedSince, isRequeued } from './requeue';
import type { Decision, PodRecord } from './state/podRecord';
import { assumeVolumes } from './volumes';

const KUBELET_FILTERS = ['NodeResourcesFit', 'NodeAffinity', 'NodePorts', 'TaintToleration'];

export const isGated = ({ spec }: Template): boolean => !!spec.schedulingGates?.length;

/** When the pod is next tried; Infinity while nothing has changed that might help it. */
function dueAt({ setup, view }: Cluster, { decision, checkedAt, attempts, createdAt }: PodRecord): number {
  if (!decision || attempts === 0) return createdAt;
  if (checkedAt >= view.changedAt) return Infinity;
  return decision.at + Math.min(setup.maxBackoffSeconds, setup.initialBackoffSeconds * 2 ** (attempts - 1));
}

function queued(cluster: Cluster): PodRecord[] {
  return cluster.pods.waiting().filter(({ template }) => !isGated(template) && cluster.profileFor(template));
}

export function nextAttemptAt(cluster: Cluster): number {
  return queued(cluster).reduce((soonest, pod) => Math.min(soonest, dueAt(cluster, pod)), Infinity);
}

const queuedAt = ({ decision, attempts, createdAt }: PodRecord): number => (attempts && decision?.at) || createdAt;
/** DaemonSets fill a new node before others come, and a single pod needs no controller to get going. */
const precedence = ({ template: { owner } }: PodRecord): number => (owner?.kind === 'DaemonSet' ? 0 : owner ? 2 : 1);

/** Controllers work side by side, so among the pods of one instant the workloads take turns. */
function inQueueOrder(pods: PodRecord[]): PodRecord[] {
  const counts = new Map<number, number>();
  const rounds: PodRecord[][] = [];
  for (const pod of pods) {
    addCount(counts, pod.ordinal, 1);
    (rounds[(counts.get(pod.ordinal) ?? 1) - 1] ??= []).push(pod);
  }
  // Sorting is stable, and quick on what is nearly in order.
  return rounds
    .flatMap((round) => round.sort((a, b) => a.ordinal - b.ordinal))
    .sort(
      (a, b) => b.template.priority - a.template.priority || queuedAt(a) - queuedAt(b) || precedence(a) - precedence(b),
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
    race: undefined,
  };
}

function attemptOf(pod: PodRecord, { profile, nominatedNode, start, draw, turn }: Decision): Attempt {
  return { pod, profile, nominatedNode, start, draw, turn };
}

const thorough = new WeakMap<Profile, boolean>();

function checksWhatKubeletChecks(profile: Profile): boolean {
  return getOrCreate(thorough, profile, () =>
    KUBELET_FILTERS.every((name) => profile.filters.some((entry) => entry.name === name)),
  );
}

function bind(cluster: Cluster, pod: PodRecord, node: string, decision: Decision): void {
  const vetted = !decision.race && checksWhatKubeletChecks(decision.profile);
  assumeVolumes(cluster, pod.template, node);
  const placed = placePod(cluster, pod, node, !vetted, decision);
  cluster.record({ reason: 'Scheduled', pod: placed });
}

function fail(
  cluster: Cluster,
  pod: PodRecord,
  { message, summary, plugins, preemption, keepsNomination }: Failure,
  decision: Decision,
): void {
  const { pods, cache, release } = cluster;
  const checkedAt = decision.offset;
  if (!preemption && !pod.nominatedNode && !isRequeued(cluster, pod)) {
    const stirred = pod.outdated || (decision.step !== pod.decision?.step && hasChangedSince(cluster, pod.checkedAt));
    pods.update(pod, { checkedAt, outdated: stirred && message !== pod.failure?.message });
    return;
  }
  const node = preemption && cache.nodes.nameAt(preemption.slot);
  pods.update(pod, {
    decision,
    attempts: pod.attempts + 1,
    failure: { message, summary, plugins, template: pod.template, waited: cluster.state.get('waited') },
    checkedAt,
    outdated: false,
    nominatedNode: node ?? (keepsNomination ? pod.nominatedNode : null),
    preemption: node
      ? { node, victims: preemption.victims.map(podKey).sort() }
      : keepsNomination
        ? pod.preemption
        : null,
  });
  if (message !== pod.failure?.message || pod.attempts === 0) {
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
  const turns = inQueueOrder(queued(cluster).filter((pod) => dueAt(cluster, pod) <= now));
  const race = raceFor(cluster);
  const failures = new Map<Template, { failure: Failure; changedAt: number }>();

  for (let turn = 0; turn < turns.length; turn++) {
    reportProgress('placing', turn, turns.length);
    const pod = pods.get(turns[turn].id);
    const profile = pod && cluster.profileFor(pod.template);
    if (!pod || !profile) continue;
    const decision = newDecision(cluster, pod, profile);
    if (race) decision.race = race(pod);
    const shared = failures.get(pod.template);
    if (shared?.changedAt === view.changedAt && !pod.nominatedNode) {
      fail(cluster, pod, shared.failure, decision);
      continue;
    }

    const attempt = attemptOf(pod, decision);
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
