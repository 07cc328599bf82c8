import type { NodeSelectorTerm } from './affinity';
import { requiredTerms, type PodSpec } from './podSpec';

// A DaemonSet ties each of its pods to a node by a required node affinity for that node's name.

/** Stands where the name goes, in what a DaemonSet's pods have in common. */
export const ANY_NODE = '';

export const targetNodeName = (spec: PodSpec): string | undefined =>
  requiredTerms(spec)[0]?.matchFields?.[0]?.values[0];

/** Whether `pinnedTo` its `targetNodeName` gives the same spec. */
export function isOnlyPinned(spec: PodSpec): boolean {
  const terms = requiredTerms(spec);
  if (terms.length !== 1 || terms[0].matchExpressions || terms[0].matchFields?.length !== 1) return false;
  const [{ key, operator, values }] = terms[0].matchFields;
  return key === 'metadata.name' && operator === 'In' && values.length === 1;
}

export function pinnedTo(spec: PodSpec, node: string): PodSpec {
  const nodeSelectorTerms: NodeSelectorTerm[] = [
    { matchFields: [{ key: 'metadata.name', operator: 'In', values: [node] }] },
  ];
  const nodeAffinity = {
    ...spec.affinity?.nodeAffinity,
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms },
  };
  return { ...spec, affinity: { ...spec.affinity, nodeAffinity } };
}
