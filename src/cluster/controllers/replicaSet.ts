import { namespaceOf } from '../../model/metadata';
import type { Volume } from '../../model/pod';
import { selects } from '../../model/selectors';
import { replicasOf, selectorOf, type ReplicaSet, type ReplicationController } from '../../model/workloads';
import type { Template } from '../../scheduler/template';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import { bareOwner, isActive, type PodRecord } from '../state/podRecord';
import { createPods, dismiss, referenceTo, type Sync } from './podFactory';
import { firstToDelete } from './scaleDown';

export type Replicator = ReplicaSet | ReplicationController;

export function disown(cluster: Cluster, pod: PodRecord): void {
  const template = cluster.templates.intern({ ...pod.template, owner: undefined });
  cluster.pods.update(pod, { template, owner: bareOwner(template.namespace) });
}

/** Lets go of pods whose labels no longer match, and adopts ownerless ones whose labels do. */
function claimPods(cluster: Cluster, { key, object }: Stored<Replicator>): PodRecord[] {
  const { pods, templates } = cluster;
  const selector = selectorOf(object);
  const verdicts = new Map<object, boolean>();
  const matches = ({ template }: PodRecord): boolean => {
    if (!verdicts.has(template)) verdicts.set(template, selects(selector, template.labels));
    return verdicts.get(template) === true;
  };
  let matching: Template | undefined;
  for (const pod of pods.ownedBy(key)) {
    if (pod.template === matching) continue;
    if (matches(pod)) matching = pod.template;
    else if (isActive(pod)) disown(cluster, pod);
  }
  for (const pod of pods
    .ownedBy(bareOwner(namespaceOf(object)))
    .filter(isActive)
    .filter(matches)) {
    pods.update(pod, { owner: key, template: templates.intern({ ...pod.template, owner: referenceTo(object) }) });
  }
  return pods.ownedBy(key).filter(isActive);
}

/** An operator's pod comes back with the claims that it had. */
function vacantVolumes({ memory: { ownVolumes = [] } }: Stored<Replicator>, active: PodRecord[]): Volume[][] {
  const isTaken = ({ persistentVolumeClaim: claim }: Volume): boolean =>
    active.some(({ template }) => template.claims.includes(claim?.claimName ?? ''));
  return ownVolumes.filter((volumes) => !volumes.every(isTaken));
}

export function syncReplicaSet(sync: Sync, stored: Stored<Replicator>): void {
  const { cluster } = sync;
  const active = stored.memory.standsFor
    ? cluster.pods.ownedBy(stored.key).filter(isActive)
    : claimPods(cluster, stored);
  const desired = replicasOf(stored.object);
  if (active.length < desired) {
    const { template } = stored.object.spec;
    const vacant = vacantVolumes(stored, active).slice(0, desired - active.length);
    for (const own of vacant) {
      const spec = { ...template.spec, volumes: [...(template.spec.volumes ?? []), ...own] };
      createPods(sync, stored, { template: { ...template, spec }, count: 1, desired });
    }
    const count = desired - active.length - vacant.length;
    if (count > 0) createPods(sync, stored, { template, count, desired });
    return;
  }
  cluster.objects.remember(stored.key, { problem: undefined });
  if (active.length === desired) return;
  const siblings = cluster.objects.ownedBy(stored.ownerKey ?? '');
  const related = siblings.flatMap(({ key }) => cluster.pods.ownedBy(key)).filter(isActive);
  for (const pod of firstToDelete(cluster, active, related, active.length - desired)) dismiss(cluster, pod);
}
