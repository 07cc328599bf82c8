import type { Cluster } from '../cluster/cluster';
import { isActive, type PodRecord } from '../cluster/state/podRecord';
import { addCount, getOrCreate } from '../model/maps';
import { objectKey } from '../model/objects';
import type { Template } from '../scheduler/template';

/** The key of the row that a pod belongs to: its outermost controller's. */
export function workloadKeyOf({ objects }: Cluster, { owner, template }: PodRecord): string {
  // A static pod's owner is its node.
  if (template.owner?.kind === 'Node') return objectKey('Pod', template.namespace, 'static pods');
  const stored = objects.at(owner);
  return stored ? objects.rootOf(stored).key : owner;
}

/** By workload, then by node. */
export type Census = Map<string, Map<string, number>>;

export function podsByWorkload(cluster: Cluster): Map<string, PodRecord[]> {
  const keys = new Map<Template, string>();
  const rows = new Map<string, PodRecord[]>();
  for (const pod of cluster.pods.all()) {
    const key = getOrCreate(keys, pod.template, () => workloadKeyOf(cluster, pod));
    getOrCreate(rows, key, () => []).push(pod);
  }
  return rows;
}

export function takeCensus(rows: Map<string, PodRecord[]>): Census {
  const census: Census = new Map();
  for (const [key, pods] of rows) {
    const counts = getOrCreate(census, key, () => new Map());
    for (const pod of pods) if (pod.node && isActive(pod)) addCount(counts, pod.node, 1);
  }
  return census;
}
