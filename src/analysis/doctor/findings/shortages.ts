import { outlooksInWords, podOutlooks } from '../../../cluster/addons/outlooks';
import type { Cluster } from '../../../cluster/cluster';
import { isGated } from '../../../cluster/scheduling/queue';
import { isUndecided, whyUnknown } from '../../../cluster/scheduling/undecided';
import { createFailure } from '../../../cluster/workloads/podControl';
import {
  missingNodeProblem,
  refusalInWords,
  refusedPartOf,
  refusedPods,
  startProblem,
  workloadProblem,
} from '../../../cluster/workloads/status';
import type { PodRecord } from '../../../cluster/state/podRecord';
import { getOrCreate } from '../../../model/maps';
import { plural } from '../../../model/words';
import type { Replay } from '../../../scenario/replay';
import { recordedFor } from '../../../scenario/why/recorded';
import { podKey } from '../../../scheduler/template';
import type { Finding } from '../finding';
import { stateOf, ownersAt, type FixableFinding, type ClusterState } from '../fixes/remedy';
import { pinnedNode } from '../../nodes/labels';
import { deviceHints } from '../../pods/devices';
import { obstaclesFor, whyPending, type NodeObstacles } from '../../pods/obstacles';
import { distanceFromWhole, waysToWhole } from '../remedies';
import { heldOnLostNodes } from '../remedies/admission';
import { nodeNames } from '../../nodes/names';
import { taintMeanings } from '../remedies/taints';
import { kindOf, lackOf, namesOf, pendingOf, shortfallOf, stuckOf, type PodOwner } from '../../pods/owners';
import { GO_ON, trial } from '../../trial';
import type { Work } from '../../work';
import { roomFor } from './room';
import { nearLabelHint } from './selectors';
import { collect, type Collected } from './collect';

export const rowsOf = (owners: readonly PodOwner[]): string[] => [...new Set(owners.map(({ row }) => row))];

function caseOf(owners: PodOwner[], finding: Omit<Finding, 'id' | 'severity' | 'workloads'>): FixableFinding {
  const keys = owners.map(({ key }) => key);
  return {
    finding: { ...finding, id: `short ${keys[0]}`, severity: 'error', workloads: rowsOf(owners) },
    short: keys,
    distance: (state) => distanceFromWhole(state, keys),
    options: (state) => waysToWhole(state, keys),
  };
}

const nearestOf = (barred: NodeObstacles[]): NodeObstacles[] =>
  barred.filter(({ obstacles }) => obstacles.length === barred[0].obstacles.length);

/** The nodes that come closest to taking a pod. A DaemonSet's pods each have their own. */
function nodesAtIssue(pods: PodRecord[], barred: NodeObstacles[], all: boolean): string[] {
  const pinned = pods.flatMap(({ template }) => pinnedNode(template.spec) ?? []);
  if (pinned.length === pods.length) return [...new Set(pinned)];
  const nearest = nearestOf(barred);
  return nearest.length < barred.length || all ? nodeNames(nearest.map(({ node }) => node)) : [];
}

function refusalOf(cluster: Cluster, { stored }: PodOwner): { words: string; message: string | null } | undefined {
  const part = stored && refusedPartOf(cluster, stored);
  if (!part) return undefined;
  const [reason, message = null] = [refusalInWords(part), createFailure.of(part)];
  const words = `${plural(refusedPods(cluster, stored), 'pod')} cannot be created: ${reason}.`;
  return { words, message: message === reason ? null : message };
}

function stuckCase(cluster: Cluster, owner: PodOwner, pods: PodRecord[]): FixableFinding {
  const [pod] = pods;
  const isStall = shortfallOf(cluster, owner).outdated > 0;
  const who = pods.length === 1 ? pod.name : `${pods.length} pods of ${owner.name}`;
  return caseOf([owner], {
    kind: isStall ? 'stalled' : 'missing',
    title: isStall ? `The rollout of ${owner.name} is stalled: its new pod cannot start` : `${who} cannot start`,
    explanation: startProblem(pod) ?? missingNodeProblem(pod),
    message: pod.attachFailure?.message ?? null,
    nodes: [...new Set(pods.flatMap(({ node, attachFailure }) => (attachFailure && node) ?? []))],
    pod: podKey(pod),
  });
}

/** Why a StatefulSet has fewer pods, placed and Pending, than replicas. */
function heldBack(cluster: Cluster, owner: PodOwner): string | null {
  const object = owner.stored?.object;
  if (object?.kind !== 'StatefulSet' || object.spec.podManagementPolicy === 'Parallel') return null;
  const { lack, pending, stuck, outdated } = shortfallOf(cluster, owner);
  const unmade = lack - pending - stuck;
  return unmade > 0 && outdated === 0
    ? `${owner.name} starts its pods in order, so it has yet to create ${unmade} more.`
    : null;
}

function pendingCase(cluster: Cluster, owners: PodOwner[]): FixableFinding {
  const pods = owners.flatMap(pendingOf);
  const pod = pendingOf(owners[0]).at(-1) ?? pods[0];
  const { summary, message } = whyPending(cluster, pod);
  const barred = obstaclesFor(cluster, pod);
  const whose = owners.length > 1 ? `a pod of ${owners[0].name}` : 'a pod';
  const isTried = !!message && !(isGated(pod.template) && whyUnknown(cluster, pod));
  const room = isTried ? roomFor(cluster, whose, pod.template, barred, pendingOf(owners[0]).length) : null;
  const fragmented = !!room?.fragmented;
  const stalled = owners.filter((owner) => shortfallOf(cluster, owner).outdated > 0);
  const who = pods.length === 1 ? `${pod.name} is` : `${pods.length} pods of ${namesOf(owners)} are`;
  const isStall = stalled.length === owners.length;
  const rollout = isStall && stalled[0].stored && workloadProblem(cluster, stalled[0].stored);
  return caseOf(owners, {
    kind: isStall ? 'stalled' : fragmented ? 'fragmented' : 'pending',
    title: isUndecided(pod)
      ? `${who} ${pod.recorded ? 'Pending' : pod.imported ? 'Pending, for a cause that the pastes do not show' : 'not placed, since that would be a guess'}`
      : pod.failure?.unsimulated
        ? `${who} not placed, for a need that is not simulated`
        : isStall
          ? `The rollout of ${namesOf(stalled)} is stalled, with ${plural(pods.length, 'pod')} Pending`
          : `${who} Pending`,
    explanation: [
      !fragmented && summary,
      room?.words,
      fragmented && outlooksInWords(podOutlooks(cluster, pod)),
      ...(isTried ? taintMeanings(nearestOf(barred), pod.template) : []),
      ...deviceHints(cluster, pod, barred),
      ...(recordedFor(cluster, pod)?.missing ?? []),
      !isUndecided(pod) && nearLabelHint(cluster, pod.template.spec),
      owners.length === 1 && !isStall && (refusalOf(cluster, owners[0])?.words ?? heldBack(cluster, owners[0])),
      owners.length === 1 && rollout && rollout.replace(/^The rollout is stalled: /, 'So far '),
    ]
      .filter(Boolean)
      .join(' '),
    message: message ?? (isUndecided(pod) ? pod.recorded : null),
    nodes: isUndecided(pod) || (message && !isTried) ? [] : nodesAtIssue(pods, barred, fragmented),
    pod: podKey(pod),
  });
}

function missingCase(cluster: Cluster, owner: PodOwner): FixableFinding {
  const { outdated, lack } = shortfallOf(cluster, owner);
  const unstarted = stuckOf(cluster, owner);
  if (unstarted.length > 0) return stuckCase(cluster, owner, unstarted);
  const refusal = refusalOf(cluster, owner);
  const stuck =
    kindOf(owner) === 'StatefulSet' ? heldOnLostNodes(cluster, [owner]).find(({ pod }) => pod.leaving) : undefined;
  return caseOf([owner], {
    kind: outdated > 0 ? 'stalled' : 'missing',
    title:
      outdated > 0 ? `The rollout of ${owner.name} is stalled` : `${owner.name} is short of ${plural(lack, 'pod')}`,
    explanation:
      (stuck &&
        `${stuck.pod.name} cannot finish terminating while ${stuck.pod.node} is not ready, and a StatefulSet does not replace a pod that may still run.`) ??
      refusal?.words ??
      (owner.stored && workloadProblem(cluster, owner.stored)) ??
      'Its controller waits for a pod that does not finish terminating.',
    message: refusal?.message ?? null,
    nodes: stuck ? nodeNames([stuck.node]) : [],
    pod: null,
  });
}

/** Pending pods by cause, then the workloads that lack pods without any being Pending. */
export function* shortages(replay: Replay, { cluster, owners }: ClusterState): Work<Collected> {
  const byCause = new Map<string, PodOwner[]>();
  const short: string[] = [];
  for (const owner of owners.values()) {
    const pod = pendingOf(owner).at(-1);
    if (pod) getOrCreate(byCause, whyPending(cluster, pod).summary, () => []).push(owner);
    else if (lackOf(cluster, owner) > 0) short.push(owner.key);
  }
  // A cluster that has yet to come to rest may be in the middle of making these pods.
  const lasting = short.length
    ? trial(replay, [GO_ON], () =>
        ownersAt(stateOf(cluster), short).flatMap((owner) => (lackOf(cluster, owner) > 0 ? owner.key : [])),
      )
    : [];
  const groups = [...byCause.values(), ...ownersAt({ cluster, owners }, lasting).map((owner) => [owner])];
  return yield* collect(
    groups,
    (group) => (pendingOf(group[0]).length > 0 ? pendingCase(cluster, group) : missingCase(cluster, group[0])),
    (count) => `Pods are missing for ${plural(count, 'more reason')}, not listed until these are mended.`,
  );
}
