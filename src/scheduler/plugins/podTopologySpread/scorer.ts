import { HOSTNAME_LABEL } from '../../../model/wellKnown';
import { plural } from '../../../model/words';
import { countAt, type DomainCounts } from '../../cache/podSets';
import { constantScorer, type Context, type ScorePlugin } from '../../plugin';
import { constraintsOf, placeInWords, type Constraint } from './constraints';

interface Rule extends Constraint {
  view: DomainCounts;
  /** Every node is its own domain, whatever its label says. */
  perNode: boolean;
  /** Whether every node has the label. */
  complete: boolean;
}

/** Shared by all decisions, so that none allocates. */
const scratch = { sums: new Float64Array(0), seen: new Uint8Array(0) };

function toRule(constraint: Constraint, { cache, behaviours }: Context): Rule {
  const { pods, topology, eligible } = constraint;
  const perNode = topology.key === HOSTNAME_LABEL && behaviours.spreadScore !== 'shareOfTotal';
  const view = perNode
    ? cache.podSets.view(
        pods,
        cache.columns.topology('node name', (node) => node.metadata.name),
      )
    : cache.podSets.view(pods, topology, eligible);
  const complete = cache.memo(`all have ${topology.key}`, () =>
    cache.nodes.order().every((node) => topology.domains[node] >= 0),
  );
  return { ...constraint, view, perNode, complete };
}

/** Nodes without the label make one more. */
function domainCount({ topology: { domains, values }, complete }: Rule, nodes: Int32Array): number {
  if (scratch.seen.length <= values.length) scratch.seen = new Uint8Array(2 * values.length + 1);
  const seen = scratch.seen.fill(0, 0, values.length + 1);
  const most = values.length + Number(!complete);
  let count = 0;
  for (let index = 0; index < nodes.length && count < most; index++) {
    const domain = domains[nodes[index]] + 1;
    count += 1 - seen[domain];
    seen[domain] = 1;
  }
  return count;
}

function costOf(rule: Rule, nodes: Int32Array): number {
  return Math.log((rule.perNode ? nodes.length : domainCount(rule, nodes)) + 2);
}

/** Each node's matching pods, summed over the rules. With `weighs`, a pod costs more where there are more domains. */
function crowding(rules: Rule[], nodes: Int32Array, weighs: boolean): Float64Array {
  if (scratch.sums.length < nodes.length) scratch.sums = new Float64Array(2 * nodes.length);
  const { sums } = scratch;
  // Two rules to a pass, since default spreading has two and this is the hottest loop of all.
  for (let at = 0; at < rules.length; at += 2) {
    const first = rules[at];
    const second = rules[at + 1] ?? first;
    const paired = Number(second !== first);
    const firstCost = weighs ? costOf(first, nodes) : 1;
    const secondCost = paired * (weighs ? costOf(second, nodes) : 1);
    const firstBase = weighs ? first.maxSkew - 1 : 0;
    const secondBase = paired * (weighs ? second.maxSkew - 1 : 0);
    const { domains: firstDomains, counts: firstCounts } = first.view;
    const { domains: secondDomains, counts: secondCounts } = second.view;
    const firstLabels = first.complete ? null : first.topology.domains;
    const secondLabels = second.complete ? null : second.topology.domains;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      let sum = at === 0 ? 0 : sums[index];
      if (firstLabels === null || firstLabels[node] >= 0)
        sum += firstCounts[firstDomains[node]] * firstCost + firstBase;
      if (secondLabels === null || secondLabels[node] >= 0)
        sum += secondCounts[secondDomains[node]] * secondCost + secondBase;
      sums[index] = sum;
    }
  }
  return sums;
}

/** A `half` of 0.5 rounds the sums, and 0 truncates them. */
function againstRange(sums: Float64Array, count: number, half: number, maxScore: number, scores: Int32Array): void {
  let least = 0x7fffffff;
  let most = 0;
  for (let index = 0; index < count; index++) {
    const raw = (sums[index] + half) | 0;
    scores[index] = raw;
    if (raw < least) least = raw;
    if (raw > most) most = raw;
  }
  if (most === least) scores.fill(maxScore, 0, count);
  else for (let index = 0; index < count; index++) scores[index] = (maxScore * (most + least - scores[index])) / most;
}

/** False when no node is better than another. */
function againstTotal(sums: Float64Array, maxScore: number, scores: Int32Array): boolean {
  const total = sums.reduce((a, b) => a + b, 0);
  const least = sums.reduce((a, b) => Math.min(a, b), Infinity);
  sums.forEach((raw, index) => (scores[index] = maxScore * ((total - raw) / (total - least))));
  return total !== least;
}

export const topologySpreadScorer: ScorePlugin = {
  id: 'PodTopologySpread',
  title: 'Spread',
  description:
    'Prefers nodes and zones with fewer pods of the same workload, or follows the pod’s own soft constraints.',
  prepare(context) {
    const { maxScore, spreadScore, scoresPodsWithoutConstraints } = context.behaviours;
    const { constraints, needsAllKeys } = constraintsOf(context, 'ScheduleAnyway');
    if (constraints.length === 0)
      return scoresPodsWithoutConstraints ? constantScorer(maxScore, 'nothing to spread') : null;
    const rules = constraints.map((constraint) => toRule(constraint, context));
    const weighs = spreadScore !== 'shareOfTotal';
    const ignoresSome = needsAllKeys && rules.some(({ complete }) => !complete);
    const counts = (node: number): boolean => rules.every(({ topology }) => topology.domains[node] >= 0);

    return {
      score(nodes, scores) {
        const counted = ignoresSome ? nodes.filter(counts) : nodes;
        const sums = crowding(rules, counted, weighs);
        if (weighs) {
          againstRange(sums, counted.length, spreadScore === 'rounded' ? 0.5 : 0, maxScore, scores);
        } else if (!againstTotal(sums.subarray(0, counted.length), maxScore, scores)) {
          scores.fill(maxScore, 0, nodes.length);
          return true;
        }
        // The scores of the counted nodes move back to their places, and the ignored ones get 0.
        for (let index = nodes.length - 1, from = counted.length - 1; index > from; index--)
          scores[index] = nodes[index] === counted[from] ? scores[from--] : 0;
        return true;
      },
      evidence(node) {
        const missing = rules.find(({ topology }) => topology.domains[node] < 0);
        if (missing && needsAllKeys) return `ignored, since it has no ${missing.topologyKey} label`;
        return rules
          .map(({ topology, view }) =>
            topology.domains[node] < 0
              ? `no ${topology.key} label`
              : `${plural(countAt(view, node), 'matching pod')} ${placeInWords(topology, node)}`,
          )
          .join(', ');
      },
    };
  },
};
