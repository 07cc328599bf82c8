import type { PodAffinityTerm } from '../../model/affinity';
import { canonical } from '../../model/hash';
import { Groups } from '../../model/maps';
import type { ObjectLister } from '../../model/objects';
import { requirementsOf, selects } from '../../model/selectors';
import { NAMESPACE_NAME_LABEL } from '../../model/wellKnown';
import type { Behaviours } from '../releases/release';
import type { Template } from '../template';
import { inNamespace, labelTags, selectorTags, tagged, type PodQuery } from './podSets';

/** An inter-pod term with its default namespace filled in. */
export interface Term extends PodAffinityTerm {
  kind: 'affinity' | 'antiAffinity' | 'preferred';
  /** Negative for preferred anti-affinity; 0 for required terms. */
  weight: number;
}

function termsOf({ spec: { affinity }, namespace }: Template): Term[] {
  if (!affinity?.podAffinity && !affinity?.podAntiAffinity) return [];
  const complete = (term: PodAffinityTerm, kind: Term['kind'], weight = 0): Term => ({
    ...term,
    namespaces: term.namespaces?.length || term.namespaceSelector ? term.namespaces : [namespace],
    kind,
    weight,
  });
  const sides = [
    [affinity?.podAffinity, 'affinity', 1],
    [affinity?.podAntiAffinity, 'antiAffinity', -1],
  ] as const;
  return sides.flatMap(([side, kind, sign]) => [
    ...(side?.requiredDuringSchedulingIgnoredDuringExecution ?? []).map((term) => complete(term, kind)),
    ...(side?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map(({ podAffinityTerm, weight }) =>
      complete(podAffinityTerm, 'preferred', sign * weight),
    ),
  ]);
}

export function incomingTerms(template: Template, behaviours: Behaviours): Term[] {
  const coversAll = (term: Term): boolean =>
    behaviours.negativeNamespaceSelectorMatchesAll && selects(term.namespaceSelector, {});
  return termsOf(template).map((term) => (coversAll(term) ? { ...term, namespaceSelector: {} } : term));
}

export function termSelects(term: Term, { namespace, labels }: Template, objects: ObjectLister): boolean {
  if (!selects(term.labelSelector, labels)) return false;
  if (term.namespaces?.includes(namespace)) return true;
  const namespaceLabels = objects.get('Namespace', '', namespace)?.metadata.labels;
  return selects(term.namespaceSelector, { ...namespaceLabels, [NAMESPACE_NAME_LABEL]: namespace });
}

function tagsOf({ labelSelector }: Term): string[] {
  return labelSelector ? selectorTags(requirementsOf(labelSelector)) : [];
}

/** The pods that all of the terms select. */
export function selectedBy(terms: Term[], objects: ObjectLister): PodQuery {
  const [{ namespaces = [], namespaceSelector }] = terms;
  const tags = tagsOf(terms[0]);
  return {
    key: canonical(terms.map((term) => [term.labelSelector, term.namespaces, term.namespaceSelector])),
    tags: namespaceSelector ? tags : namespaces.flatMap((namespace) => inNamespace(namespace, tags)),
    matches: (template) => terms.every((term) => termSelects(term, template, objects)),
    countsTerminating: true,
  };
}

export interface HeldTerm {
  term: Term;
  holders: PodQuery;
}

/** The distinct terms of pods that have been placed, which bear on the pods that come later. */
export class HeldTerms {
  /** The labels that their selectors name. */
  readonly labelKeys = new Set<string>();
  private readonly known = new Set<string>();
  private readonly byTag = new Groups<string, HeldTerm>();

  constructor(private readonly behaviours: Behaviours) {}

  get size(): number {
    return this.known.size;
  }

  /** Gives the tags by which the template's pods are found as holders. */
  register(template: Template): string[] {
    const terms = termsOf(template);
    const lastKey = terms.findLast(({ kind }) => kind === 'antiAffinity')?.topologyKey ?? '';
    const texts = terms.map((term) => canonical(term));
    return terms.map((own, index) => {
      const borrowsKey = this.behaviours.symmetryUsesLastTopologyKey && own.kind === 'antiAffinity';
      const term = borrowsKey ? { ...own, topologyKey: lastKey } : own;
      // A pod that repeats a preferred term gives its weight twice.
      const repeats = texts.slice(0, index).filter((text) => text === texts[index]).length;
      const key = `holds ${repeats} ${canonical(term)}`;
      if (!this.known.has(key)) {
        this.known.add(key);
        const held = { term, holders: { key, tags: [key], matches: () => true, countsTerminating: true } };
        for (const tag of tagsOf(term)) this.byTag.add(tag, held);
        for (const { key } of requirementsOf(term.labelSelector ?? {})) this.labelKeys.add(key);
      }
      return key;
    });
  }

  selecting(template: Template, objects: ObjectLister): HeldTerm[] {
    return [...tagged(this.byTag, labelTags(template.labels))].filter(({ term }) =>
      termSelects(term, template, objects),
    );
  }
}
