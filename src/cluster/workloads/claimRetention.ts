import type { StatefulSet } from '../../model/kinds/statefulSet';
import { controllerOf, namespaceOf, type OwnerReference } from '../../model/metadata';
import { store } from '../api/store';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import type { PodRecord } from '../state/podRecord';
import { referenceToPod } from '../volumes/claimDeletion';
import { referenceTo } from './podControl';

const same = (a?: OwnerReference, b?: OwnerReference): boolean => a?.kind === b?.kind && a?.name === b?.name;

/** A claim that is to be deleted with its pod, or with the set, is given to that as its owner. */
export function setClaimOwners(cluster: Cluster, set: StatefulSet, podName: string, isCondemned = false): void {
  const { whenDeleted, whenScaled } = set.spec.persistentVolumeClaimRetentionPolicy ?? {};
  const [toSet, toPod] = [referenceTo(set), referenceToPod(podName)];
  const owner = isCondemned && whenScaled === 'Delete' ? toPod : whenDeleted === 'Delete' ? toSet : undefined;
  for (const { metadata } of set.spec.volumeClaimTemplates ?? []) {
    const claim = cluster.objects.get('PersistentVolumeClaim', namespaceOf(set), `${metadata.name}-${podName}`);
    const present = claim && controllerOf(claim);
    if (claim && !same(present, owner) && (!present || same(present, toSet) || same(present, toPod)))
      store(cluster, { ...claim, metadata: { ...claim.metadata, ownerReferences: owner && [owner] } });
  }
}

export function applyRetentionPolicy(cluster: Cluster, stored: Stored<StatefulSet>, condemned: PodRecord[]): void {
  const { objects, pods } = cluster;
  const { key, object: set } = stored;
  const { whenDeleted, whenScaled } = set.spec.persistentVolumeClaimRetentionPolicy ?? {};
  const keepsAll = whenDeleted !== 'Delete' && whenScaled !== 'Delete';
  if (keepsAll && condemned.length === 0 && objects.ownedBy(key).length === 0) return;
  const going = new Set(condemned);
  for (const pod of pods.ownedBy(key)) setClaimOwners(cluster, set, pod.name, going.has(pod));
}
