import { costOf } from '../../cluster/addons/costs';
import type { Cluster } from '../../cluster/cluster';
import type { Stored } from '../../cluster/state/objectStore';
import type { PodRecord } from '../../cluster/state/podRecord';
import {
  cannotStart,
  desiredPods,
  refusalInWords,
  refusedPartOf,
  refusedPods,
  rootWorkloads,
  startProblem,
} from '../../cluster/workloads/status';
import { parseSelector } from '../../commands/resources/selector';
import { labelOf, type Labels } from '../../model/labels';
import { formatPrice } from '../../model/machineTypes';
import { addCount } from '../../model/maps';
import { namespaceOf } from '../../model/metadata';
import { amountOf, formatQuantity } from '../../model/quantity';
import { meetsAll } from '../../model/selectors';
import { BETA_ZONE_LABEL, ZONE_LABEL } from '../../model/wellKnown';
import { compareText, listInWords, plural } from '../../model/words';
import type { Workload } from '../../model/workloads';
import { mainProfile } from '../../scheduler/config/setup';
import { podKey } from '../../scheduler/template';
import type { Bound, Expectation, Limits } from './expectationFormat';
import { runReading } from './runReading';
import { isAboutPods, ownerSelector, selectPods } from './selectedPods';
import { explain } from '../why/explain';
import { isNote } from '../narration';
import type { Replay } from '../replay';
import { pendingReason } from '../why/pending';

export interface Measurement {
  claim: string;
  /** What the cluster shows. */
  found: string;
  holds: boolean;
}

const limitsOf = (bound: Bound): Limits => (typeof bound === 'number' ? { min: bound, max: bound } : bound);

function isWithin(value: number, { min = 0, max = Infinity }: Limits): boolean {
  return value >= min && value <= max;
}

function limitsInWords({ min, max }: Limits): string {
  if (min === undefined) return max === 0 ? '0' : `at most ${max}`;
  if (max === undefined) return `at least ${min}`;
  return min === max ? String(min) : `${min} to ${max}`;
}

function counted(bound: Bound | undefined, value: number, word: (amount: string) => string): Measurement[] {
  if (bound === undefined) return [];
  const limits = limitsOf(bound);
  const worded = (amount: string): string => word(amount).replace(/\b(1 (?:node|zone))s\b/, '$1');
  return [{ claim: worded(limitsInWords(limits)), found: worded(String(value)), holds: isWithin(value, limits) }];
}

const quoted = (phrases: string[]): string => phrases.map((phrase) => `“${phrase}”`).join(' and ');
const listed = (phrases: string | string[] | undefined): string[] => [phrases ?? []].flat();
const nodeLabels = ({ objects }: Cluster, name: string): Labels | undefined =>
  objects.get('Node', '', name)?.metadata.labels;

function refusedWorkloads(cluster: Cluster, expected: Expectation): Stored<Workload>[] {
  const wouldSelect = ownerSelector(expected);
  return rootWorkloads(cluster).filter((stored) => {
    const { metadata, spec } = stored.object;
    const owner = { namespace: namespaceOf(stored.object), name: metadata.name };
    return refusedPartOf(cluster, stored) && wouldSelect(owner, spec.template.metadata?.labels);
  });
}

function refusalsInWords(cluster: Cluster, [first, ...others]: Stored<Workload>[]): string {
  const more = others.length ? `; so are pods of ${listInWords(others.map(({ object }) => object.metadata.name))}` : '';
  const count = refusedPods(cluster, first);
  return `${plural(count, 'pod')} of ${first.object.metadata.name} ${count === 1 ? 'is' : 'are'} refused: ${refusalInWords(refusedPartOf(cluster, first))}${more}`;
}

/** A limit on Pending pods is a claim that the rest run, so pods that are refused or cannot start count against it. */
function pendingCheck(cluster: Cluster, pods: PodRecord[], expected: Expectation): Measurement[] {
  const waiting = pods.filter(({ node }) => !node).length;
  return counted(expected.pending, waiting, (amount) => `${amount} Pending`).map((check) => {
    const { max = Infinity } = limitsOf(expected.pending ?? {});
    const refused = refusedWorkloads(cluster, expected);
    const wanted = refused.reduce((sum, { object }) => sum + desiredPods(cluster, object), 0);
    // One that asks for fewer placed pods than the workloads do has foreseen the refusal.
    const unforeseen = (limitsOf(expected.placed ?? {}).max ?? Infinity) + max < wanted ? [] : refused;
    const stuck = pods.filter(cannotStart);
    const lacking = unforeseen.reduce((sum, stored) => sum + refusedPods(cluster, stored), stuck.length);
    if (lacking === 0 || waiting + lacking <= max) return check;
    const why = unforeseen.length ? refusalsInWords(cluster, unforeseen) : startProblem(stuck[0])?.replace(/\.$/, '');
    return { ...check, found: `${check.found}, but ${why}`, holds: false };
  });
}

export function countBy(
  pods: PodRecord[],
  keyOf: (node: string) => string | undefined = (node) => node,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { node } of pods) {
    const key = node === null ? undefined : keyOf(node);
    if (key !== undefined) addCount(counts, key, 1);
  }
  return counts;
}

/** The number of the last step, up to the replay's position, that did something; 0 for the start. */
function lastAction({ played, position }: Replay): number {
  return played.slice(0, position).findLastIndex(({ step }) => !isNote(step)) + 1;
}

/** Pods per node and per zone, the fullest first. */
export function spreadOf(cluster: Cluster, pods: PodRecord[]): { byNode: number[]; byZone: number[] } {
  const descending = (counts: Map<string, number>): number[] => [...counts.values()].sort((a, b) => b - a);
  const zoneOf = (node: string): string | undefined => {
    const labels = nodeLabels(cluster, node);
    return labelOf(labels, ZONE_LABEL) ?? labelOf(labels, BETA_ZONE_LABEL);
  };
  return { byNode: descending(countBy(pods)), byZone: descending(countBy(pods, zoneOf)) };
}

function countChecks(replay: Replay, pods: PodRecord[], expected: Expectation): Measurement[] {
  const placed = pods.filter(({ node }) => node);
  const { byNode, byZone } = spreadOf(replay.cluster, placed);
  const step = lastAction(replay);
  const longestWait = pods.reduce(
    (most, { node, decision, createdAt }) =>
      Math.max(most, (node ? (decision?.at ?? createdAt) : replay.cluster.now) - createdAt),
    0,
  );
  const onFullest = byNode.slice(0, expected.fullest?.nodes).reduce((sum, pods) => sum + pods, 0);
  return [
    ...counted(expected.placed, placed.length, (amount) => `${amount} placed`),
    ...pendingCheck(replay.cluster, pods, expected),
    ...counted(
      expected.newlyPlaced,
      placed.filter(({ decision }) => decision?.step === step).length,
      (amount) => `${amount} placed by this step`,
    ),
    ...counted(expected.longestWait, longestWait, (amount) => `with a longest wait of ${amount} seconds`),
    ...counted(expected.nodes, byNode.length, (amount) => `on ${amount} nodes`),
    ...counted(expected.zones, byZone.length, (amount) => `in ${amount} zones`),
    ...counted(expected.mostOnNode, byNode[0] ?? 0, (amount) => `${amount} on the fullest node`),
    ...counted(expected.mostInZone, byZone[0] ?? 0, (amount) => `${amount} in the fullest zone`),
    ...counted(
      expected.fullest,
      onFullest,
      (amount) => `${amount} on the fullest ${plural(expected.fullest?.nodes ?? 0, 'node')}`,
    ),
  ];
}

function perNodeCheck(cluster: Cluster, pods: PodRecord[], { perNode, within = 0 }: Expectation): Measurement[] {
  if (!perNode) return [];
  const counts = countBy(pods);
  const rows = Object.entries(perNode);
  const missing = rows.find(([node]) => !cluster.objects.get('Node', '', node));
  return [
    {
      claim: `${rows.map(([, pods]) => pods).join(', ')} per node${within ? `, give or take ${within}` : ''}`,
      found: missing
        ? `there is no node ${missing[0]}`
        : `${rows.map(([node]) => counts.get(node) ?? 0).join(', ')} per node`,
      holds: !missing && rows.every(([node, pods]) => Math.abs((counts.get(node) ?? 0) - pods) <= within),
    },
  ];
}

function requestChecks(pods: PodRecord[], { leastRequests = {} }: Expectation): Measurement[] {
  return Object.entries(leastRequests).map(([resource, quantity]) => {
    const least = pods.reduce((low, { template }) => Math.min(low, template.needed.get(resource) ?? 0), Infinity);
    return {
      claim: `each requests at least ${quantity} of ${resource}`,
      found: `the least request for ${resource} is ${formatQuantity(resource, pods.length > 0 ? least : 0)}`,
      holds: least >= amountOf(resource, quantity),
    };
  });
}

function clusterChecks(cluster: Cluster, { nodeCount, costPerHour }: Expectation): Measurement[] {
  const nodes = cluster.objects.list('Node');
  const size = counted(nodeCount, nodes.length, (amount) => `in a cluster of ${amount} nodes`);
  if (!costPerHour) return size;
  const cost = costOf(cluster, nodes);
  const known = cost && cost.unpricedNodes === 0 ? cost.perHour : null;
  const price = {
    claim: `at an hourly cost in dollars of ${limitsInWords(costPerHour)}`,
    found: known === null ? 'a node has no known price' : `at ${formatPrice(known)}`,
    holds: known !== null && isWithin(known, costPerHour),
  };
  return [...size, price];
}

/** Of every Pending pod, and there must be one. */
function messageCheck(cluster: Cluster, pods: PodRecord[], { message, notInMessage }: Expectation): Measurement[] {
  const [wanted, unwanted] = [listed(message), listed(notInMessage)];
  if (wanted.length + unwanted.length === 0) return [];
  const messages = pods.filter(({ node }) => !node).map((pod) => pendingReason(cluster, pod).message ?? '');
  const wrong = messages.find(
    (text) => !wanted.every((phrase) => text.includes(phrase)) || unwanted.some((phrase) => text.includes(phrase)),
  );
  const parts = [wanted.length > 0 && `with ${quoted(wanted)}`, unwanted.length > 0 && `without ${quoted(unwanted)}`];
  const shown = wrong ?? messages.at(0);
  return [
    {
      claim: `a message ${parts.filter(Boolean).join(', ')}`,
      found: shown === undefined ? 'no message, as none is Pending' : shown.trim() || 'no message',
      holds: messages.length > 0 && wrong === undefined,
    },
  ];
}

/** Of every node, in the decision about the pod that was placed last. */
function scoreCheck(cluster: Cluster, pods: PodRecord[], { score }: Expectation): Measurement[] {
  if (!score) return [];
  const pod = lastPlaced(pods);
  const { scorers = [], scored = [] } = (pod && explain(cluster, podKey(pod))) ?? {};
  const column = scorers.findIndex(({ name }) => name === score.plugin);
  const points =
    column < 0 ? [] : scored.toSorted((a, b) => compareText(a.node, b.node)).map(({ scores }) => scores[column]);
  return [
    {
      claim: `${score.plugin} gives every node ${limitsInWords(score)}`,
      found: points.length > 0 ? `${score.plugin} gives ${points.join(', ')}` : `${score.plugin} scored no node`,
      holds: points.length > 0 && points.every((one) => isWithin(one, score)),
    },
  ];
}

export function lastPlaced(pods: PodRecord[]): PodRecord | undefined {
  const offsetOf = ({ decision }: PodRecord): number => decision?.offset ?? -1;
  return pods
    .filter(({ node }) => node)
    .sort((a, b) => offsetOf(a) - offsetOf(b))
    .at(-1);
}

function scorersCheck({ setup }: Cluster, { scorers }: Expectation): Measurement[] {
  if (!scorers) return [];
  const inWords = (weights: [string, number][]): string =>
    weights
      .map((pair) => pair.join(' '))
      .sort()
      .join(', ') || 'no scorers';
  const claim = inWords(Object.entries(scorers));
  const found = inWords(mainProfile(setup).scorers.map(({ name, weight }) => [name, weight]));
  return [{ claim, found, holds: claim === found }];
}

function textChecks(replay: Replay, { error, command, prints }: Expectation): Measurement[] {
  const has = (subject: string, phrases: string[], text: string | null, silence: string): Measurement => ({
    claim: `${subject} ${quoted(phrases)}`,
    found: text || silence,
    holds: phrases.every((phrase) => text?.includes(phrase)),
  });
  const answer = command === undefined ? undefined : runReading(replay, command);
  return [
    ...(error
      ? [
          has(
            'the step fails with',
            listed(error),
            replay.played[lastAction(replay) - 1]?.error ?? null,
            'it did not fail',
          ),
        ]
      : []),
    ...(answer
      ? [
          has(
            `${command?.trim()} prints`,
            listed(prints),
            [answer.output, answer.error].filter(Boolean).join('\n'),
            'it printed nothing',
          ),
        ]
      : []),
  ];
}

export function subjectOf({ pods, namespace, onNodes }: Expectation): string {
  return [pods ? `Pods ${pods}` : 'All pods', namespace && `in ${namespace}`, onNodes && `on nodes ${onNodes}`]
    .filter(Boolean)
    .join(' ');
}

/** What the simulation shows at the replay's position, whatever it leaves out. */
export function measure(replay: Replay, expected: Expectation): Measurement {
  const { cluster } = replay;
  const selected = selectPods(cluster, expected.pods, expected.namespace);
  const hosts = parseSelector(expected.onNodes ?? '');
  const isHost = (name: string): boolean => meetsAll(hosts, nodeLabels(cluster, name));
  const pods = expected.onNodes ? selected.filter(({ node }) => node && isHost(node)) : selected;
  const checks = [
    ...countChecks(replay, pods, expected),
    ...perNodeCheck(cluster, pods, expected),
    ...requestChecks(pods, expected),
    ...clusterChecks(cluster, expected),
    ...messageCheck(cluster, pods, expected),
    ...scoreCheck(cluster, pods, expected),
    ...scorersCheck(cluster, expected),
    ...textChecks(replay, expected),
  ];
  const aboutPods = isAboutPods(expected);
  const claims = checks.map(({ claim }) => claim).join(', ');
  const claim = expected.title ?? (aboutPods ? `${subjectOf(expected)}: ${claims}` : claims);
  // A misspelt selector would otherwise meet every upper bound.
  if (aboutPods && selected.length === 0 && !(expected.placed === 0 && expected.pending === 0)) {
    const refused = refusedWorkloads(cluster, expected);
    const why = refused.length ? `, as ${refusalsInWords(cluster, refused)}` : '';
    return { claim, found: `there is no such pod${why}`, holds: false };
  }
  if (expected.onNodes && !cluster.objects.list('Node').some(({ metadata }) => isHost(metadata.name))) {
    return { claim, found: `no node matches ${expected.onNodes}`, holds: false };
  }
  return { claim, found: checks.map(({ found }) => found).join(', '), holds: checks.every(({ holds }) => holds) };
}
