import { HOSTNAME_LABEL } from '../../../model/wellKnown';
import { plural } from '../../../model/words';
import { countAt, type DomainCounts } from '../../cache/podSets';
import { constantScorer, type Context, type ScorePlugin, type Scorer } from '../../plugin';
import { constraintsOf, placeInWords, type Constraint } from './constraints';

interface Rule extends Constraint {
  view: DomainCounts;
  /** Every node is its own domain, whatever its label says. */
  perNode: boolean;
  /** Whether every node has the label. */
  complete: boolean;
}

/** Shared by all decisions, so that none allocates. */
const scratch = { sums: new Float64Array(0), raws: new Int32Array(0), least: 0, most: 0, seen: new Uint8Array(0) };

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

/** `addEach` in one pass, for up to two rules whose label every node has. This is the hottest loop of all. */
function addPair(first: Rule, second: Rule | undefined, nodes: Int32Array, weighs: boolean, half: number): void {
  const { raws } = scratch;
  const firstCost = weighs ? costOf(first, nodes) : 1;
  const secondCost = !second ? 0 : weighs ? costOf(second, nodes) : 1;
  const firstBase = weighs ? first.maxSkew - 1 : 0;
  const secondBase = second && weighs ? second.maxSkew - 1 : 0;
  const { domains: firstDomains, counts: firstCounts } = first.view;
  const { domains: secondDomains, counts: secondCounts } = (second ?? first).view;
  let least = 0x7fffffff;
  let most = 0;
  for (let index = 0, { length } = nodes; index < length; index++) {
    const node = nodes[index];
    const raw =
      (firstCounts[firstDomains[node]] * firstCost +
        firstBase +
        (secondCounts[secondDomains[node]] * secondCost + secondBase) +
        half) |
      0;
    raws[index] = raw;
    if (raw < least) least = raw;
    if (raw > most) most = raw;
  }
  scratch.least = least;
  scratch.most = most;
}

function addEach(rules: Rule[], nodes: Int32Array, weighs: boolean, half: number): void {
  const { sums, raws } = scratch;
  sums.fill(0, 0, nodes.length);
  for (const rule of rules) {
    const cost = weighs ? costOf(rule, nodes) : 1;
    const base = weighs ? rule.maxSkew - 1 : 0;
    const { domains, counts } = rule.view;
    const labels = rule.topology.domains;
    for (let index = 0; index < nodes.length; index++)
      if (labels[nodes[index]] >= 0) sums[index] += counts[domains[nodes[index]]] * cost + base;
  }
  let least = 0x7fffffff;
  let most = 0;
  for (let index = 0; index < nodes.length; index++) {
    const raw = (raws[index] = (sums[index] + half) | 0);
    if (raw < least) least = raw;
    if (raw > most) most = raw;
  }
  scratch.least = least;
  scratch.most = most;
}

/**
 * Leaves each node's matching pods, summed over the rules, in `scratch.raws`, with their range. With `weighs`, a pod
 * costs more where there are more domains. A `half` of 0.5 rounds the sums, and 0 truncates them.
 */
function measureCrowding(rules: Rule[], nodes: Int32Array, weighs: boolean, half: number): void {
  if (scratch.raws.length < nodes.length) {
    scratch.sums = new Float64Array(2 * nodes.length);
    scratch.raws = new Int32Array(2 * nodes.length);
  }
  const [first, second] = rules;
  if (rules.length <= 2 && first.complete && (second?.complete ?? true)) addPair(first, second, nodes, weighs, half);
  else addEach(rules, nodes, weighs, half);
}

function againstRange(raw: number, least: number, most: number, maxScore: number): number {
  return most === least ? maxScore : ((maxScore * (most + least - raw)) / most) | 0;
}

/** Raw values are few and close together, so a table saves a division for each node. */
function addAgainstRange(totals: Float64Array, weight: number, maxScore: number): void {
  const { raws, least, most } = scratch;
  if (scratch.sums.length <= most - least) scratch.sums = new Float64Array(2 * (most - least));
  const points = scratch.sums;
  for (let raw = least; raw <= most; raw++) points[raw - least] = weight * againstRange(raw, least, most, maxScore);
  for (let index = 0, { length } = totals; index < length; index++) totals[index] += points[raws[index] - least];
}

/** False when no node is better than another. */
function againstTotal(raws: Int32Array, maxScore: number, scores: Int32Array): boolean {
  const total = raws.reduce((a, b) => a + b, 0);
  const least = raws.reduce((a, b) => Math.min(a, b), Infinity);
  raws.forEach((raw, index) => (scores[index] = maxScore * ((total - raw) / (total - least))));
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
    const half = spreadScore === 'rounded' ? 0.5 : 0;
    const addTo: Scorer['addTo'] = (nodes, totals, weight) => {
      measureCrowding(rules, nodes, true, half);
      addAgainstRange(totals, weight, maxScore);
    };

    return {
      addTo: weighs && !ignoresSome ? addTo : undefined,
      score(nodes, scores) {
        const counted = ignoresSome ? nodes.filter(counts) : nodes;
        measureCrowding(rules, counted, weighs, half);
        const { raws, least, most } = scratch;
        if (weighs) {
          for (let index = 0; index < counted.length; index++)
            scores[index] = againstRange(raws[index], least, most, maxScore);
        } else if (!againstTotal(raws.subarray(0, counted.length), maxScore, scores)) {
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
