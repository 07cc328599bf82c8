import { ofKind } from '../../model/kinds';
import type { DaemonSet } from '../../model/kinds/daemonSet';
import type { Deployment } from '../../model/kinds/deployment';
import type { DeploymentConfig } from '../../model/kinds/deploymentConfig';
import { isFinished, type Pod } from '../../model/kinds/pod';
import type { ReplicaSet } from '../../model/kinds/replicaSet';
import type { ReplicationController } from '../../model/kinds/replicationController';
import type { Rollout } from '../../model/kinds/rollout';
import type { StatefulSet } from '../../model/kinds/statefulSet';
import { withoutKeys, type Labels } from '../../model/labels';
import { getOrCreate } from '../../model/maps';
import { controllerOf, namespaceOf, newestFirst, type Metadata } from '../../model/metadata';
import { keyOf, objectKey, splitKey, type ApiObject } from '../../model/objects';
import { unknownOf, withUnknown } from '../../model/pasted';
import { targetNodeName } from '../../model/pinning';
import { hasImagesOf, type PodTemplateSpec, type Volume } from '../../model/podSpec';
import { POD_TEMPLATE_HASH_LABEL } from '../../model/wellKnown';
import { replicasOf, selectorOf, type Workload } from '../../model/workloads';
import type { Cluster } from '../cluster';
import { ownVolumes } from '../controllers/replicaSet';
import { ordinalOf } from '../workloads/ordinals';
import { ownerKeyOf, standsFor } from '../state/objectStore';
import type { StateEntry } from '../state/stateKey';
import { referenceTo, withLabels } from '../workloads/podControl';
import { HASH_LABELS, withoutLabels } from '../workloads/replicaSetRevisions';
import { MEMBER_LABELS } from './formerTemplate';
import { revisionsAmong } from './rollouts';
import { submittedLabels, submittedSpec } from './submitted';

export interface StandIn {
  object: Workload;
  /** Only where a ReplicaSet stands for an owner of another kind. */
  state?: StateEntry[];
}

const REVISION_LABELS = Object.values(HASH_LABELS);

function sharedLabels(cluster: Cluster, pods: Pod[]): Labels {
  const [first, ...rest] = pods.map((pod) => submittedLabels(cluster, pod));
  return Object.fromEntries(Object.entries(first).filter(([key, value]) => rest.every((one) => one[key] === value)));
}

/** An owner's pods that are not finished or terminating, newest first, and those of its newest revision, the best known first. */
interface Members {
  pods: Pod[];
  updated: Pod[];
  template: PodTemplateSpec;
  /** The labels that all of them have. */
  labels: Labels;
}

/** A rollout that goes on has a pod that is down. One that has none is held by its strategy. */
const isHeld = ({ pods, updated }: Members): boolean =>
  updated.length < pods.length &&
  pods.every(
    ({ spec, status }) =>
      spec.nodeName &&
      status?.phase !== 'Pending' &&
      !status?.conditions?.some((one) => one.type === 'Ready' && one.status !== 'True'),
  );

function toStatefulSet({ objects }: Cluster, metadata: Metadata, members: Members): StatefulSet {
  const { pods, updated, template, labels } = members;
  const { spec, metadata: head } = withoutLabels(template, MEMBER_LABELS);
  const own = (spec.volumes ?? []).filter(
    ({ name, persistentVolumeClaim }) => persistentVolumeClaim?.claimName === `${name}-${updated[0].metadata.name}`,
  );
  const indexes = pods.map((pod) => Number(/\d{1,5}$/.exec(pod.metadata.name)?.[0] ?? 0));
  const start = indexes.reduce((a, b) => Math.min(a, b));
  const replicas = indexes.reduce((a, b) => Math.max(a, b)) - start + 1;
  const partition = replicas - updated.length;
  const isPartitioned = updated.every((pod) => ordinalOf(pod.metadata.name) - start >= partition);
  const held = isPartitioned ? { rollingUpdate: { partition } } : { type: 'OnDelete' as const };
  return {
    kind: 'StatefulSet',
    metadata,
    spec: {
      replicas,
      updateStrategy: isHeld(members) ? held : undefined,
      ordinals: { start },
      selector: { matchLabels: withoutKeys(labels, MEMBER_LABELS) },
      template: { metadata: head, spec: { ...spec, volumes: spec.volumes?.filter((volume) => !own.includes(volume)) } },
      volumeClaimTemplates: own.map(({ name, persistentVolumeClaim }) => {
        const claim = objects.get(
          'PersistentVolumeClaim',
          metadata.namespace ?? '',
          persistentVolumeClaim?.claimName ?? '',
        );
        const { volumeName, ...wanted } = claim?.spec ?? {};
        return { metadata: { name }, spec: wanted };
      }),
    },
  };
}

/** Its pods no longer say which nodes it wanted, so it keeps off those of the dump where it has none. */
function toDaemonSet(metadata: Metadata, members: Members, nodes: string[]): DaemonSet {
  const { spec, metadata: head } = withoutLabels(members.template, MEMBER_LABELS);
  const served = new Set(members.pods.map((pod) => pod.spec.nodeName ?? targetNodeName(pod.spec)));
  const matchFields = nodes
    .filter((name) => !served.has(name))
    .map((name) => ({ key: 'metadata.name' as const, operator: 'NotIn' as const, values: [name] }));
  const required = matchFields.length ? { nodeSelectorTerms: [{ matchFields }] } : undefined;
  const nodeAffinity = { ...spec.affinity?.nodeAffinity, requiredDuringSchedulingIgnoredDuringExecution: required };
  const template = { metadata: head, spec: { ...spec, affinity: { ...spec.affinity, nodeAffinity } } };
  const selector = { matchLabels: withoutKeys(members.labels, MEMBER_LABELS) };
  const updateStrategy = isHeld(members) ? { type: 'OnDelete' as const } : undefined;
  return { kind: 'DaemonSet', metadata, spec: { selector, template, updateStrategy } };
}

function inferOwner(cluster: Cluster, key: string, all: Pod[], nodes: string[]): StandIn[] {
  const { kind, namespace, name } = splitKey(key);
  const pods = newestFirst(all.filter((pod) => !isFinished(pod) && !pod.metadata.deletionTimestamp));
  // A static pod's owner is its node.
  if (pods.length === 0 || kind === 'Node') return [];
  const metadata = { name, namespace, creationTimestamp: pods[pods.length - 1].metadata.creationTimestamp };
  const labels = sharedLabels(cluster, pods);
  const isRevised = kind === 'StatefulSet' || kind === 'DaemonSet';
  const updated = newestFirst((isRevised && revisionsAmong(pods).at(-1)?.pods) || pods);
  const head = { labels: isRevised ? sharedLabels(cluster, updated) : labels };
  const [model] = updated.toSorted((a, b) => unknownOf(a.metadata).length - unknownOf(b.metadata).length);
  const unknown = unknownOf(model.metadata).filter((fact) => fact !== 'node');
  const template = {
    metadata: unknown.length > 0 ? withUnknown(head, unknown) : head,
    spec: submittedSpec(cluster, model),
  };
  const members = { pods, updated: [model, ...updated.filter((pod) => pod !== model)], template, labels };
  const spec = { replicas: pods.length, selector: { matchLabels: labels }, template };
  const asItself: Record<string, (() => Workload) | undefined> = {
    ReplicaSet: () => ({ kind: 'ReplicaSet', metadata, spec }),
    ReplicationController: () => ({ kind: 'ReplicationController', metadata, spec: { ...spec, selector: labels } }),
    StatefulSet: () => toStatefulSet(cluster, metadata, members),
    DaemonSet: () => toDaemonSet(metadata, members, nodes),
  };
  const object = Object.hasOwn(asItself, kind) && asItself[kind]?.();
  if (object) return [{ object }];
  const isShared = ({ persistentVolumeClaim: claim }: Volume): boolean =>
    !claim ||
    pods.every(({ spec }) => spec.volumes?.some((one) => one.persistentVolumeClaim?.claimName === claim.claimName));
  const own = pods
    .map(({ spec }) => spec.volumes?.filter((volume) => !isShared(volume)) ?? [])
    .filter(({ length }) => length);
  const common = { ...template, spec: { ...template.spec, volumes: template.spec.volumes?.filter(isShared) } };
  return [
    {
      object: { kind: 'ReplicaSet', metadata, spec: { ...spec, template: common } },
      state: [standsFor.entry(controllerOf(pods[0])), ownVolumes.entry(own)],
    },
  ];
}

/** As with Deployments, the newest of the rebuilt revisions is taken to be the current one. */
function underConfig(config: DeploymentConfig, revisions: ReplicationController[]): ReplicationController[] {
  return newestFirst(revisions).map(({ metadata, spec }, index) => {
    const added = { deployment: metadata.name, deploymentconfig: config.metadata.name };
    const current = {
      selector: { ...selectorOf(config).matchLabels, ...added },
      template: withLabels(config.spec.template, added),
    };
    return {
      kind: 'ReplicationController',
      metadata: { ...metadata, ownerReferences: [referenceTo(config)] },
      spec: index === 0 ? { ...spec, ...current } : spec,
    };
  });
}

/** The name of the Deployment, or whatever is like one, that a ReplicaSet is a revision of. */
function deploymentName(set: ReplicaSet, rebuilt: boolean): string | undefined {
  const hash = REVISION_LABELS.map((key) => set.spec.template.metadata?.labels?.[key]).find(Boolean);
  const { name } = set.metadata;
  return rebuilt && hash && name.endsWith(`-${hash}`) ? name.slice(0, -hash.length - 1) : controllerOf(set)?.name;
}

const ownedBy = (deployment: Deployment | Rollout, set: ReplicaSet): ReplicaSet => ({
  ...set,
  metadata: { ...set.metadata, ownerReferences: [referenceTo(deployment)] },
});

/** The newest of the rebuilt sets that the Deployment's status and images do not rule out. */
function currentAmong(owner: Deployment | Rollout, sets: ReplicaSet[]): ReplicaSet | undefined {
  const [{ spec }, status] = [owner, 'status' in owner ? owner.status : undefined];
  if (status?.replicas && !status.updatedReplicas) return undefined;
  const counted = sets.filter((set) => replicasOf(set) === status?.updatedReplicas);
  const possible = newestFirst(counted.length > 0 ? counted : sets);
  return possible.find((set) => hasImagesOf(spec.template, set.spec.template)) ?? possible.at(0);
}

function underKnown(deployment: Deployment | Rollout, sets: ReplicaSet[]): ReplicaSet[] {
  const label = HASH_LABELS[deployment.kind];
  const current = currentAmong(deployment, sets);
  return newestFirst(sets).map((set) => {
    const added = { [label]: set.spec.template.metadata?.labels?.[label] ?? '' };
    const selector = { ...selectorOf(deployment), matchLabels: { ...selectorOf(deployment).matchLabels, ...added } };
    return ownedBy(
      deployment,
      set !== current
        ? set
        : { ...set, spec: { ...set.spec, selector, template: withLabels(deployment.spec.template, added) } },
    );
  });
}

/** With several sets in use, as in a canary, it is paused, so that it leaves them as they are. */
function inferDeployment(key: string, sets: ReplicaSet[]): Deployment {
  const { namespace, name } = splitKey(key);
  const used = sets.filter((set) => replicasOf(set) > 0);
  const template = withoutLabels(newestFirst(used.length ? used : sets)[0].spec.template, [POD_TEMPLATE_HASH_LABEL]);
  const matchLabels = withoutLabels(template, REVISION_LABELS).metadata?.labels;
  const held = used.length > 1 && { paused: true, strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } } };
  const replicas = used.reduce((sum, set) => sum + replicasOf(set), 0);
  return {
    kind: 'Deployment',
    metadata: { namespace, name },
    spec: { replicas, selector: { matchLabels }, template, ...held },
  };
}

/**
 * Stand-ins for the controllers that a dump names and lacks, as in the output of `kubectl get pods`, or that we do not know.
 * They come with the given ReplicaSets that now belong to one of them.
 */
export function inferMissingOwners(cluster: Cluster, objects: ApiObject[], nodes: string[]): StandIn[] {
  const given = new Map(objects.filter(({ kind }) => kind !== 'Pod').map((object) => [keyOf(object), object]));
  const lookUp = (key: string): ApiObject | undefined => given.get(key) ?? cluster.objects.at(key)?.object;
  const lacksOwner = (object: ApiObject): boolean => !!controllerOf(object) && !lookUp(ownerKeyOf(object) ?? '');
  const orphans = new Map<string, Pod[]>();
  for (const pod of ofKind(objects, 'Pod').filter(lacksOwner))
    getOrCreate(orphans, ownerKeyOf(pod) ?? '', () => []).push(pod);

  const standIns: StandIn[] = [];
  const revisions = new Map<string, ReplicaSet[]>();
  const file = (set: ReplicaSet, rebuilt: boolean): boolean => {
    const name = deploymentName(set, rebuilt);
    if (!name) return false;
    const rollout = objectKey('Rollout', namespaceOf(set), name);
    const isRollouts = set.spec.template.metadata?.labels?.[HASH_LABELS.Rollout] && lookUp(rollout);
    getOrCreate(revisions, isRollouts ? rollout : objectKey('Deployment', namespaceOf(set), name), () => []).push(set);
    return true;
  };
  for (const set of ofKind(objects, 'ReplicaSet').filter(lacksOwner)) file(set, false);
  const configured = new Map<ApiObject, ReplicationController[]>();
  for (const standIn of [...orphans].flatMap(([key, pods]) => inferOwner(cluster, key, pods, nodes))) {
    const { object, state } = standIn;
    const configName = object.spec.template.metadata?.labels?.deploymentconfig ?? '';
    const config = lookUp(objectKey('DeploymentConfig', namespaceOf(object), configName));
    if (config && object.kind === 'ReplicationController') getOrCreate(configured, config, () => []).push(object);
    else if (state ? !lookUp(keyOf(object)) : object.kind !== 'ReplicaSet' || !file(object, true))
      standIns.push(standIn);
  }
  for (const [config, sets] of configured)
    standIns.push(...underConfig(config as DeploymentConfig, sets).map((object) => ({ object })));
  for (const [key, sets] of revisions) {
    const known = lookUp(key) as Deployment | Rollout | undefined;
    const deployment = known ?? inferDeployment(key, sets);
    // A set that names another kind of owner does not belong to a Deployment that merely shares its name.
    const family = known
      ? underKnown(
          known,
          sets.filter((set) => !controllerOf(set)),
        )
      : [deployment, ...sets.map((set) => ownedBy(deployment, set))];
    standIns.push(...family.map((object) => ({ object })));
  }
  return standIns;
}
