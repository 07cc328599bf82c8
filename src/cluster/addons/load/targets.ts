import { boundsOf, type HorizontalPodAutoscaler } from '../../../model/kinds/horizontalPodAutoscaler';
import { getOrCreate } from '../../../model/maps';
import { namespaceOf } from '../../../model/metadata';
import { objectKey } from '../../../model/objects';
import { isScalable, type Scalable } from '../../../model/workloads';
import type { Cluster } from '../../cluster';
import type { Stored } from '../../state/objectStore';

export type StoredHpa = Stored<HorizontalPodAutoscaler>;

export function targetKeyOf(hpa: HorizontalPodAutoscaler): string {
  const { kind, name } = hpa.spec.scaleTargetRef;
  return objectKey(kind, namespaceOf(hpa), name);
}

export function scaleTargetOf({ objects }: Cluster, hpa: HorizontalPodAutoscaler): Stored<Scalable> | undefined {
  const stored = objects.at(targetKeyOf(hpa));
  return stored && isScalable(stored.object) ? (stored as Stored<Scalable>) : undefined;
}

const groupings = new WeakMap<readonly StoredHpa[], Map<string, StoredHpa[]>>();

/** By the key of their target, oldest first. */
export function hpasByTarget({ objects }: Cluster): Map<string, StoredHpa[]> {
  const all = objects.all('HorizontalPodAutoscaler');
  return getOrCreate(groupings, all, () => {
    const groups = new Map<string, StoredHpa[]>();
    for (const one of all) getOrCreate(groups, targetKeyOf(one.object), () => []).push(one);
    return groups;
  });
}

/** With several on one workload, the real controller decides nothing by metrics. */
export function soleHpaOf(cluster: Cluster, workload: string): StoredHpa | undefined {
  const all = hpasByTarget(cluster).get(workload);
  return all?.length === 1 ? all[0] : undefined;
}

export const isAmbiguous = (cluster: Cluster, hpa: HorizontalPodAutoscaler): boolean =>
  !soleHpaOf(cluster, targetKeyOf(hpa));

/** A workload at zero switches its HPA off. */
export function withinBounds(hpa: HorizontalPodAutoscaler, replicas: number): number {
  const { min, max } = boundsOf(hpa);
  return replicas && Math.min(max, Math.max(min, replicas));
}
