import { hasTrait, KINDS } from '../../model/kinds';
import { controllerOf, namespaceOf } from '../../model/metadata';
import { keyOf } from '../../model/objects';
import { isWorkload } from '../../model/workloads';
import type { Cluster } from '../cluster';
import { ownerKeyOf, type Stored, type StoredObject } from '../state/objectStore';
import { NO_STATE, withEntries, type StateEntry } from '../state/stateKey';

export const secondsOf = (timestamp: string | undefined): number | undefined =>
  timestamp === undefined ? undefined : Date.parse(timestamp) / 1000;

export const timestampOf = (seconds: number): string => new Date(seconds * 1000).toISOString().replace('.000', '');

function sequenceOf({ objects }: Cluster, object: StoredObject): string {
  if (object.kind === 'Node') return 'nodes';
  const owner = controllerOf(object);
  const isSkipped = hasTrait(owner, 'custom') && !objects.at(ownerKeyOf(object) ?? '');
  return isWorkload(object) && (isSkipped || !hasTrait(owner, 'ownsRevisions')) ? 'workloads' : 'objects';
}

/** Creates or replaces an object, with none of the API server's checks. */
export function store<Content extends StoredObject>(
  cluster: Cluster,
  given: Content,
  ...state: StateEntry[]
): Stored<Content> {
  const key = keyOf(given);
  const old = cluster.objects.at(key);
  const namespace = KINDS[given.kind].namespaced ? namespaceOf(given) : undefined;
  const object =
    given.metadata.namespace === namespace ? given : { ...given, metadata: { ...given.metadata, namespace } };
  const ownerKey = ownerKeyOf(object);
  // Each key stays the very same string, which a Map finds without reading it.
  const stored = {
    key: old?.key ?? key,
    object,
    ownerKey: ownerKey && (cluster.objects.at(ownerKey)?.key ?? ownerKey),
    ordinal: old?.ordinal ?? cluster.take(sequenceOf(cluster, object)),
    createdAt: old?.createdAt ?? secondsOf(object.metadata.creationTimestamp) ?? cluster.now,
    state: withEntries(old?.state ?? NO_STATE, state),
  };
  cluster.objects.set(stored.key, stored);
  return stored;
}
