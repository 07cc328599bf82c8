import { namespaceOf } from '../../../model/metadata';
import type { ObjectLister } from '../../../model/objects';
import {
  storageClassOf,
  type PersistentVolume,
  type PersistentVolumeClaim,
  type StorageClass,
} from '../../../model/storage';
import type { Template } from '../../template';

/** A pod's claim with what it refers to. */
export interface Claim {
  name: string;
  object: PersistentVolumeClaim | undefined;
  volume: PersistentVolume | undefined;
  storageClass: StorageClass | undefined;
}

export function resolveClaim(objects: ObjectLister, namespace: string, name: string): Claim {
  const object = objects.get('PersistentVolumeClaim', namespace, name);
  return {
    name,
    object,
    volume: objects.get('PersistentVolume', '', object?.spec.volumeName ?? ''),
    storageClass: object && objects.get('StorageClass', '', storageClassOf(object) ?? ''),
  };
}

export function claimsOf(pod: Template, objects: ObjectLister): Claim[] {
  return [...new Set(pod.claims)].map((name) => resolveClaim(objects, pod.namespace, name));
}

export function waitsForPod({ object, storageClass }: Claim): boolean {
  return !object?.spec.volumeName && storageClass?.volumeBindingMode === 'WaitForFirstConsumer';
}

export function isReservedFor({ spec: { claimRef } }: PersistentVolume, claim: PersistentVolumeClaim): boolean {
  return claimRef?.name === claim.metadata.name && claimRef.namespace === namespaceOf(claim);
}
