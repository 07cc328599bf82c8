import { topologyWord } from '../../../model/wellKnown';
import { plural } from '../../../model/words';
import type { DomainCounts } from '../../cache/podSets';
import type { FilterPlugin, PluginContext } from '../../plugin';
import { TEXTS } from '../../reasons';
import type { Args } from '.';
import { constraintsOf, domainInWords, placeInWords, type Constraint } from './constraints';

interface Rule extends Omit<Constraint, 'pods' | 'eligible'> {
  view: DomainCounts;
  /** The domains that have an eligible node, as a list and as a flag per domain. */
  domainList: Int32Array;
  isDomain: Uint8Array;
  smallest: number;
  /** Infinity where it was not worked out. */
  largest: number;
}

const FEW_DOMAINS = 32;
const MOST_DOMAINS_LISTED = 6;

function toRule(constraint: Constraint, { cache, behaviours }: PluginContext): Rule {
  const { topology, pods, eligible } = constraint;
  const domains = cache.memo(`domains ${topology.key} ${eligible.key}`, () => {
    const isDomain = new Uint8Array(topology.values.length);
    for (const node of cache.nodes.order()) if (eligible.mask[node]) isDomain[topology.domains[node]] = 1;
    return { isDomain, domainList: Int32Array.from(isDomain.keys()).filter((domain) => isDomain[domain]) };
  });
  const view = cache.podSets.view(pods, topology, behaviours.spreadCountsIneligibleNodes ? undefined : eligible);
  const { maxSkew, minDomains, complete, selectsSelf } = constraint;
  const { isDomain, domainList } = domains;
  return {
    maxSkew,
    minDomains,
    topology,
    complete,
    selectsSelf,
    isDomain,
    domainList,
    view,
    smallest: 0,
    largest: Infinity,
  };
}

function countIn({ view, isDomain }: Rule, domain: number): number {
  return isDomain[domain] ? view.counts[domain] : 0;
}

function largestOf({ domainList, view: { counts } }: Rule): number {
  let largest = 0;
  for (let index = 0; index < domainList.length; index++) largest = Math.max(largest, counts[domainList[index]]);
  return largest;
}

function holdsIn(rule: Rule, domain: number): boolean {
  return countIn(rule, domain) + Number(rule.selectsSelf) - rule.smallest <= rule.maxSkew;
}

function holds(rule: Rule, node: number): boolean {
  const domain = rule.topology.domains[node];
  return domain >= 0 && holdsIn(rule, domain);
}

function keepHolding(rule: Rule, nodes: Int32Array, count: number): number {
  const { isDomain, view } = rule;
  const { domains, counts } = view;
  const most = rule.maxSkew + rule.smallest - Number(rule.selectsSelf);
  if (rule.complete && rule.largest <= most) return count;
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const domain = domains[nodes[index]];
    if (domain >= 0 && isDomain[domain] * counts[domain] <= most) nodes[kept++] = nodes[index];
  }
  return kept;
}

/** Over a few zones, the same few choices of zones come round again and again. Each has a bit. */
function listsByChoice(rule: Rule, { cache }: PluginContext): () => Int32Array {
  const { key, domains, values } = rule.topology;
  const lists: Int32Array[] = [];
  const listOf = (choice: number): Int32Array =>
    cache.memo(`nodes in ${key} ${choice}`, () =>
      cache.nodes.order().filter((node) => domains[node] >= 0 && (choice >> domains[node]) & 1),
    );
  return () => {
    let choice = 0;
    for (let domain = 0; domain < values.length; domain++) if (holdsIn(rule, domain)) choice |= 1 << domain;
    return (lists[choice] ??= listOf(choice));
  };
}

function skewInWords(rule: Rule, node: number): string {
  const { topology, domainList, minDomains, smallest, maxSkew } = rule;
  const here = `${plural(countIn(rule, topology.domains[node]), 'matching pod')} ${placeInWords(topology, node)}`;
  const emptiest = domainList.filter((domain) => countIn(rule, domain) === smallest);
  const there =
    domainList.length < minDomains
      ? `with fewer than ${minDomains} domains (minDomains) the emptiest counts as 0`
      : `${smallest} in ${domainInWords(topology.key, Array.from(emptiest, (domain) => topology.values[domain]).sort()[0])}`;
  return `There ${here.startsWith('1 ') ? 'is' : 'are'} ${here}, and ${there}; they may differ by at most ${maxSkew} (maxSkew).`;
}

export const filter: FilterPlugin<Args> = {
  title: 'Required spread',
  obstacle: 'spread',
  wakesOn: ['podBound', 'podGone'],
  readsNodeAffinity: true,
  prepare(context) {
    const { behaviours, wording } = context;
    const rules = constraintsOf(context, 'DoNotSchedule').constraints.map((constraint) => toRule(constraint, context));
    if (rules.length === 0 || (behaviours.spreadPassesWithoutEligibleNodes && rules[0].domainList.length === 0))
      return null;
    const isListed = rules.length === 1 && rules[0].topology.values.length <= MOST_DOMAINS_LISTED;
    return {
      refresh() {
        for (const rule of rules) {
          const { domainList, view, minDomains } = rule;
          let smallest = domainList.length < minDomains ? 0 : Infinity;
          for (let index = 0; index < domainList.length && smallest > 0; index++) {
            smallest = Math.min(smallest, view.counts[domainList[index]]);
          }
          rule.smallest = smallest;
          rule.largest = domainList.length > FEW_DOMAINS ? Infinity : largestOf(rule);
        }
      },
      passes(node) {
        for (let index = 0; index < rules.length; index++) if (!holds(rules[index], node)) return false;
        return true;
      },
      filterBatch: (nodes, count) => rules.reduce((left, rule) => keepHolding(rule, nodes, left), count),
      passing: isListed ? listsByChoice(rules[0], context) : undefined,
      rejectionKind(node) {
        const index = rules.findIndex((one) => !holds(one, node));
        return 2 * index + Number(rules[index].topology.domains[node] < 0);
      },
      explain(node) {
        const [rule] = rules.filter((one) => !holds(one, node));
        const { key, domains } = rule.topology;
        if (domains[node] < 0) {
          return {
            reasons: [wording.missingSpreadKey],
            unresolvable: behaviours.missingSpreadKeyIsUnresolvable,
            plain: `It lacks the label ${key}, over which the pod must spread.`,
            cause: `no ${key} label to spread over`,
          };
        }
        return {
          reasons: [TEXTS.spread],
          unresolvable: false,
          plain: skewInWords(rule, node),
          cause: `would make the spread by ${topologyWord(key)} too uneven`,
        };
      },
    };
  },
};
