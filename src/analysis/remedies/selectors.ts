import type { Cluster } from '../../cluster/cluster';
import { canonical } from '../../model/hash';
import { formatLabels, labelOf } from '../../model/labels';
import type { Node } from '../../model/node';
import type { PodSpec } from '../../model/pod';
import { formatRequirement, formatSelector, type Requirement } from '../../model/selectors';
import { topologyWord } from '../../model/wellKnown';
import { gesture } from '../fixes/commands';
import { editOption } from '../fixes/edits';
import { Cost, type Option } from '../fixes/remedy';
import {
  isHardwareKey,
  isPlatformKey,
  nearestLabel,
  relabelling,
  requiredAffinity,
  unmetEverywhere,
  unmetOn,
} from '../nodeLabels';
import type { Subject } from '../subjects';
import { nodeNames, nodesInWords } from './stuck';

const expressionsOf = (spec: PodSpec): Requirement[] =>
  requiredAffinity(spec)?.nodeSelectorTerms.flatMap((term) => term.matchExpressions ?? []) ?? [];

const selects = ({ nodeSelector }: PodSpec, { key, operator, values }: Requirement): boolean =>
  operator === 'In' && labelOf(nodeSelector, key) === values?.[0];

function correcting(cluster: Cluster, subjects: Subject[], spec: PodSpec): Option[] {
  const nodes = cluster.objects.list('Node');
  return unmetEverywhere(nodes, spec).flatMap((wanted) => {
    const near = nearestLabel(nodes, wanted);
    if (!near?.likely || (isPlatformKey(near.key) && !wanted.values?.includes(near.value))) return [];
    const meant = { ...wanted, key: near.key, ...(wanted.values?.length && { values: [near.value] }) };
    const [from, to] = [wanted, meant].map(formatRequirement);
    const words = {
      family: `correct ${from}`,
      cost: Cost.correct,
      summary: (names: string) => `Have ${names} ask for ${to} in place of ${from}`,
      tradeOff: 'It is the nearest label that a node has; check that it is the one that was meant.',
    };
    return editOption(subjects, words, (own) => {
      if (own.nodeSelector && selects(own, wanted)) {
        Reflect.deleteProperty(own.nodeSelector, wanted.key);
        own.nodeSelector[near.key] = near.value;
      }
      for (const one of expressionsOf(own)) if (canonical(one) === canonical(wanted)) Object.assign(one, meant);
    });
  });
}

/** A node is where it is, and what it is. */
function canBeGiven(node: Node, { key }: Requirement): boolean {
  const isPlace = topologyWord(key) !== key;
  return labelOf(node.metadata.labels, key) === undefined || !(isPlace || isHardwareKey(key));
}

function labelling(cluster: Cluster, spec: PodSpec, nodes: Node[]): Option[] {
  const open = nodes
    .map((node) => ({ node, unmet: unmetOn(node, spec) }))
    .filter(({ node, unmet }) => unmet.length > 0 && unmet.every((one) => canBeGiven(node, one)));
  const overwrites = ({ node, unmet }: (typeof open)[number]): boolean =>
    unmet.some(({ key }) => labelOf(node.metadata.labels, key) !== undefined);
  return [false, true].flatMap((overwriting) => {
    const chosen = open.filter((one) => overwrites(one) === overwriting);
    if (chosen.length === 0) return [];
    const sized: Option['sized'] = (size) => {
      const some = chosen.slice(0, size);
      const { set, remove } = relabelling(some.flatMap(({ unmet }) => unmet));
      const targets = some.map(({ node }) => node);
      const changes = [formatLabels(set), ...new Set(remove.map((key) => `without ${key}`))].filter(Boolean);
      return {
        family: 'label',
        cost: overwriting ? Cost.drop : Cost.widen,
        summary: `${overwriting ? 'Relabel' : 'Label'} ${nodesInWords(targets)} ${changes.join(' and ')}`,
        tradeOff: overwriting
          ? 'Pods that select the present label can no longer go there.'
          : 'The label must be true of the machine, and draws every pod that selects it.',
        steps: gesture(cluster, { type: 'label', nodes: nodeNames(targets), set, remove }),
      };
    };
    return { most: chosen.length, sized };
  });
}

function preferring(subjects: Subject[], unmet: Requirement[]): Option[] {
  if (unmet.length === 0 || unmet.some(({ key }) => isPlatformKey(key))) return [];
  const words = {
    family: 'prefer nodes',
    cost: Cost.drop,
    summary: (names: string) => `Have ${names} prefer, not require, ${formatSelector(unmet)}`,
    tradeOff: 'The pods may land on nodes that lack what they asked for.',
  };
  return editOption(subjects, words, (spec) => {
    const own = unmet.filter(
      (one) => selects(spec, one) || expressionsOf(spec).some((other) => canonical(one) === canonical(other)),
    );
    if (own.length === 0) return;
    for (const { key } of own.filter((one) => selects(spec, one))) Reflect.deleteProperty(spec.nodeSelector ?? {}, key);
    const nodeAffinity = ((spec.affinity ??= {}).nodeAffinity ??= {});
    const terms = requiredAffinity(spec)?.nodeSelectorTerms ?? [];
    for (const term of terms)
      term.matchExpressions = term.matchExpressions?.filter((one) => !own.map(canonical).includes(canonical(one)));
    if (terms.some((term) => !term.matchExpressions?.length && !term.matchFields?.length))
      delete nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution;
    (nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution ??= []).push({
      weight: 100,
      preference: { matchExpressions: own },
    });
  });
}

function unpinning(subjects: Subject[]): Option[] {
  const words = {
    family: 'unpin',
    cost: Cost.drop,
    summary: (names: string) => `Stop pinning ${names} to a node by name`,
    tradeOff: 'The pods may then run on any node.',
  };
  return editOption(subjects, words, (spec) => {
    if (requiredAffinity(spec)?.nodeSelectorTerms.some(({ matchFields }) => matchFields?.length))
      delete spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  });
}

/** `spec` is as admitted, and `nodes` are those that it does not select, the most promising first. */
export function selectorOptions(cluster: Cluster, subjects: Subject[], spec: PodSpec, nodes: Node[]): Option[] {
  if (nodes.length === 0) return [];
  const movable = subjects.filter(({ stored }) => stored?.object.kind !== 'DaemonSet');
  return [
    ...correcting(cluster, subjects, spec),
    ...labelling(cluster, spec, nodes),
    ...preferring(movable, unmetOn(nodes[0], spec)),
    ...unpinning(movable),
  ];
}
