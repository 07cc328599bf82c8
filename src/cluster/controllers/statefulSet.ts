import type { PersistentVolumeClaim } from '../../model/kinds/persistentVolumeClaim';
import type { StatefulSet } from '../../model/kinds/statefulSet';
import { namespaceOf } from '../../model/metadata';
import type { PodTemplateSpec } from '../../model/podSpec';
import { Refusal } from '../../model/refusal';
import { replicasOf, resolvePercent, selectorOf } from '../../model/workloads';
import { admitNewObject } from '../admission/objects';
import { store } from '../api/store';
import type { Cluster } from '../cluster';
import { refuseOverQuota } from '../quota/admission';
import { inferred, type Stored } from '../state/objectStore';
import { hasEnded, isActive, isAvailable, isPodReady, type PodRecord } from '../state/podRecord';
import { deleteClaim } from '../volumes/claimDeletion';
import { withDefaultClass } from '../volumes/defaultClass';
import { claimPods } from '../workloads/adoption';
import { applyRetentionPolicy, setClaimOwners } from '../workloads/claimRetention';
import { hashLabelOf, REVISION_HASH_LABEL, RevisionKeeper, settledTemplate } from '../workloads/controllerRevisions';
import { Ordinals, type Members } from '../workloads/ordinals';
import { creating, createPods, deleteOwnedPod, forgetFailure, revisionOf, withLabels } from '../workloads/podControl';
import type { ControllerFactory, ObjectController } from './controller';

export const POD_NAME_LABEL = 'statefulset.kubernetes.io/pod-name';
export const POD_INDEX_LABEL = 'apps.kubernetes.io/pod-index';

/** A replacement finds the claims of the pod before it. */
function createMissingClaims(cluster: Cluster, set: StatefulSet, podName: string): void {
  const namespace = namespaceOf(set);
  for (const { metadata, spec } of set.spec.volumeClaimTemplates ?? []) {
    const name = `${metadata.name}-${podName}`;
    const found = cluster.objects.get('PersistentVolumeClaim', namespace, name);
    if (found?.metadata.deletionTimestamp) throw new Refusal(`pvc ${name} is being deleted`);
    if (found) continue;
    const labels = { ...metadata.labels, ...selectorOf(set).matchLabels };
    const head = { ...metadata, namespace, name, labels, creationTimestamp: undefined };
    const claim: PersistentVolumeClaim = { kind: 'PersistentVolumeClaim', metadata: head, spec };
    admitNewObject(cluster, claim);
    refuseOverQuota(cluster, claim);
    store(cluster, withDefaultClass(cluster.objects, claim));
  }
}

function withClaims(set: StatefulSet, template: PodTemplateSpec, podName: string): PodTemplateSpec {
  const claimed = (set.spec.volumeClaimTemplates ?? []).map(({ metadata: { name } }) => ({
    name,
    persistentVolumeClaim: { claimName: `${name}-${podName}` },
  }));
  const others = (template.spec.volumes ?? []).filter(({ name }) => !claimed.some((volume) => volume.name === name));
  return claimed.length ? { ...template, spec: { ...template.spec, volumes: [...claimed, ...others] } } : template;
}

/** The claim template for which an adopted pod has no volume. The controller then tries for ever to give it one. */
export function unmountedClaim(stored: Stored<StatefulSet>, { name, template }: PodRecord): string | undefined {
  const claims = inferred.of(stored) ? [] : (stored.object.spec.volumeClaimTemplates ?? []);
  return claims.find(({ metadata }) => !template.claims.includes(`${metadata.name}-${name}`))?.metadata.name;
}

function createMember(cluster: Cluster, stored: Stored<StatefulSet>, index: number, source: PodTemplateSpec): boolean {
  const set = stored.object;
  const name = `${set.metadata.name}-${index}`;
  const labels = {
    [POD_NAME_LABEL]: name,
    [POD_INDEX_LABEL]: String(index),
    [REVISION_HASH_LABEL]: hashLabelOf(stored, source),
  };
  // Ephemeral volumes went with the pod that had this name before, even where a dump does not say whose they are.
  for (const volume of source.spec.volumes ?? [])
    if (volume.ephemeral) deleteClaim(cluster, namespaceOf(set), `${name}-${volume.name}`);
  const template = withClaims(set, withLabels(source, labels), name);
  if (!creating(cluster, stored, () => createMissingClaims(cluster, set, name), name)) return false;
  const request = { template, count: 1, desired: replicasOf(set), name, revision: revisionOf(source) };
  if (createPods(cluster, stored, request)) return true;
  // The claims of a pod that is refused follow the retention policy too.
  setClaimOwners(cluster, set, name);
  return false;
}

const isUp = (pod: PodRecord | undefined): boolean => !!pod && isAvailable(pod);

/** False when the controller has to wait. */
function fillPlaces(cluster: Cluster, stored: Stored<StatefulSet>, found: Members, ordered: boolean): boolean {
  const { members } = found;
  const { object } = stored;
  const { template, ordinals, updateStrategy: strategy } = object.spec;
  const settled = settledTemplate.of(stored) ?? template;
  const revision = revisionOf(settled);
  // Only a strategy that is left out altogether gets a partition of 0. Without one, the old pods' number stands in.
  const firstNew =
    strategy?.type === 'RollingUpdate' && !strategy.rollingUpdate
      ? members.filter((pod) => pod?.revision === revision && !pod.leaving).length
      : (strategy?.rollingUpdate?.partition ?? 0);
  let [end, succeeds] = [members.length, true];
  for (let place = found.inOrderBelow; place < end; place++) {
    const pod = members[place];
    if (place === found.inOrderBelow && pod?.node && isAvailable(pod) && !unmountedClaim(stored, pod))
      found.inOrderBelow++;
    let goesOn = true;
    if (!pod)
      goesOn = createMember(cluster, stored, (ordinals?.start ?? 0) + place, place < firstNew ? settled : template);
    else if (hasEnded(pod)) deleteOwnedPod(cluster, pod);
    else if (pod.node === null || (!pod.leaving && unmountedClaim(stored, pod)))
      goesOn =
        creating(cluster, stored, () => createMissingClaims(cluster, object, pod.name), pod.name) &&
        !unmountedClaim(stored, pod);
    if (ordered && !(goesOn && isUp(pod))) return false;
    // In parallel, pods are made in batches of 1, 2, 4 and so on, and a batch with a failure is the last.
    if (!goesOn) [end, succeeds] = [Math.min(end, 2 ** Math.ceil(Math.log2(place + 2)) - 1), false];
  }
  return succeeds;
}

/** In order, a pod that is down may go only if no lower one is down too. */
function scaleDown(cluster: Cluster, { condemned }: Members, ordered: boolean): void {
  const lowestDown = condemned.findLast((pod) => !isAvailable(pod));
  for (const pod of ordered ? condemned.slice(0, 1) : condemned)
    if (!pod.leaving && (!ordered || isAvailable(pod) || pod === lowestDown)) deleteOwnedPod(cluster, pod);
}

type Replace = (cluster: Cluster, set: StatefulSet, members: Members['members']) => void;

const updatedFirst = ({ spec }: StatefulSet, members: Members['members']): Members['members'] =>
  members.slice(spec.updateStrategy?.rollingUpdate?.partition).reverse();

const replaceNext: Replace = (cluster, set, members) => {
  const revision = revisionOf(set.spec.template);
  for (const pod of updatedFirst(set, members)) {
    if (!pod || hasEnded(pod)) return;
    if (pod.revision !== revision && !pod.leaving) return deleteOwnedPod(cluster, pod);
    if (!isAvailable(pod)) return;
  }
};

/** Every pod that is down counts, also below the partition. An outdated one that is down may always go. */
const replaceWithinLimit: Replace = (cluster, set, members) => {
  const { template, updateStrategy } = set.spec;
  const revision = revisionOf(template);
  const limit = resolvePercent(updateStrategy?.rollingUpdate?.maxUnavailable ?? 1, members.length, Math.floor);
  let spare = Math.max(1, limit) - members.filter((pod) => !isUp(pod)).length;
  for (const pod of updatedFirst(set, members))
    if (pod && isActive(pod) && pod.revision !== revision && (!isAvailable(pod) || spare-- > 0))
      deleteOwnedPod(cluster, pod);
};

function syncStatefulSet(cluster: Cluster, ordinals: Ordinals, stored: Stored<StatefulSet>): void {
  const { key, object } = stored;
  const { spec } = object;
  const revision = revisionOf(spec.template);
  const ordered = spec.podManagementPolicy !== 'Parallel';
  claimPods(cluster, stored, ({ name }) => /^(.*)-\d+$/.exec(name)?.[1] === object.metadata.name);
  const found = ordinals.membersOf(stored);
  const { members, filled, condemned } = found;
  applyRetentionPolicy(cluster, stored, condemned);
  const isComplete = filled === members.length && members.every((pod) => pod?.revision === revision && isPodReady(pod));
  if (isComplete || !settledTemplate.of(stored)) cluster.objects.setState(key, settledTemplate.entry(spec.template));

  const goesOn = fillPlaces(cluster, stored, found, ordered);
  // An ordered set stops at the first pod that is down, and is then refused nothing further on.
  let firstDown = found.inOrderBelow;
  while (isUp(members[firstDown])) firstDown++;
  if (goesOn || (ordered && members[firstDown]?.node)) forgetFailure(cluster, stored);
  if (!goesOn) return;
  scaleDown(cluster, found, ordered);
  if ((ordered && condemned.length > 0) || spec.updateStrategy?.type === 'OnDelete') return;
  const replace = cluster.release.behaviours.statefulSetMaxUnavailable ? replaceWithinLimit : replaceNext;
  replace(cluster, object, members);
}

export const statefulSetController: ControllerFactory<ObjectController<StatefulSet>> = (cluster) => {
  const revisions = new RevisionKeeper(cluster);
  const ordinals = new Ordinals(cluster.pods);
  return {
    watches: ['StatefulSet'],
    sync: (stored) => syncStatefulSet(cluster, ordinals, revisions.record(stored)),
    finalize(stored, orphan) {
      if (orphan) revisions.orphan(stored);
      else applyRetentionPolicy(cluster, stored, ordinals.membersOf(stored).condemned);
      return true;
    },
  };
};
