import type { Labels } from '../model/labels';
import { getOrCreate } from '../model/maps';
import { controllerOf, namespaceOf, type Metadata } from '../model/metadata';
import { keyOf, objectKey, splitKey, type ApiObject } from '../model/objects';
import { isFinished, type Pod, type PodTemplateSpec } from '../model/pod';
import { POD_TEMPLATE_HASH_LABEL } from '../model/wellKnown';
import { compareText } from '../model/words';
import type { Deployment, ReplicaSet, Scalable, StatefulSet } from '../model/workloads';
import { REVISION_HASH_LABEL } from './controllers/history';
import { referenceTo, withLabels } from './controllers/podFactory';
import { withoutLabels } from './controllers/revisions';
import { POD_INDEX_LABEL, POD_NAME_LABEL } from './controllers/statefulSet';
import { ownerKeyOf } from './state/objectStore';

// DaemonSets and Jobs are not inferred: their pods no longer say where, or how often, they were meant to run.

const createdAt = ({ metadata }: { metadata: Metadata }): string => metadata.creationTimestamp ?? '';

function sharedLabels([first, ...rest]: Pod[]): Labels {
  return Object.fromEntries(
    Object.entries(first.metadata.labels ?? {}).filter(([key, value]) =>
      rest.every(({ metadata }) => metadata.labels?.[key] === value),
    ),
  );
}

function toStatefulSet(metadata: Metadata, replicas: number, pod: Pod, shared: PodTemplateSpec): StatefulSet {
  const { spec, metadata: head } = withoutLabels(shared, [POD_NAME_LABEL, POD_INDEX_LABEL, REVISION_HASH_LABEL]);
  const own = (spec.volumes ?? []).filter(
    ({ name, persistentVolumeClaim }) => persistentVolumeClaim?.claimName === `${name}-${pod.metadata.name}`,
  );
  return {
    kind: 'StatefulSet',
    metadata,
    spec: {
      replicas,
      selector: { matchLabels: head?.labels },
      template: { metadata: head, spec: { ...spec, volumes: spec.volumes?.filter((volume) => !own.includes(volume)) } },
      volumeClaimTemplates: own.map(({ name }) => ({ metadata: { name }, spec: {} })),
    },
  };
}

function inferOwner(key: string, pods: Pod[]): Scalable | undefined {
  const { kind, namespace, name } = splitKey(key);
  const [oldest] = pods.toSorted((a, b) => compareText(createdAt(a), createdAt(b)));
  const metadata = { name, namespace, creationTimestamp: oldest.metadata.creationTimestamp };
  const replicas = pods.filter((pod) => !isFinished(pod) && !pod.metadata.deletionTimestamp).length;
  const labels = sharedLabels(pods);
  const template = { metadata: { labels }, spec: { ...oldest.spec, nodeName: undefined } };
  if (Object.keys(labels).length === 0) return undefined;
  if (kind === 'ReplicaSet') return { kind, metadata, spec: { replicas, selector: { matchLabels: labels }, template } };
  if (kind === 'ReplicationController') return { kind, metadata, spec: { replicas, selector: labels, template } };
  return kind === 'StatefulSet' ? toStatefulSet(metadata, replicas, oldest, template) : undefined;
}

const hashOf = (set: ReplicaSet): string => set.spec.template.metadata?.labels?.[POD_TEMPLATE_HASH_LABEL] ?? '';

/** Gives the sets their Deployment, which is inferred too unless it is known. The newest set is its current one. */
function underDeployment(key: string, known: Deployment | undefined, sets: ReplicaSet[]): Scalable[] {
  const { namespace, name } = splitKey(key);
  const [newest] = sets.toSorted((a, b) => compareText(createdAt(b), createdAt(a)));
  const template = withoutLabels(newest.spec.template, [POD_TEMPLATE_HASH_LABEL]);
  const replicas = Math.max(...sets.map(({ spec }) => spec.replicas ?? 0));
  const deployment = known ?? {
    kind: 'Deployment',
    metadata: { namespace, name },
    spec: { replicas, selector: { matchLabels: template.metadata?.labels }, template },
  };
  const owned = sets.map((set): ReplicaSet => {
    const added = { [POD_TEMPLATE_HASH_LABEL]: hashOf(set) };
    const selector = {
      ...deployment.spec.selector,
      matchLabels: { ...deployment.spec.selector?.matchLabels, ...added },
    };
    const spec =
      known && set === newest ? { ...set.spec, selector, template: withLabels(known.spec.template, added) } : set.spec;
    return { ...set, metadata: { ...set.metadata, ownerReferences: [referenceTo(deployment)] }, spec };
  });
  return known ? owned : [deployment, ...owned];
}

/** Stand-ins for the controllers that pods name and the objects lack, as in the output of `kubectl get pods`. */
export function inferMissingOwners(objects: ApiObject[], exists: (key: string) => boolean): Scalable[] {
  const known = new Map(objects.filter(({ kind }) => kind !== 'Pod').map((object) => [keyOf(object), object]));
  const orphans = new Map<string, Pod[]>();
  for (const object of objects) {
    const key = object.kind === 'Pod' && controllerOf(object) && ownerKeyOf(object);
    if (key && !known.has(key) && !exists(key)) getOrCreate(orphans, key, () => []).push(object as Pod);
  }

  const standalone: Scalable[] = [];
  const revisions = new Map<string, ReplicaSet[]>();
  for (const owner of [...orphans].flatMap(([key, pods]) => inferOwner(key, pods) ?? [])) {
    const suffix = owner.kind === 'ReplicaSet' && hashOf(owner) && `-${hashOf(owner)}`;
    if (suffix && owner.metadata.name.endsWith(suffix)) {
      const key = objectKey('Deployment', namespaceOf(owner), owner.metadata.name.slice(0, -suffix.length));
      getOrCreate(revisions, key, () => []).push(owner as ReplicaSet);
    } else {
      standalone.push(owner);
    }
  }
  return [
    ...standalone,
    ...[...revisions].flatMap(([key, sets]) => underDeployment(key, known.get(key) as Deployment | undefined, sets)),
  ];
}
