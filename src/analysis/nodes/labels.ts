import { distance } from 'fastest-levenshtein';
import { matchesNodeSelector, type NodeSelector } from '../../model/affinity';
import type { Node } from '../../model/kinds/node';
import { labelOf, type Labels } from '../../model/labels';
import { requiredAffinity, requiredTerms, type PodSpec } from '../../model/podSpec';
import { meets, requirementsOf, type Requirement } from '../../model/selectors';
import { compareText } from '../../model/words';
import { isTypo } from './typos';

const CONTROL_PLANE = /^node-role\.kubernetes\.io\/(control-plane|master)$/;
const PLATFORM = /kubernetes\.io\/(os|arch)$/;

export const isControlPlaneKey = (key: string): boolean => CONTROL_PLANE.test(key);
/** An image built for one platform does not run on another. */
export const isPlatformKey = (key: string): boolean => PLATFORM.test(key);

export function isControlPlane({ metadata, spec }: Node): boolean {
  return [...Object.keys(metadata.labels ?? {}), ...(spec?.taints ?? []).map(({ key }) => key)].some(isControlPlaneKey);
}

/** The labels that a pod requires its node to have. */
export function selectedKeys(spec: PodSpec): string[] {
  const expressions = requiredTerms(spec).flatMap((term) => term.matchExpressions ?? []);
  const wanted = expressions.filter(({ operator }) => operator === 'In' || operator === 'Exists');
  return [...Object.keys(spec.nodeSelector ?? {}), ...wanted.map(({ key }) => key)];
}

/** The node that a pod asks for by name, as a DaemonSet's pods do. */
export function pinnedNode(spec: PodSpec): string | undefined {
  const [first, ...others] = requiredTerms(spec).map(
    ({ matchFields }) => matchFields?.find((one) => one.operator === 'In')?.values[0],
  );
  return others.every((name) => name === first) ? first : undefined;
}

/** What the node lacks for the term that it comes closest to. */
export function unmetIn(selector: NodeSelector | undefined, { metadata }: Node): Requirement[] {
  if (!selector || matchesNodeSelector(selector, metadata)) return [];
  return selector.nodeSelectorTerms
    .map(({ matchExpressions = [] }) => matchExpressions.filter((one) => !meets(one, metadata.labels)))
    .reduce((best, unmet) => (unmet.length < best.length ? unmet : best));
}

export function unmetOn(node: Node, spec: PodSpec): Requirement[] {
  const selected = requirementsOf({ matchLabels: spec.nodeSelector });
  return [...selected.filter((one) => !meets(one, node.metadata.labels)), ...unmetIn(requiredAffinity(spec), node)];
}

/** The labels to set and to remove so that the requirements hold. */
export function relabelling(requirements: readonly Requirement[]): { set: Labels; remove: string[] } {
  const set: Labels = {};
  const remove: string[] = [];
  for (const { key, operator, values = [] } of requirements) {
    if (operator === 'NotIn' || operator === 'DoesNotExist') remove.push(key);
    else if (operator === 'In') set[key] = values[0];
    else if (operator === 'Exists') set[key] = labelOf(set, key) ?? 'true';
    else set[key] = String(BigInt(values[0]) + (operator === 'Gt' ? 1n : -1n));
  }
  return { set, remove };
}

export interface NearLabel {
  key: string;
  value: string;
  /** It differs only by a slip of typing. */
  likely: boolean;
}

const lastPart = (key: string): string => key.slice(key.lastIndexOf('/') + 1);

/** Slips of the hand, where another prefix to the same name counts as one. */
function slips(wanted: string, found: string): number {
  if (wanted === found) return 0;
  return lastPart(wanted) === lastPart(found) ? 1 : Math.max(1, distance(wanted.toLowerCase(), found.toLowerCase()));
}

const isSameKey = (wanted: string, found: string): boolean =>
  isTypo(wanted, found) || lastPart(wanted) === lastPart(found);

/** The label on some node that comes closest to one that is asked for. Without values, only keys are compared. */
export function nearestLabel(nodes: readonly Node[], { key, values = [] }: Requirement): NearLabel | undefined {
  const labels = new Map<string, Set<string>>();
  for (const { metadata } of nodes)
    for (const [name, value] of Object.entries(metadata.labels ?? {}))
      labels.set(name, (labels.get(name) ?? new Set<string>()).add(value));
  const near = [...labels]
    .filter(([name]) => (labels.has(key) ? name === key : isSameKey(key, name)))
    .flatMap(([name, found]) =>
      [...found].flatMap((value) =>
        (values.length ? values : [value]).map((wanted) => ({
          key: name,
          value,
          likely: isTypo(wanted, value),
          gap: slips(key, name) + slips(wanted, value),
        })),
      ),
    );
  return near.sort(
    (a, b) =>
      Number(b.likely) - Number(a.likely) || a.gap - b.gap || compareText(`${a.key}=${a.value}`, `${b.key}=${b.value}`),
  )[0];
}

/** What the pod asks of a node's labels and no node has at all. */
export function unmetEverywhere(nodes: readonly Node[], spec: PodSpec): Requirement[] {
  const terms = requiredAffinity(spec)?.nodeSelectorTerms ?? [];
  return [
    ...requirementsOf({ matchLabels: spec.nodeSelector }),
    ...terms.flatMap((term) => term.matchExpressions ?? []),
  ]
    .filter(({ operator }) => operator === 'In' || operator === 'Exists')
    .filter((requirement) => !nodes.some(({ metadata }) => meets(requirement, metadata.labels)));
}
