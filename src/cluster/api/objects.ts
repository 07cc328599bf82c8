import { templateIdentity, withDefaults } from '../../model/defaults';
import { isSame } from '../../model/equality';
import { hasTrait, KINDS } from '../../model/kinds';
import { fieldOf, mapValues } from '../../model/mappings';
import { keyOf, type ApiKind, type ApiObject } from '../../model/objects';
import { lacks } from '../../model/pasted';
import { Refusal } from '../../model/refusal';
import { isWorkload, selectorOf } from '../../model/workloads';
import { withAlphaTaints } from '../admission/alphaAnnotations';
import { admitDevices } from '../admission/devices';
import { admitMaxUnavailable } from '../admission/maxUnavailable';
import { admitObjectUpdate } from '../admission/objects';
import type { Cluster } from '../cluster';
import { deletePod, releasePod } from '../pods/lifecycle';
import { refuseOverQuota } from '../quota/admission';
import { followProfile } from '../scheduling/profileChoice';
import type { Stored, StoredObject } from '../state/objectStore';
import { revisionHistory } from '../workloads/controllerRevisions';
import { counterOf } from '../workloads/podControl';
import { noteApplied, takeOutline } from './applied';
import { followMastersSchedulable } from './controlPlaneNodes';
import { bindPod, putPod } from './pods';
import { store, timestampOf } from './store';
import { validateUpdate } from './validation';

export type PutResult = 'created' | 'configured' | 'unchanged';

/** An update has no say in these, unless it brings them, as one from a dump does. */
function withServerFields(object: StoredObject, old: StoredObject): StoredObject {
  const { namespace, creationTimestamp, deletionTimestamp } = old.metadata;
  const status = fieldOf(object, 'status') ?? fieldOf(old, 'status');
  const metadata = {
    ...object.metadata,
    namespace,
    creationTimestamp: object.metadata.creationTimestamp ?? creationTimestamp,
    deletionTimestamp,
  };
  return {
    ...object,
    metadata: mapValues(metadata, (value) => value),
    ...(status !== undefined && { status }),
  } as StoredObject;
}

/** A revision's hash comes from its template as written, so an equal template takes on the known one's spelling. */
function withKnownTemplate(object: StoredObject, stored: Stored): StoredObject {
  if (!isWorkload(object) || !isWorkload(stored.object)) return object;
  const identity = templateIdentity(object.spec.template);
  const known = [stored.object.spec, ...(revisionHistory.of(stored) ?? [])].find(
    ({ template }) => templateIdentity(template) === identity,
  );
  return known ? ({ ...object, spec: { ...object.spec, template: known.template } } as StoredObject) : object;
}

/** With the part of its status that the rules for an update ask for. */
function asServed(cluster: Cluster, stored: Stored): StoredObject {
  const { object } = stored;
  const hasStarted = hasTrait(object, 'runsToCompletion') && cluster.counters.get(counterOf(stored));
  return hasStarted ? { ...object, status: { startTime: timestampOf(stored.createdAt), ...object.status } } : object;
}

function isUnchanged(old: StoredObject, object: StoredObject): boolean {
  if (
    isWorkload(old) &&
    isWorkload(object) &&
    templateIdentity(old.spec.template) !== templateIdentity(object.spec.template)
  )
    return false;
  // Only the parts that differ as they are written need their defaults: a node's status is long.
  const differing = Object.keys({ ...old, ...object }).filter(
    (key) => key !== 'apiVersion' && JSON.stringify(fieldOf(old, key)) !== JSON.stringify(fieldOf(object, key)),
  );
  if (differing.length === 0) return true;
  if (!isSame(old.metadata.labels, object.metadata.labels, 'labels')) return false;
  const [before, after] = [old, object].map((one) =>
    withDefaults(differing.includes('status') ? one : ({ ...one, status: undefined } as StoredObject)),
  );
  return differing.every((key) => isSame(fieldOf(before, key), fieldOf(after, key), key));
}

/** The selector of such a workload is made up, so the API server's refusal to change it would mislead. */
function refuseOverUnlabelled(old: StoredObject, object: StoredObject): void {
  if (!isWorkload(old) || !isWorkload(object) || !lacks(old.spec.template.metadata, 'labels')) return;
  if (isSame(selectorOf(old), selectorOf(object))) return;
  throw new Refusal(
    `${old.metadata.name} was rebuilt from pastes that do not show its pods' labels, so there is no telling what this would change; add the output of "kubectl get pods -A -o yaml"`,
  );
}

function putObject(cluster: Cluster, given: StoredObject): PutResult {
  const stored = cluster.objects.at(keyOf(given));
  const old = stored?.object;
  const finalizers = fieldOf(given.metadata, 'finalizers');
  let object = given.kind === 'Node' ? withAlphaTaints(given, cluster.release) : admitDevices(cluster, given, old);
  if (object.kind === 'StatefulSet') object = admitMaxUnavailable(cluster, object);
  if (finalizers) object = { ...object, metadata: { ...object.metadata, finalizers: undefined } } as StoredObject;
  if (stored) {
    object = withKnownTemplate(withServerFields(object, stored.object), stored);
    refuseOverUnlabelled(stored.object, object);
    validateUpdate(asServed(cluster, stored), object, cluster.release.behaviours);
    admitObjectUpdate(cluster.objects, stored.object, object);
    // Until it is being deleted, its controller puts the finalizer back.
    if (Array.isArray(finalizers) && finalizers.length === 0 && stored.object.metadata.deletionTimestamp) {
      cluster.objects.set(stored.key, undefined);
      return 'configured';
    }
    if (isUnchanged(stored.object, object)) return 'unchanged';
  }
  refuseOverQuota(cluster, object, old);
  if (object.kind === 'Scheduler') {
    followProfile(cluster, old, object);
    followMastersSchedulable(cluster, old as typeof object | undefined, object);
  }
  store(cluster, object);
  return old ? 'configured' : 'created';
}

/** Creates or replaces an object, as the API server would. */
export function put(cluster: Cluster, given: ApiObject): PutResult {
  const { object, manifest } = takeOutline(given);
  if (hasTrait(object, 'notServed')) return 'created';
  if (object.kind === 'Binding') return bindPod(cluster, object);
  const result = object.kind === 'Pod' ? putPod(cluster, object) : putObject(cluster, object);
  if (manifest) noteApplied(cluster, object, { manifest });
  return result;
}

function emptyNamespace(cluster: Cluster, namespace: string): void {
  for (const [kind, { namespaced }] of Object.entries(KINDS)) {
    for (const stored of namespaced ? cluster.objects.all(kind as Exclude<ApiKind, 'Pod'>, namespace) : [])
      if (cluster.controllers.finalize(stored, false)) cluster.objects.set(stored.key, undefined);
  }
  for (const pod of cluster.pods.all()) if (pod.template.namespace === namespace) deletePod(cluster, pod);
}

/** Deletes an object and, unless they are to be orphaned, whatever it owns. */
export function remove(cluster: Cluster, stored: Stored, orphan = false): void {
  const { objects, pods } = cluster;
  const { key, object } = stored;
  if (!cluster.controllers.finalize(stored, orphan)) return;
  if (object.kind === 'Namespace') emptyNamespace(cluster, object.metadata.name);
  objects.set(key, undefined);
  for (const owned of objects.ownedBy(key)) {
    if (orphan) store(cluster, { ...owned.object, metadata: { ...owned.object.metadata, ownerReferences: undefined } });
    else remove(cluster, owned);
  }
  for (const pod of pods.ownedBy(key)) (orphan ? releasePod : deletePod)(cluster, pod);
}
