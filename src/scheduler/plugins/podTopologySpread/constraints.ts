import type { TopologySpreadConstraint } from '../../../model/affinity';
import { labelOf } from '../../../model/labels';
import { selectsNode } from '../../../model/podSpec';
import { meetsAll, requirementsOf } from '../../../model/selectors';
import { blockingTaints } from '../../../model/taints';
import { HOSTNAME_LABEL, topologyWord, ZONE_LABEL } from '../../../model/wellKnown';
import type { Topology } from '../../cache/columns';
import type { PodSet } from '../../cache/podSets';
import type { PluginContext } from '../../plugin';
import { nodeSelectionKey } from '../nodeAffinity';
import { controllerSelectors, podsMatching, serviceSelectors, type Selector } from '../siblings';
import type { Args } from '.';

const SYSTEM_DEFAULTS: TopologySpreadConstraint[] = [
  { topologyKey: HOSTNAME_LABEL, maxSkew: 3, whenUnsatisfiable: 'ScheduleAnyway' },
  { topologyKey: ZONE_LABEL, maxSkew: 5, whenUnsatisfiable: 'ScheduleAnyway' },
];

export interface Constraint {
  maxSkew: number;
  minDomains: number;
  topology: Topology;
  /** Whether every node has the label. */
  complete: boolean;
  pods: PodSet;
  selectsSelf: boolean;
  /** The nodes that make up the domains. */
  eligible: { key: string; mask: Int32Array };
}

function ownSelector(
  { labelSelector, matchLabelKeys = [] }: TopologySpreadConstraint,
  { pod }: PluginContext,
): Selector | null {
  if (!labelSelector) return null;
  const matchLabels = Object.fromEntries(Object.entries(pod.labels).filter(([key]) => matchLabelKeys.includes(key)));
  return [...requirementsOf(labelSelector), ...requirementsOf({ matchLabels })];
}

function eligibleNodes(
  rule: TopologySpreadConstraint,
  keys: string[],
  { pod: { spec }, cache }: PluginContext,
): Constraint['eligible'] {
  const honoursAffinity = rule.nodeAffinityPolicy !== 'Ignore';
  const honoursTaints = rule.nodeTaintsPolicy === 'Honor';
  const key = `eligible ${keys} ${honoursAffinity && nodeSelectionKey(spec)} ${honoursTaints && JSON.stringify(spec.tolerations)}`;
  const mask = cache.columns.get(
    key,
    (node) =>
      keys.every((topologyKey) => labelOf(node.metadata.labels, topologyKey) !== undefined) &&
      (!honoursAffinity || selectsNode(spec, node.metadata)) &&
      (!honoursTaints || blockingTaints(node.spec?.taints, spec.tolerations).length === 0),
  );
  return { key, mask };
}

export const keepsSystemDefaults = (args: Args): boolean =>
  args.defaultingType !== 'List' && !args.defaultConstraints?.length;

/** The pod's hard or soft constraints, or else the profile's defaults. */
export function constraintsOf(
  context: PluginContext<Args>,
  kind: TopologySpreadConstraint['whenUnsatisfiable'],
): { constraints: Constraint[]; needsAllKeys: boolean } {
  const { pod, cache, args, behaviours } = context;
  const own = pod.spec.topologySpreadConstraints ?? [];
  const bySystem = own.length === 0 && behaviours.systemDefaultSpreading && keepsSystemDefaults(args);
  const needsAllKeys = !bySystem || behaviours.spreadIgnoresUnlabelledNodes;
  const rules = (own.length ? own : bySystem ? SYSTEM_DEFAULTS : (args.defaultConstraints ?? [])).filter(
    (rule) => rule.whenUnsatisfiable === kind,
  );
  const siblings =
    own.length || !rules.length ? null : [...serviceSelectors(context), ...controllerSelectors(context)].flat();
  if (siblings?.length === 0) return { constraints: [], needsAllKeys };

  const keys = needsAllKeys ? rules.map((rule) => rule.topologyKey) : [];
  const podsOf = (selector: Selector | null): PodSet =>
    podsMatching(
      context,
      selector && (selector.length > 0 || behaviours.emptySpreadSelectorCountsAll) ? [selector] : [],
    );
  const siblingPods = siblings && podsOf(siblings);
  const constraints = rules.map((rule) => {
    const selector = siblings ?? ownSelector(rule, context);
    const topology = cache.columns.topology(rule.topologyKey);
    return {
      maxSkew: rule.maxSkew,
      minDomains: rule.minDomains ?? 1,
      topology,
      complete: cache.columns.rangeOf(topology.domains).least >= 0,
      pods: siblingPods ?? podsOf(selector),
      selectsSelf: selector !== null && meetsAll(selector, pod.labels),
      eligible: eligibleNodes(rule, keys, context),
    };
  });
  return { constraints, needsAllKeys };
}

/** "on this node", or "in zone zone-a". */
export function placeInWords({ key, domains, values }: Topology, node: number): string {
  return key === HOSTNAME_LABEL ? 'on this node' : `in ${domainInWords(key, values[domains[node]])}`;
}

/** Such as "zone eu-1a", but not "zone zone-a". */
export function domainInWords(key: string, value: string): string {
  const word = topologyWord(key);
  return value.startsWith(word) ? value : `${word} ${value}`;
}
