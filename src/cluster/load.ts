import { isSchedulerFile, type ApiObject, type Manifest, type SchedulerFile } from '../model/objects';
import { Refusal } from '../model/refusal';
import { listInWords, plural } from '../model/words';
import { put } from './api';
import type { Cluster } from './cluster';
import { inferMissingOwners } from './missingOwners';
import { secondsOf } from './store';

export function apiObjects(manifests: Manifest[]): ApiObject[] {
  return manifests.filter((manifest): manifest is ApiObject => !isSchedulerFile(manifest));
}

/** A Policy takes the place of a configuration's plugins, so it wins over one given beside it. */
export function schedulerFileOf(manifests: Manifest[]): SchedulerFile | undefined {
  const files = manifests.filter(isSchedulerFile);
  return files.findLast(({ kind }) => kind === 'Policy') ?? files.at(-1);
}

export function configureFrom(cluster: Cluster, manifests: Manifest[]): void {
  const file = schedulerFileOf(manifests);
  if (!file) return;
  cluster.configure(file, undefined);
  if (manifests.filter(isSchedulerFile).length > 1) {
    cluster.notice(`Several scheduler configurations were given; only the last ${file.kind} is in force.`);
  }
}

/** A dump's clock goes on from its latest event. */
export function catchUpWith(cluster: Cluster, objects: ApiObject[]): void {
  let latest = '';
  for (const object of objects) {
    const times = [object.metadata.creationTimestamp, object.kind === 'Pod' ? object.status?.startTime : undefined];
    for (const time of times) if (time && time > latest) latest = time;
  }
  const seconds = secondsOf(latest || undefined);
  if (seconds !== undefined && (cluster.pods.size === 0 || seconds > cluster.now)) cluster.state.set('now', seconds);
}

export function addMissingOwners(cluster: Cluster, objects: ApiObject[]): void {
  const owners = inferMissingOwners(objects, (key) => cluster.objects.at(key) !== undefined);
  for (const owner of owners)
    if (!cluster.objects.get(owner.kind, owner.metadata.namespace ?? '', owner.metadata.name))
      put(cluster, owner, { inferred: true });
  if (owners.length === 0) return;
  const names = owners.filter(({ metadata }) => !metadata.ownerReferences).map(({ metadata }) => metadata.name);
  cluster.notice(
    `Controllers that the input leaves out were rebuilt from their pods${names.length ? `: ${listInWords(names)}` : ''}. Their selectors and sizes are guesses.`,
  );
}

function noteStrays(cluster: Cluster): void {
  const strays = cluster.pods.all().flatMap(({ node }) => (node && !cluster.objects.get('Node', '', node) ? node : []));
  if (strays.length === 0) return;
  cluster.notice(
    `The input has no node ${listInWords([...new Set(strays)])}, where it puts ${plural(strays.length, 'pod')}. They are not shown, and bear on no decision.`,
  );
}

/** Fills an empty cluster: nodes first and pods last. Refuses only a scheduler configuration. */
export function load(cluster: Cluster, manifests: Manifest[]): void {
  const objects = apiObjects(manifests);
  const add = (object: ApiObject): void => {
    try {
      put(cluster, object, object.kind === 'Pod' ? undefined : { applied: object });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      cluster.notice(`The ${object.kind} ${object.metadata.name} was refused: ${error.message}.`);
    }
  };
  configureFrom(cluster, manifests);
  catchUpWith(cluster, objects);
  put(cluster, { kind: 'Scheduler', metadata: { name: 'cluster' }, spec: {} });
  objects.filter(({ kind }) => kind === 'Node').forEach(add);
  objects.filter(({ kind }) => kind !== 'Node' && kind !== 'Pod').forEach(add);
  addMissingOwners(cluster, objects);
  objects.filter(({ kind }) => kind === 'Pod').forEach(add);
  noteStrays(cluster);
}
