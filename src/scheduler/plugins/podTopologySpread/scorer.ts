import { HOSTNAME_LABEL } from '../../../model/wellKnown';
import { plural } from '../../../model/words';
import { countAt, type DomainCounts } from '../../cache/podSets';
import { constantScorer, type Context, type ScorePlugin } from '../../plugin';
import { constraintsOf, placeInWords, type Constraint } from './constraints';

const IGNORED = -1;

interface Rule extends Constraint {
  view: DomainCounts;
  /** Every node is its own domain, whatever its label says. */
  perNode: boolean;
  /** What one matching pod costs in this decision. */
  cost: number;
}

function toRule(constraint: Constraint, { cache, behaviours }: Context): Rule {
  const { pods, topology, eligible } = constraint;
  const perNode = topology.key === HOSTNAME_LABEL && behaviours.spreadScore !== 'shareOfTotal';
  const view = perNode
    ? cache.podSets.view(
        pods,
        cache.columns.topology('node name', (node) => node.metadata.name),
      )
    : cache.podSets.view(pods, topology, eligible);
  return { ...constraint, view, perNode, cost: 1 };
}

/** Among the nodes that are not ignored. Those without the label make one more. */
function domainCount({ topology: { domains, values } }: Rule, nodes: Int32Array, raws: Int32Array): number {
  const seen = new Uint8Array(values.length + 1);
  let count = 0;
  for (let index = 0; index < nodes.length; index++) {
    const domain = domains[nodes[index]] + 1;
    if (raws[index] === IGNORED || seen[domain]) continue;
    seen[domain] = 1;
    count++;
  }
  return count;
}

function lacksKey(rules: Rule[], node: number): boolean {
  for (let index = 0; index < rules.length; index++) if (rules[index].topology.domains[node] < 0) return true;
  return false;
}

function crowding(rules: Rule[], node: number, withSkew: boolean): number {
  let sum = 0;
  for (let index = 0; index < rules.length; index++) {
    const { topology, view, cost, maxSkew } = rules[index];
    if (topology.domains[node] >= 0) sum += countAt(view, node) * cost + (withSkew ? maxSkew - 1 : 0);
  }
  return sum;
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
    const round = spreadScore === 'rounded' ? Math.round : Math.trunc;

    return {
      score(nodes, scores) {
        let counted = 0;
        for (let index = 0; index < nodes.length; index++) {
          scores[index] = needsAllKeys && lacksKey(rules, nodes[index]) ? IGNORED : 0;
          if (scores[index] === 0) counted++;
        }
        if (weighs)
          for (const rule of rules)
            rule.cost = Math.log((rule.perNode ? counted : domainCount(rule, nodes, scores)) + 2);

        let [least, most, total] = [Infinity, 0, 0];
        for (let index = 0; index < nodes.length; index++) {
          if (scores[index] === IGNORED) continue;
          const raw = (scores[index] = round(crowding(rules, nodes[index], weighs)));
          least = Math.min(least, raw);
          most = Math.max(most, raw);
          total += raw;
        }

        for (let index = 0; index < nodes.length; index++) {
          const raw = scores[index];
          if (!weighs && total === least) scores[index] = maxScore;
          else if (raw === IGNORED) scores[index] = 0;
          else if (!weighs) scores[index] = Math.trunc(maxScore * ((total - raw) / (total - least)));
          else scores[index] = most === 0 ? maxScore : Math.trunc((maxScore * (most + least - raw)) / most);
        }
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
