import type { Cluster } from '../../cluster/cluster';
import { workloadProblem } from '../../cluster/rollout';
import type { PodRecord } from '../../cluster/state/podRecord';
import { getOrCreate } from '../../model/maps';
import { approximateQuantity } from '../../model/quantity';
import { plural } from '../../model/words';
import type { Replay } from '../../scenario/replay';
import { resourceWord } from '../../scheduler/plugins/nodeResourcesFit';
import { podKey } from '../../scheduler/template';
import type { Finding } from '../finding';
import { subjectsAt, type Case, type Scene } from '../fixes/remedy';
import { sceneOf } from '../fixes/search';
import { freeOn, obstaclesFor, shortagesOn, whyPending, type Barred } from '../obstacles';
import { distanceFromWhole, waysToWhole } from '../remedies';
import { nodeNames } from '../remedies/stuck';
import { lackOf, namesOf, pendingOf, shortfallOf, type Subject } from '../subjects';
import { GO_ON, trial } from '../trial';
import type { Work } from '../work';
import { nearLabelHint } from './selectors';
import { survey, type Survey } from './survey';

export const rowsOf = (subjects: readonly Subject[]): string[] => [...new Set(subjects.map(({ row }) => row))];

function caseOf(subjects: Subject[], finding: Omit<Finding, 'id' | 'severity' | 'workloads'>): Case {
  const keys = subjects.map(({ key }) => key);
  return {
    finding: { ...finding, id: `short ${keys[0]}`, severity: 'error', workloads: rowsOf(subjects) },
    short: keys,
    distance: (scene) => distanceFromWhole(scene, keys),
    options: (scene) => waysToWhole(scene, keys),
  };
}

/** Says so when the nodes that lack nothing but room have enough of it between them. */
function fragmentation(cluster: Cluster, { template }: PodRecord, barred: Barred[]): string | null {
  const nodes = barred.filter(({ obstacles }) => obstacles.join() === 'room').map(({ node }) => node);
  if (nodes.length < 2 || barred[0].obstacles.length === 0) return null;
  const short = new Map(nodes.flatMap((node) => shortagesOn(cluster, node, template)));
  const figures = [...short].map(([resource, need]) => {
    const free = nodes.map((node) => Math.max(0, freeOn(cluster, node, resource)));
    return { resource, need, total: free.reduce((a, b) => a + b), most: free.reduce((a, b) => Math.max(a, b)) };
  });
  if (figures.length === 0 || figures.some(({ need, total }) => total < need)) return null;
  const scarce = figures.find(({ need, most }) => most < need);
  if (!scarce) return 'There is room in total, but no single node has enough of every resource at once.';
  const [need, total, most] = [scarce.need, scarce.total, scarce.most].map((amount) =>
    approximateQuantity(scarce.resource, amount),
  );
  return `There is room in total but on no single node: a pod needs ${need} ${resourceWord(scarce.resource)}, and of the ${total} that is free, no node has more than ${most}.`;
}

function pendingCase(cluster: Cluster, subjects: Subject[]): Case {
  const pods = subjects.flatMap(pendingOf);
  const pod = pendingOf(subjects[0]).at(-1) ?? pods[0];
  const { summary, message } = whyPending(cluster, pod);
  const barred = obstaclesFor(cluster, pod);
  const fragmented = message && fragmentation(cluster, pod, barred);
  const stalled = subjects.filter((subject) => shortfallOf(cluster, subject).outdated > 0);
  const who = pods.length === 1 ? `${pod.name} is` : `${pods.length} pods of ${namesOf(subjects)} are`;
  const isStall = stalled.length === subjects.length;
  const rollout = isStall && stalled[0].stored && workloadProblem(cluster, stalled[0].stored);
  const nearest = barred.filter(({ obstacles }) => obstacles.length === barred[0].obstacles.length);
  return caseOf(subjects, {
    kind: isStall ? 'stalled' : fragmented ? 'fragmented' : 'pending',
    title: isStall
      ? `The rollout of ${namesOf(stalled)} is stalled, with ${plural(pods.length, 'pod')} Pending`
      : `${who} Pending`,
    explanation: [
      fragmented || summary,
      nearLabelHint(cluster, pod.template.spec),
      subjects.length === 1 && rollout && rollout.replace(/^The rollout is stalled: /, 'So far '),
    ]
      .filter(Boolean)
      .join(' '),
    message,
    nodes: nearest.length < barred.length || fragmented ? nodeNames(nearest.map(({ node }) => node)) : [],
    pod: podKey(pod),
  });
}

function missingCase(cluster: Cluster, subject: Subject): Case {
  const { outdated, lack } = shortfallOf(cluster, subject);
  return caseOf([subject], {
    kind: outdated > 0 ? 'stalled' : 'missing',
    title:
      outdated > 0 ? `The rollout of ${subject.name} is stalled` : `${subject.name} is short of ${plural(lack, 'pod')}`,
    explanation:
      (subject.stored && workloadProblem(cluster, subject.stored)) ??
      'Its controller waits for a pod that does not finish terminating.',
    message: null,
    nodes: [],
    pod: null,
  });
}

/** Pending pods by cause, then the workloads that lack pods without any being Pending. */
export function* shortages(replay: Replay, { cluster, subjects }: Scene): Work<Survey> {
  const byCause = new Map<string, Subject[]>();
  const short: string[] = [];
  for (const subject of subjects.values()) {
    const pod = pendingOf(subject).at(-1);
    if (pod) getOrCreate(byCause, whyPending(cluster, pod).summary, () => []).push(subject);
    else if (lackOf(cluster, subject) > 0) short.push(subject.key);
  }
  // A cluster that has yet to come to rest may be in the middle of making these pods.
  const lasting = short.length
    ? trial(replay, [GO_ON], () =>
        subjectsAt(sceneOf(cluster), short).flatMap((subject) => (lackOf(cluster, subject) > 0 ? subject.key : [])),
      )
    : [];
  const groups = [...byCause.values(), ...subjectsAt({ cluster, subjects }, lasting).map((subject) => [subject])];
  return yield* survey(
    groups,
    (group) => (pendingOf(group[0]).length > 0 ? pendingCase(cluster, group) : missingCase(cluster, group[0])),
    (count) => `Pods are missing for ${plural(count, 'more reason')}, not listed until these are mended.`,
  );
}
