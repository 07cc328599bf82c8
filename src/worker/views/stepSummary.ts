import { deschedulingsOf } from '../../cluster/addons/descheduler/history';
import { latestUpgrade } from '../../cluster/addons/upgrade/history';
import { demandsOf } from '../../cluster/addons/load/demand';
import type { Cluster } from '../../cluster/cluster';
import type { Stored } from '../../cluster/state/objectStore';
import { belongsToNode } from '../../cluster/pods/belongsToNode';
import { isActive } from '../../cluster/state/podRecord';
import { createFailure, quotaBreach } from '../../cluster/workloads/podControl';
import { cannotStart, refusedPartOf, refusedPods } from '../../cluster/workloads/status';
import { hasTrait } from '../../model/kinds';
import { addCount } from '../../model/maps';
import { splitKey } from '../../model/objects';
import { isReady, type Node } from '../../model/kinds/node';
import { formatTaint } from '../../model/taints';
import { DELETION_CANDIDATE_TAINT, DRAINING_TAINTS, topologyWord, UNSCHEDULABLE_TAINT } from '../../model/wellKnown';
import { capitalised, listInWords, plural } from '../../model/words';
import { replicasOf, type Workload } from '../../model/workloads';
import { whyNoNodeFreed } from '../../scenario/why/packing';
import type { Move, StepChange } from '../protocol/views';
import type { Touched } from './moves';
import { scaledSince } from './scalings';

type Changed = [before: Stored['object'] | undefined, after: Stored['object'] | undefined];

const NO_ROOM = 'No node was freed: the others in use were found to have no room for its pods.';

/** No step puts these on a node by itself. */
const SIDE_EFFECTS = [UNSCHEDULABLE_TAINT, DELETION_CANDIDATE_TAINT, ...DRAINING_TAINTS];

const hostOf = (name: string): string => (/^\d+\./.test(name) ? name : name.split('.')[0]);
const nodesInWords = (names: string[]): string =>
  names.length > 2 ? plural(names.length, 'node') : listInWords(names.map(hostOf).sort());

const marksOf = ({ metadata, spec }: Node): string[] => [
  ...Object.entries(metadata.labels ?? {}).map((pair) => pair.join('=')),
  ...(spec?.taints ?? []).filter(({ key }) => !SIDE_EFFECTS.includes(key)).map(formatTaint),
];

/** What happened to a node, as the rest of a sentence. */
function fateOf(before: Node | undefined, after: Node | undefined): string | null {
  if (!before || !after) return after ? 'joined' : 'deleted';
  if (isReady(before) !== isReady(after)) return isReady(after) ? 'recovered' : 'failed';
  if (!before.spec?.unschedulable !== !after.spec?.unschedulable)
    return after.spec?.unschedulable ? 'cordoned' : 'uncordoned';
  const [had, has] = [before, after].map(marksOf);
  const [gained, lost] = [has.filter((mark) => !had.includes(mark)), had.filter((mark) => !has.includes(mark))];
  const zone = gained.find((mark) => topologyWord(mark.split('=')[0]) === 'zone');
  if (zone) return `moved to ${zone.split('=')[1]}`;
  return gained.length ? `got ${listInWords(gained, 2)}` : lost.length ? `lost ${listInWords(lost, 2)}` : null;
}

const nodesAmong = (changed: Changed[]): [Node?, Node?][] =>
  changed.filter((pair): pair is [Node?, Node?] & Changed => (pair[0] ?? pair[1])?.kind === 'Node');
const nameOf = ([before, after]: [Node?, Node?]): string => (before ?? after)?.metadata.name ?? '';

/** What the step itself did, where that is one simple thing. */
function actionIn(changed: Changed[], byAutoscalers: Set<string>): string | null {
  const nodes = nodesAmong(changed).filter(
    ([before, after]) => !byAutoscalers.has(nameOf([before, after])) && fateOf(before, after),
  );
  const fates = new Set(nodes.map(([before, after]) => fateOf(before, after)));
  const scaled = changed.flatMap(([before, after]) =>
    before &&
    after &&
    hasTrait(before, 'scalable') &&
    hasTrait(after, 'scalable') &&
    !after.metadata.ownerReferences?.length &&
    replicasOf(before) !== replicasOf(after)
      ? `${after.metadata.name} ${replicasOf(before)} → ${replicasOf(after)}`
      : [],
  );
  const [fate] = fates;
  if (scaled.length > 0 && fates.size === 0) return listInWords(scaled.sort());
  if (scaled.length > 0 || fates.size !== 1 || !fate) return null;
  return `${nodesInWords(nodes.map(nameOf))} ${fate}`;
}

function movesInWords(moves: Move[]): string[] {
  const of = (kind: Move['kind']): Move[] => moves.filter((move) => move.kind === kind);
  const onto = (some: Move[]): string => nodesInWords([...new Set(some.flatMap(({ to }) => to ?? []))]);
  const were = (some: Move[]): string => `${plural(some.length, 'pod')} ${some.length === 1 ? 'was' : 'were'}`;
  const [added, placed, moved] = [of('added').filter(({ to }) => to), of('placed'), of('moved')];
  const [replaced, removed] = [of('replaced'), of('removed')];
  return [
    added.length > 0 && `${plural(added.length, 'new pod')} went to ${onto(added)}`,
    placed.length > 0 && `${plural(placed.length, 'Pending pod')} went to ${onto(placed)}`,
    moved.length > 0 && `${plural(moved.length, 'pod')} moved`,
    replaced.length > 0 && `${were(replaced)} replaced`,
    removed.length > 0 && `${were(removed)} removed`,
  ].filter((part) => part !== false);
}

/** How many more nodes hold a pod, other than their own DaemonSet and static ones, than before. */
function moreNodesInUse({ pods }: Cluster, touched: Map<string, Touched>): number {
  const gains = new Map<string, number>();
  for (const { before, after } of touched.values()) {
    for (const pod of before) if (pod.node && !belongsToNode(pod)) addCount(gains, pod.node, -1);
    for (const pod of after) if (pod.node && !belongsToNode(pod)) addCount(gains, pod.node, 1);
  }
  return [...gains].reduce((sum, [node, gain]) => {
    const held = pods.on(node).filter((pod) => isActive(pod) && !belongsToNode(pod)).length;
    return sum + Number(held > 0) - Number(held > gain);
  }, 0);
}

function pendingInWords(cluster: Cluster, touched: Map<string, Touched>, placed: boolean): string | null {
  const now = cluster.pods.waiting().length;
  const count = (side: keyof Touched): number =>
    [...touched.values()].reduce((sum, pods) => sum + pods[side].filter(({ node }) => !node).length, 0);
  const gain = count('after') - count('before');
  if (now === 0) return gain < 0 && placed ? 'None is left Pending.' : null;
  return `${plural(now, 'pod')} ${now === 1 ? 'is' : 'are'} ${gain > 0 ? 'now' : 'still'} Pending.`;
}

/** Of pods that a step was to bring, and that show in neither the moves nor the Pending ones. */
function troublesInWords(cluster: Cluster, offset: number, touched: Map<string, Touched>): (string | false)[] {
  const { objects } = cluster;
  const roots = new Set(
    [...objects.changedSince(offset).keys()].flatMap((key) => {
      const stored = objects.at(key);
      return stored && createFailure.of(stored) ? (objects.rootOf(stored) as Stored<Workload>) : [];
    }),
  );
  const refused = [...roots].reduce((sum, root) => sum + refusedPods(cluster, root), 0);
  const byQuota = [...roots].every((root) => quotaBreach.of(refusedPartOf(cluster, root)));
  const stuck = [...touched.values()].reduce((sum, { after }) => sum + after.filter(cannotStart).length, 0);
  return [
    refused > 0 && `${plural(refused, 'pod')} ${refused === 1 ? 'is' : 'are'} refused${byQuota ? ' by a quota' : ''}.`,
    stuck > 0 && `${plural(stuck, 'pod')} cannot start: another node has the volume.`,
  ];
}

/** Says what the step from `offset` on did, and what came of it. `label` stands in where the first is no simple thing. */
export function summaryOf(
  cluster: Cluster,
  offset: number,
  label: string,
  touched: Map<string, Touched>,
  allMoves: Move[],
): Omit<StepChange, 'moves'> {
  const { objects } = cluster;
  const changed = [...objects.changedSince(offset)]
    .map(([key, before]): Changed => [before?.object, objects.at(key)?.object])
    .filter(([before, after]) => before !== after);
  let profileChanged = false;
  cluster.journal.recall(cluster.state, offset, (name) => (profileChanged ||= name === 'scheduling'));
  const scaled = scaledSince(cluster, offset, new Map(nodesAmong(changed).map((pair) => [nameOf(pair), pair[0]])));
  // A node's own pods come and go with it.
  const moves = allMoves.filter(
    ({ workload, from, to }) =>
      !(scaled.names.has(from ?? '') || scaled.names.has(to ?? '')) || !hasTrait(splitKey(workload), 'onEveryNode'),
  );
  const parts = movesInWords(moves);
  const shifted = moves.some(({ kind }) => kind === 'moved' || kind === 'replaced');
  // Where nodes were lost or closed, using fewer is no gain.
  const sameNodes = changed.every(([before, after]) => (before ?? after)?.kind !== 'Node');
  const more = shifted && sameNodes ? moreNodesInUse(cluster, touched) : 0;
  const still = moves.every(({ kind }) => kind !== 'stranded' && kind !== 'added');
  const pass = deschedulingsOf(cluster).items.findLast(({ step }) => step === cluster.state.get('step'));
  const passSentences = pass?.summary.split(/(?<=\.) /) ?? [];
  const sentences = [
    ...passSentences.slice(1),
    scaled.sentence,
    !pass && (parts.length > 0 ? `${capitalised(listInWords(parts))}.` : still && 'No pod moved.'),
    more !== 0 && `The pods use ${plural(Math.abs(more), 'node')} ${more < 0 ? 'fewer' : 'more'}.`,
    (shifted || profileChanged) && whyNoNodeFreed(cluster, offset, profileChanged ? NO_ROOM : null),
    ...troublesInWords(cluster, offset, touched),
    pendingInWords(
      cluster,
      touched,
      moves.some(({ kind }) => kind === 'placed'),
    ),
  ];
  const upgrade = latestUpgrade(cluster)?.report;
  const [verdict, ...details]: (string | undefined)[] = upgrade?.summary.split(/(?<=\.) /) ?? [];
  return {
    action: (verdict ?? passSentences.at(0))?.slice(0, -1) ?? actionIn(changed, scaled.names) ?? capitalised(label),
    outcome: (upgrade ? [...details, scaled.sentence] : sentences).filter(Boolean).join(' '),
    newNodes: changed.flatMap(([before, after]) => (!before && after?.kind === 'Node' ? after.metadata.name : [])),
    goneNodes: scaled.gone,
    waited: scaled.waited,
    upgraded: upgrade !== undefined,
    descheduled: pass !== undefined,
    loaded:
      (scaled.waited &&
        demandsOf(cluster)
          .values()
          .find(({ step }) => step === cluster.state.get('step'))?.workload) ||
      null,
  };
}
