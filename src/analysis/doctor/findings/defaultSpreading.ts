import type { Cluster } from '../../../cluster/cluster';
import { canonical } from '../../../model/hash';
import type { Node } from '../../../model/kinds/node';
import { getOrCreate } from '../../../model/maps';
import { requiredAffinity, selectsNode, type PodSpec } from '../../../model/podSpec';
import { blockingTaints } from '../../../model/taints';
import { HOSTNAME_LABEL, ZONE_LABEL } from '../../../model/wellKnown';
import { plural } from '../../../model/words';
import { isScalable } from '../../../model/workloads';
import { keepsSystemDefaults } from '../../../scheduler/plugins/podTopologySpread/constraints';
import type { Template } from '../../../scheduler/template';
import { crowdingOf, type Crowding } from '../../pods/crowding';
import type { Change } from '../fixes/change';
import { evicting } from '../fixes/podChanges';
import { Cost, fixed, ownersAt, type FixableFinding, type Option, type ClusterState } from '../fixes/remedy';
import { lacksLabel, supplyingLabel } from '../remedies/topologySpread';
import { restarting, spreadingRules } from '../remedies/crowded';
import { nodeNames, nodesInWords } from '../../nodes/names';
import { namesOf, type PodOwner } from '../../pods/owners';
import { crowdingInWords } from './crowded';

const MOST_OWN_RULES = 3;
/** How many of the workloads are looked at for piled-up pods. */
const MOST_PILES = 100;

function spreadsByDefault(cluster: Cluster, template: Template): boolean {
  const scorer = cluster.profileFor(template)?.scorers.find(({ plugin }) => plugin.id === 'PodTopologySpread');
  return (
    cluster.release.behaviours.systemDefaultSpreading &&
    !template.spec.topologySpreadConstraints?.length &&
    !!scorer &&
    keepsSystemDefaults(scorer.args)
  );
}

/** The nodes that such a pod could use, on which the lack of a label upsets its default spreading. */
function unlabelledFor(cluster: Cluster, spec: PodSpec, key: string): Node[] {
  const usable = cluster.objects
    .list('Node')
    .filter(
      (node) => selectsNode(spec, node.metadata) && blockingTaints(node.spec?.taints, spec.tolerations).length === 0,
    );
  const bare = usable.filter((node) => lacksLabel(node, key));
  // Later releases manage without zones, as long as no node has one.
  const harmless =
    key === ZONE_LABEL && !cluster.release.behaviours.spreadIgnoresUnlabelledNodes && bare.length === usable.length;
  return usable.length < 2 || harmless ? [] : bare;
}

function affected(cluster: Cluster, owners: PodOwner[], key: string): { owners: PodOwner[]; nodes: Node[] } {
  if (!cluster.objects.list('Node').some((node) => lacksLabel(node, key))) return { owners: [], nodes: [] };
  const byRules = new Map<string, Node[]>();
  const upset = owners.filter(({ stored, pods }) => {
    const template = pods.at(-1)?.template;
    if (!template || pods.length < 2 || !stored || !isScalable(stored.object) || !spreadsByDefault(cluster, template))
      return false;
    const { spec } = template;
    const rules = canonical([spec.nodeSelector, requiredAffinity(spec), spec.tolerations]);
    return getOrCreate(byRules, rules, () => unlabelledFor(cluster, spec, key)).length > 0;
  });
  return { owners: upset, nodes: [...new Set([...byRules.values()].flat())] };
}

const surplusOf = (piles: { pile: Crowding }[]): number =>
  piles.reduce((sum, { pile }) => sum + pile.surplus.length, 0);

function caseOf({ cluster, owners: all }: ClusterState, key: string): FixableFinding[] {
  const { owners, nodes } = affected(cluster, [...all.values()], key);
  if (owners.length === 0) return [];
  const keys = owners.map((owner) => owner.key);
  const pilesIn = (state: ClusterState): { owner: PodOwner; pile: Crowding }[] =>
    ownersAt(state, keys.slice(0, MOST_PILES)).flatMap((owner) => {
      const pile = crowdingOf(state.cluster, owner, HOSTNAME_LABEL);
      return pile ? { owner, pile } : [];
    });
  const [worst] = pilesIn({ cluster, owners: all }).sort((a, b) => b.pile.surplus.length - a.pile.surplus.length);
  const ignores = cluster.release.behaviours.spreadIgnoresUnlabelledNodes;
  const effect = ignores
    ? `${cluster.distribution.title} gives such a node no points for spreading, so ${namesOf(owners)} ${owners.length === 1 ? 'is' : 'are'} placed there without it.`
    : `Pods there are not counted by that label, so spreading favours such a node for ${namesOf(owners)}.`;
  return [
    {
      finding: {
        id: `spreading ${key}`,
        kind: 'spreadingOff',
        severity: 'warning',
        title: `Default spreading is ${ignores ? 'off' : 'upset'}: the label ${key} is missing`,
        explanation: [
          `${nodesInWords(nodes)} ${nodes.length === 1 ? 'lacks' : 'lack'} it.`,
          effect,
          ...(worst ? [`${crowdingInWords(worst.owner, worst.pile)}.`] : []),
        ].join(' '),
        message: null,
        workloads: owners.map(({ row }) => row),
        nodes: nodeNames(nodes),
        pod: null,
      },
      distance: (state) => affected(state.cluster, ownersAt(state, keys), key).owners.length,
      options(state) {
        const now = affected(state.cluster, ownersAt(state, keys), key);
        if (now.nodes.length === 0) return [];
        const label = supplyingLabel(state.cluster, now.nodes, key);
        const piles = pilesIn(state);
        const moved = surplusOf(piles);
        const piled = piles.map(({ owner }) => owner);
        const labelAnd = (way: string, words: string, moves: Change[], restarts?: string[]): Option =>
          fixed({
            family: `${label.family} and ${way}`,
            cost: Cost.restore,
            restarts,
            summary: `${label.summary}, then ${words}`,
            tradeOff:
              `${label.tradeOff} ${restarts ? 'It takes as long as a rollout.' : 'Each evicted pod is down until its replacement has started.'}`.trim(),
            changes: [...(label.changes ?? []), ...moves],
            achieves: (later) => surplusOf(pilesIn(later)) < moved,
          });
        const restarts = piled.flatMap((owner) => restarting(state.cluster, owner));
        const moves = [
          ...(restarts.length === piled.length
            ? [
                labelAnd(
                  'restart',
                  `restart ${namesOf(piled)}`,
                  restarts,
                  piled.map(({ key }) => key),
                ),
              ]
            : []),
          labelAnd(
            'evict',
            `evict ${plural(moved, 'crowded pod')} of ${namesOf(piled)}, to be placed again`,
            piles.flatMap(({ owner, pile }) => evicting(state.cluster, owner, pile.surplus)),
          ),
        ];
        const stays = piles.length > 0 ? ' Pods that already run stay where they are.' : '';
        const ownRules = key === ZONE_LABEL && now.owners.length <= MOST_OWN_RULES;
        return [
          ...(piles.length > 0 ? moves : []),
          fixed({ ...label, tradeOff: (label.tradeOff + stays).trim() }),
          ...(ownRules ? spreadingRules(state.cluster, now.owners[0], HOSTNAME_LABEL).slice(0, 1) : []),
        ];
      },
    },
  ];
}

export function defaultSpreading(state: ClusterState): FixableFinding[] {
  return [ZONE_LABEL, HOSTNAME_LABEL].flatMap((key) => caseOf(state, key));
}
