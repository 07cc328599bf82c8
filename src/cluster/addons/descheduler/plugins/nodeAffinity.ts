import { matchesTerm } from '../../../../model/affinity';
import type { Node } from '../../../../model/kinds/node';
import { requiredAffinity, selectsNode } from '../../../../model/podSpec';
import type { PodRecord } from '../../../state/podRecord';
import { evictableOn, type Plugin } from '../plugin';

function unmetRequirement({ template: { spec } }: PodRecord, node: Node): string | false {
  const required = requiredAffinity(spec);
  return !!required && !selectsNode(spec, node.metadata) && 'Its node no longer matches its required node affinity.';
}

function unmetPreference({ template: { spec } }: PodRecord, node: Node, nodes: readonly Node[]): string | false {
  const terms = spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution;
  const weightOf = ({ metadata }: Node): number =>
    terms?.reduce((sum, { weight, preference }) => sum + weight * Number(matchesTerm(preference, metadata)), 0) ?? 0;
  const better = terms && nodes.find((other) => weightOf(other) > weightOf(node));
  return !!better && `It prefers ${better.metadata.name}.`;
}

export const removePodsViolatingNodeAffinity: Plugin = (context) => {
  const { args, nodes } = context;
  for (const type of args.nodeAffinityType ?? []) {
    const unmet = type.startsWith('required') ? unmetRequirement : unmetPreference;
    for (const node of nodes) {
      for (const pod of evictableOn(context, node)) {
        const reason = unmet(pod, node, nodes);
        if (reason && nodes.some((other) => context.fits(pod, other))) context.evict(pod, reason);
      }
    }
  }
};
