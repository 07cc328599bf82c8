import { draw, Purpose } from '../../model/hash';
import type { PersistentVolume } from '../../model/kinds/persistentVolume';
import type { PersistentVolumeClaim } from '../../model/kinds/persistentVolumeClaim';
import { namespaceOf } from '../../model/metadata';
import { objectKey } from '../../model/objects';
import { provisioningFault } from '../../model/provisioners';
import { SELECTED_NODE_ANNOTATION } from '../../model/wellKnown';
import { isReservedFor, resolveClaim, waitsForPod } from '../../scheduler/plugins/volumes/claims';
import {
  candidateVolumes,
  isReleased,
  mismatchOf,
  provisionsOn,
  servesAsReserved,
} from '../../scheduler/plugins/volumes/matching';
import { store } from '../api/store';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import { StateKey } from '../state/stateKey';
import { deleteClaim, deletedClaim, hasLostItsPod } from '../volumes/claimDeletion';
import { withDefaultClass } from '../volumes/defaultClass';
import { provision } from '../volumes/provisioning';
import type { ControllerFactory, ObjectController } from './controller';

type StoredClaim = Stored<PersistentVolumeClaim>;

/** On a claim whose volume is being deleted. It tells a volume that has gone from one that a dump leaves out. */
export const volumeDeleted = new StateKey<true>();
const lastWarning = new StateKey<string>();
const MISBOUND = 'Two claims are bound to the same volume, this one is bound incorrectly';

function bind(cluster: Cluster, { object: claim, ordinal }: StoredClaim, volume: PersistentVolume): void {
  const status = { phase: 'Bound' };
  const uid = `00000000-0000-4000-8000-${String(ordinal).padStart(12, '0')}`;
  const claimRef = { namespace: namespaceOf(claim), name: claim.metadata.name, uid };
  store(cluster, { ...volume, spec: { ...volume.spec, claimRef }, status }, deletedClaim.entry(undefined));
  store(
    cluster,
    { ...claim, spec: { ...claim.spec, volumeName: volume.metadata.name }, status },
    volumeDeleted.entry(undefined),
  );
}

function leave(cluster: Cluster, stored: StoredClaim, phase: string, reason: string, message: string): void {
  if (stored.object.status?.phase === phase && lastWarning.of(stored) === message) return;
  store(cluster, { ...stored.object, status: { phase } }, lastWarning.entry(message));
  cluster.record({ reason, regarding: stored.key, message, warning: true });
}

function syncNamingClaim(cluster: Cluster, stored: StoredClaim, volumeName: string): void {
  const { object: claim } = stored;
  const volume = cluster.objects.get('PersistentVolume', '', volumeName);
  const phase = claim.status?.phase ?? 'Pending';
  if (!volume) {
    if (volumeDeleted.of(stored))
      leave(
        cluster,
        stored,
        'Lost',
        'ClaimLost',
        'Bound claim has lost its PersistentVolume. Data on the volume is lost!',
      );
    return;
  }
  const { claimRef } = volume.spec;
  const isOwn = isReservedFor(volume, claim) && !isReleased(volume);
  if (phase === 'Bound' && isOwn && volume.status?.phase === 'Bound') return;
  if (claimRef && !isOwn) {
    if (phase === 'Pending')
      leave(cluster, stored, phase, 'FailedBinding', `volume "${volumeName}" already bound to a different claim.`);
    else if (claimRef.namespace && !isReservedFor(volume, claim))
      leave(cluster, stored, 'Lost', 'ClaimMisbound', MISBOUND);
    return;
  }
  const mismatch = phase === 'Pending' && !claimRef && mismatchOf(volume, claim);
  if (!mismatch) return bind(cluster, stored, volume);
  leave(cluster, stored, phase, 'VolumeMismatch', `Cannot bind to requested volume "${volumeName}": ${mismatch}`);
}

function syncOpenClaim(cluster: Cluster, stored: StoredClaim): void {
  const { objects, release } = cluster;
  const { object: claim } = stored;
  const resolved = resolveClaim(objects, namespaceOf(claim), claim.metadata.name);
  const waits = release.behaviours.bindsVolumes && waitsForPod(resolved);
  const reserved = objects.volumesNaming(claim.metadata.name).find((volume) => servesAsReserved(volume, claim));
  const volume = reserved ?? (waits ? undefined : candidateVolumes(claim, objects).at(0));
  if (volume) return bind(cluster, stored, volume);

  const { storageClass } = resolved;
  const selected = objects.get('Node', '', claim.metadata.annotations?.[SELECTED_NODE_ANNOTATION] ?? '');
  const nodes = (selected ? [selected] : waits ? [] : objects.all('Node').map(({ object }) => object)).filter((node) =>
    provisionsOn(storageClass, node),
  );
  if (!storageClass || nodes.length === 0 || provisioningFault(storageClass, claim)) return;
  const node = nodes[draw(cluster.seed, Purpose.volumeZone, stored.ordinal, 0) % nodes.length];
  bind(cluster, stored, provision(cluster, stored, storageClass, node));
}

function syncClaim(cluster: Cluster, given: StoredClaim): void {
  const { metadata, spec, status } = given.object;
  if (metadata.deletionTimestamp || hasLostItsPod(cluster, given)) {
    deleteClaim(cluster, namespaceOf(given.object), metadata.name);
    if (!spec.volumeName || !cluster.objects.at(given.key) || !metadata.deletionTimestamp) return;
  }
  // One that names its volume gets the default class only as it is created.
  const isNew = !status?.phase && !metadata.creationTimestamp;
  const object = !spec.volumeName || isNew ? withDefaultClass(cluster.objects, given.object) : given.object;
  const stored = object === given.object ? given : store(cluster, object);
  if (spec.volumeName) syncNamingClaim(cluster, stored, spec.volumeName);
  else syncOpenClaim(cluster, stored);
}

/** Binds claims, provisions their volumes, and holds back a deleted claim while a pod uses it. */
export const persistentVolumeClaimController: ControllerFactory<ObjectController<PersistentVolumeClaim>> = (
  cluster,
  enqueue,
) => {
  cluster.pods.listen((before, after) => {
    const { claims, namespace } = (after ?? before)?.template ?? {};
    for (const claim of claims ?? []) enqueue(objectKey('PersistentVolumeClaim', namespace ?? '', claim));
  });
  return {
    watches: ['PersistentVolumeClaim'],
    sync: (stored) => syncClaim(cluster, stored),
    finalize({ object }) {
      deleteClaim(cluster, namespaceOf(object), object.metadata.name);
      return false;
    },
  };
};
