import type { Cluster } from '../../cluster/cluster';
import type { Node } from '../../model/node';
import { selectsNode } from '../../model/pod';
import { blockingTaints } from '../../model/taints';
import { HOSTNAME_LABEL, ZONE_LABEL } from '../../model/wellKnown';
import { isScalable } from '../../model/workloads';
import type { Template } from '../../scheduler/template';
import { crowdingOf, type Crowding } from '../crowding';
import { fixed, subjectsAt, type Case, type Scene } from '../fixes/remedy';
import { lacksLabel, supplyingLabel } from '../remedies/spread';
import { replacing, spreadingRules } from '../remedies/spreading';
import { nodeNames, nodesInWords } from '../remedies/stuck';
import { namesOf, type Subject } from '../subjects';
import { crowdingInWords } from './crowds';

const MOST_OWN_RULES = 3;

function spreadsByDefault(cluster: Cluster, template: Template): boolean {
  const scorer = cluster.profileFor(template)?.scorers.find(({ plugin }) => plugin.id === 'PodTopologySpread');
  return (
    cluster.release.behaviours.systemDefaultSpreading &&
    !template.spec.topologySpreadConstraints?.length &&
    !!scorer &&
    scorer.args.defaultingType !== 'List' &&
    !scorer.args.defaultConstraints?.length
  );
}

/** The nodes that the subject could use, on which the lack of a label upsets its default spreading. */
function unlabelledFor(cluster: Cluster, { stored, pods }: Subject, key: string, lacking: Node[]): Node[] {
  const template = pods.at(-1)?.template;
  if (!template || pods.length < 2 || !stored || !isScalable(stored.object) || !spreadsByDefault(cluster, template))
    return [];
  const isUsable = (node: Node): boolean =>
    selectsNode(template.spec, node.metadata) && blockingTaints(node.spec?.taints, template.spec.tolerations).length === 0;
  const bare = lacking.filter(isUsable);
  const usable = bare.length ? cluster.objects.list('Node').filter(isUsable).length : 0;
  // Later releases manage without zones, as long as no node has one.
  const harmless = key === ZONE_LABEL && !cluster.release.behaviours.spreadIgnoresUnlabelledNodes && bare.length === usable;
  return usable < 2 || harmless ? [] : bare;
}

function affected(cluster: Cluster, subjects: Subject[], key: string): { subjects: Subject[]; nodes: Node[] } {
  const lacking = cluster.objects.list('Node').filter((node) => lacksLabel(node, key));
  const found = subjects.map((subject) => unlabelledFor(cluster, subject, key, lacking));
  return { subjects: subjects.filter((_, index) => found[index].length > 0), nodes: [...new Set(found.flat())] };
}

function caseOf({ cluster, subjects: all }: Scene, key: string): Case[] {
  const { subjects, nodes } = affected(cluster, [...all.values()], key);
  if (subjects.length === 0) return [];
  const keys = subjects.map((subject) => subject.key);
  const pilesIn = (scene: Scene): { subject: Subject; pile: Crowding }[] =>
    subjectsAt(scene, keys).flatMap((subject) => {
      const pile = crowdingOf(scene.cluster, subject, HOSTNAME_LABEL);
      return pile ? { subject, pile } : [];
    });
  const [worst] = pilesIn({ cluster, subjects: all }).sort((a, b) => b.pile.surplus.length - a.pile.surplus.length);
  const ignores = cluster.release.behaviours.spreadIgnoresUnlabelledNodes;
  const effect = ignores
    ? `${cluster.distribution.title} gives such a node no points for spreading, so ${namesOf(subjects)} ${subjects.length === 1 ? 'is' : 'are'} placed there without it.`
    : `Pods there are not counted by that label, so spreading favours such a node for ${namesOf(subjects)}.`;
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
          ...(worst ? [`${crowdingInWords(worst.subject, worst.pile)}.`] : []),
        ].join(' '),
        message: null,
        workloads: subjects.map(({ row }) => row),
        nodes: nodeNames(nodes),
        pod: null,
      },
      distance: (scene) =>
        1000 * affected(scene.cluster, subjectsAt(scene, keys), key).subjects.length +
        pilesIn(scene).reduce((sum, { pile }) => sum + pile.surplus.length, 0),
      options(scene) {
        const now = affected(scene.cluster, subjectsAt(scene, keys), key);
        if (now.nodes.length === 0)
          return pilesIn(scene).flatMap(({ subject, pile }) => replacing(scene.cluster, subject, pile));
        const ownRules = key === ZONE_LABEL && now.subjects.length <= MOST_OWN_RULES;
        return [
          fixed(supplyingLabel(scene.cluster, now.nodes, key)),
          ...(ownRules ? spreadingRules(scene.cluster, now.subjects[0], HOSTNAME_LABEL).slice(0, 1) : []),
        ];
      },
    },
  ];
}

export function defaultSpreading(scene: Scene): Case[] {
  return [ZONE_LABEL, HOSTNAME_LABEL].flatMap((key) => caseOf(scene, key));
}
