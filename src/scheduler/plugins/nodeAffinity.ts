import * as z from 'zod';
import {
  matchesNodeSelector,
  matchesTerm,
  nodeAffinity as nodeAffinitySchema,
  type NodeSelectorTerm,
} from '../../model/affinity';
import type { Node } from '../../model/kinds/node';
import { requiredTerms, selectsNode, type PodSpec } from '../../model/podSpec';
import { formatRequirement, formatSelector, meets, requirementsOf } from '../../model/selectors';
import { listInWords } from '../../model/words';
import { maskFilter, scaledToLargest, type Filter, type FilterPlugin, type Plugin, type ScorePlugin } from '../plugin';
import { CAUSES, TEXTS } from '../reasons';

const schema = z.object({ addedAffinity: nodeAffinitySchema.optional() });
type Args = z.infer<typeof schema>;

/** Tells apart all that `selectsNode` depends on. */
export function nodeSelectionKey(spec: PodSpec): string {
  return JSON.stringify([spec.nodeSelector, requiredTerms(spec)]);
}

function formatTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): string {
  return formatSelector([...matchExpressions, ...matchFields]) || 'an empty term';
}

/** The names that each term allows, up to the first term that leaves the name open. */
function namesByTerm(terms: NodeSelectorTerm[]): string[][] {
  const named = terms.map((term) => (term.matchFields ?? []).filter(({ operator }) => operator === 'In'));
  const open = named.findIndex((fields) => fields.length === 0);
  return named
    .slice(0, open < 0 ? undefined : open)
    .map(([first, ...rest]) => first.values.filter((name) => rest.every(({ values }) => values.includes(name))));
}

function unmetSelection(spec: PodSpec, node: Node): { plain: string; cause: string } {
  const missing = requirementsOf({ matchLabels: spec.nodeSelector }).filter((one) => !meets(one, node.metadata.labels));
  if (missing.length) {
    const wanted = listInWords(missing.map(formatRequirement));
    return { plain: `It lacks the label ${wanted}, which the pod's node selector wants.`, cause: `no label ${wanted}` };
  }
  const wanted = requiredTerms(spec).map(formatTerm).join(' or ');
  return { plain: `It does not match the pod's required node affinity: ${wanted}.`, cause: `no match for ${wanted}` };
}

const filter: FilterPlugin<Args> = {
  title: 'Node selector and affinity',
  obstacle: 'selector',
  wakesOn: [],
  readsNodeAffinity: true,
  prepare({ pod: { spec }, cache, args, behaviours, wording }) {
    const added = args.addedAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
    if (!added && !spec.nodeSelector && requiredTerms(spec).length === 0) return null;
    const passes = ({ metadata }: Node): boolean => matchesNodeSelector(added, metadata) && selectsNode(spec, metadata);
    const explain: Filter['explain'] = (slot) => {
      const node = cache.nodes.at(slot);
      if (matchesNodeSelector(added, node.metadata)) {
        return { reasons: [wording.nodeAffinity], unresolvable: true, ...unmetSelection(spec, node) };
      }
      return {
        reasons: [TEXTS.enforcedAffinity],
        unresolvable: true,
        plain: `The profile only allows nodes with ${added?.nodeSelectorTerms.map(formatTerm).join(' or ')}.`,
        cause: CAUSES.enforcedAffinity,
      };
    };

    const names = namesByTerm(requiredTerms(spec));
    const pinned = names.length > 0 && names.length === requiredTerms(spec).length;
    // A DaemonSet has a pinned pod for every node, which is too many for a column each.
    const filter = pinned
      ? { passes: (slot: number) => passes(cache.nodes.at(slot)), explain }
      : maskFilter(cache.columns.get(`selected ${nodeSelectionKey(spec)} ${JSON.stringify(added)}`, passes), explain);
    if (behaviours.narrowing === 'none') return filter;
    const conflicts = names.filter((allowed) => allowed.length === 0).length;
    if (behaviours.oneConflictingTermRejectsPod ? conflicts > 0 : pinned && conflicts === names.length) {
      const plain = 'Its node affinity asks for two different node names at once.';
      return { ...filter, podRejection: { reason: TEXTS.termsConflict, plain } };
    }
    return pinned ? { ...filter, nodeNames: names.flat() } : filter;
  },
};

const score: ScorePlugin<Args> = {
  id: 'NodeAffinity',
  title: 'Preferred nodes',
  description: 'Prefers nodes that match the pod’s preferred node affinity.',
  prepare({ pod, cache, args, behaviours: { maxScore, earlyRounding, preferencesReadFields } }) {
    const terms = [pod.spec.affinity?.nodeAffinity, args.addedAffinity].flatMap(
      (affinity) => affinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [],
    );
    if (terms.length === 0) return null;
    const met = (node: Node): typeof terms =>
      terms.filter(({ preference }) =>
        matchesTerm(
          preferencesReadFields ? preference : { matchExpressions: preference.matchExpressions },
          node.metadata,
        ),
      );
    const raws = cache.columns.get(`preferred ${JSON.stringify(terms)}`, (node) =>
      met(node).reduce((sum, { weight }) => sum + weight, 0),
    );
    return {
      ...scaledToLargest(cache, raws, (raw, best) => {
        if (best === 0) return 0;
        return Math.trunc(earlyRounding ? maxScore * (raw / best) : (maxScore * raw) / best);
      }),
      evidence: (slot) =>
        raws[slot]
          ? `matches ${listInWords(met(cache.nodes.at(slot)).map((term) => `${formatTerm(term.preference)} (+${term.weight})`))}`
          : 'matches no preference',
    };
  },
};

export const nodeAffinity: Plugin<Args> = { name: 'NodeAffinity', args: { schema }, filter, score };
