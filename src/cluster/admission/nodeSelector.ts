import { formatLabels, labelOf, type Labels } from '../../model/labels';
import type { PodSpec } from '../../model/pod';
import { Refusal } from '../../model/refusal';
import { PROJECT_NODE_SELECTOR_ANNOTATION } from '../../model/wellKnown';
import type { Cluster } from '../cluster';

export function mergeNodeSelector(spec: PodSpec, added: Labels, source: string): void {
  if (Object.entries(added).some(([key, value]) => (labelOf(spec.nodeSelector, key) ?? value) !== value)) {
    throw new Refusal(`pod node label selector conflicts with ${source}`);
  }
  spec.nodeSelector = { ...spec.nodeSelector, ...added };
}

/** OpenShift adds the project's node selector, or else the cluster's default one, to every pod. */
export function applyProjectNodeSelector(
  spec: PodSpec,
  namespace: string,
  { objects, distribution }: Cluster,
): string[] {
  const own = objects.get('Namespace', '', namespace)?.metadata.annotations?.[PROJECT_NODE_SELECTOR_ANNOTATION];
  const text =
    own ??
    objects.get('Scheduler', '', 'cluster')?.spec?.defaultNodeSelector ??
    distribution.openshift?.defaultNodeSelector;
  if (!text?.trim()) return [];
  const source = own ? `The project ${namespace}’s node selector` : 'The cluster’s default node selector';
  if (!distribution.openshift) return [`${source} (${text}) applies only on OpenShift.`];
  const pairs = text.split(',').map((pair) => pair.split('=').map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2))
    throw new Refusal(`the project node selector "${text}" is not a list of key=value`);
  const added = Object.fromEntries(pairs);
  mergeNodeSelector(spec, added, 'its project node label selector');
  return [`${source} adds ${formatLabels(added)}.`];
}
