import type { DaemonSet } from '../../model/kinds/daemonSet';
import type { Node } from '../../model/kinds/node';
import { namespaceOf } from '../../model/metadata';
import type { PodSpec } from '../../model/podSpec';
import { Refusal } from '../../model/refusal';
import type { Template } from '../../scheduler/template';
import { admit } from '../admission/admit';
import { injected, withInjection } from '../admission/injection';
import type { Cluster } from '../cluster';
import { daemonSpec, eligibilityOf } from '../controllers/daemonSet';
import type { Stored } from '../state/objectStore';
import { referenceTo } from '../workloads/podControl';

function podOf(cluster: Cluster, stored: Stored<DaemonSet>, spec: PodSpec): Template[] {
  const { object } = stored;
  try {
    const { template } = admit(cluster, {
      ...object.spec.template,
      spec: withInjection(spec, injected.of(stored)),
      namespace: namespaceOf(object),
      owner: referenceTo(object),
    });
    return [template];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** As `daemonsOn`, to be asked many times while the objects stay as they are. */
export function daemonsIn(cluster: Cluster): (nodes: readonly Node[]) => Template[] {
  const sets: { stored: Stored<DaemonSet>; spec: PodSpec; pod?: Template[] }[] = cluster.objects
    .all('DaemonSet')
    .map((stored) => ({ stored, spec: daemonSpec(stored.object) }));
  return (nodes) => {
    const pods: Template[] = [];
    for (const set of sets)
      if (nodes.some((node) => eligibilityOf(set.spec, node) === 'new'))
        pods.push(...(set.pod ??= podOf(cluster, set.stored, set.spec)));
    return pods;
  };
}

/** The pods that DaemonSets would put on any of these nodes. */
export const daemonsOn = (cluster: Cluster, nodes: readonly Node[]): Template[] => daemonsIn(cluster)(nodes);

/** With the pods' own number. */
export function requestsOf(templates: readonly Template[]): Map<string, number> {
  const total = new Map([['pods', templates.length]]);
  for (const { needed } of templates)
    for (const [name, amount] of needed) total.set(name, (total.get(name) ?? 0) + amount);
  return total;
}
