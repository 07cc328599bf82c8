import type { Cluster } from '../../../cluster/cluster';
import { canonical } from '../../../model/hash';
import { hasTrait } from '../../../model/kinds';
import type { Node } from '../../../model/kinds/node';
import { formatLabels, labelOf } from '../../../model/labels';
import { requiredAffinity, type PodSpec } from '../../../model/podSpec';
import { formatRequirement, formatSelector, type Requirement } from '../../../model/selectors';
import { listInWords } from '../../../model/words';
import { editOption } from '../fixes/edits';
import { addingLabels, labellingPools, withTheirPools } from '../fixes/nodeChanges';
import { Cost, type Option } from '../fixes/remedy';
import { isPlatformKey, nearestLabel, relabelling, unmetEverywhere, unmetOn } from '../../nodes/labels';
import { formerValues, isLeaving, isOperatorsKey } from '../../nodes/ownership';
import type { PodOwner } from '../../pods/owners';
import { nodesInWords } from '../../nodes/names';

const expressionsOf = (spec: PodSpec): Requirement[] =>
  requiredAffinity(spec)?.nodeSelectorTerms.flatMap((term) => term.matchExpressions ?? []) ?? [];

const selects = ({ nodeSelector }: PodSpec, { key, operator, values }: Requirement): boolean =>
  operator === 'In' && labelOf(nodeSelector, key) === values?.[0];

function correcting(cluster: Cluster, owners: PodOwner[], spec: PodSpec): Option[] {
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
    return editOption(owners, words, (own) => {
      if (own.nodeSelector && selects(own, wanted)) {
        Reflect.deleteProperty(own.nodeSelector, wanted.key);
        own.nodeSelector[near.key] = near.value;
      }
      for (const one of expressionsOf(own)) if (canonical(one) === canonical(wanted)) Object.assign(one, meant);
    });
  });
}

/** Only adds labels, and only the operator's own: one that a node has already was put there for a reason. */
function labelling(cluster: Cluster, spec: PodSpec, nodes: Node[]): Option[] {
  const all = cluster.objects.list('Node');
  const lacksOnly = (node: Node, unmet: Requirement[]): boolean =>
    unmet.length > 0 && unmet.every(({ key }) => labelOf(node.metadata.labels, key) === undefined);
  const [first, ...others] = nodes
    .map((node) => ({ node, unmet: unmetOn(node, spec) }))
    .filter(({ node, unmet }) => lacksOnly(node, unmet) && !isLeaving(node));
  if (!first) return [];
  const { set } = relabelling(first.unmet);
  const open = [first, ...others.filter(({ unmet }) => canonical(unmet) === canonical(first.unmet))].map(
    ({ node }) => node,
  );
  const formers = Object.entries(set).map(([key, value]) => ({ value, former: formerValues(cluster, key) }));
  const had = open.filter(({ metadata }) => formers.every(({ value, former }) => former.get(metadata.name) === value));
  const restore: Option = {
    most: had.length,
    sized: (size) => ({
      family: 'label',
      cost: Cost.correct,
      summary: `Put ${formatLabels(set)} back on ${nodesInWords(had.slice(0, size))}`,
      tradeOff: 'Whatever it was taken off for must be over.',
      changes: [addingLabels(cluster, had.slice(0, size), set)],
    }),
  };
  const misspelt = unmetEverywhere(all, spec).some((one) => nearestLabel(all, one)?.likely);
  if (misspelt || !Object.keys(set).every(isOperatorsKey)) return [restore];
  // Where other nodes have the label, somebody has already chosen which ones deserve it.
  const sorted = all.some(({ metadata }) =>
    Object.keys(set).some((key) => labelOf(metadata.labels, key) !== undefined),
  );
  const sized: Option['sized'] = (size) => {
    const targets = withTheirPools(open.slice(0, size), open);
    return {
      family: 'label',
      cost: sorted ? Cost.buy + 0.5 : Cost.widen,
      summary: `Label ${nodesInWords(targets)} ${formatLabels(set)}`,
      tradeOff: 'The label must be true of the machine, and draws every pod that selects it.',
      changes: labellingPools(cluster, targets, set),
    };
  };
  return [restore, { most: open.length, sized }];
}

function preferring(owners: PodOwner[], node: Node, unmet: Requirement[]): Option[] {
  if (unmet.length === 0 || unmet.some(({ key }) => isPlatformKey(key))) return [];
  const instead = unmet.flatMap(({ key }) => {
    const value = labelOf(node.metadata.labels, key);
    return value === undefined ? [] : `${key}=${value}`;
  });
  const deliberate = instead.length > 0 || !unmet.every(({ key }) => isOperatorsKey(key));
  const words = {
    family: 'prefer nodes',
    cost: deliberate ? Cost.squeeze + 0.5 : Cost.drop,
    summary: (names: string) => `Have ${names} prefer, not require, ${formatSelector(unmet)}`,
    tradeOff: instead.length
      ? `The pods would run on nodes with ${listInWords(instead)}, which their rule was written to keep them off.`
      : 'The pods may land on nodes that lack what they asked for.',
  };
  return editOption(owners, words, (spec) => {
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

function unpinning(owners: PodOwner[]): Option[] {
  const words = {
    family: 'unpin',
    cost: Cost.drop,
    summary: (names: string) => `Stop pinning ${names} to a node by name`,
    tradeOff: 'The pods may then run on any node.',
  };
  return editOption(owners, words, (spec) => {
    if (requiredAffinity(spec)?.nodeSelectorTerms.some(({ matchFields }) => matchFields?.length))
      delete spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  });
}

/** `spec` is as admitted, and `nodes` are those that it does not select, the most promising first. */
export function selectorOptions(cluster: Cluster, owners: PodOwner[], spec: PodSpec, nodes: Node[]): Option[] {
  if (nodes.length === 0) return [];
  const movable = owners.filter(({ stored }) => !hasTrait(stored?.object, 'onEveryNode'));
  return [
    ...correcting(cluster, owners, spec),
    ...labelling(cluster, spec, nodes),
    ...preferring(movable, nodes[0], unmetOn(nodes[0], spec)),
    ...unpinning(movable),
  ];
}
