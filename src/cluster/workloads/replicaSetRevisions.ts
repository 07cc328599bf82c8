import { templateIdentity } from '../../model/defaults';
import type { ObjectWith } from '../../model/kinds';
import { withoutKeys, type Labels } from '../../model/labels';
import { getOrCreate } from '../../model/maps';
import { namespaceOf } from '../../model/metadata';
import type { PodTemplateSpec } from '../../model/podSpec';
import { sortedFew } from '../../model/sorting';
import { POD_TEMPLATE_HASH_LABEL, REVISION_ANNOTATION, ROLLOUT_HASH_LABEL } from '../../model/wellKnown';
import { selectorOf } from '../../model/workloads';
import type { Cluster } from '../cluster';
import type { ReplicaSetLike } from '../controllers/replicaSet';
import type { Stored } from '../state/objectStore';
import { referenceTo, revisionSuffix, withLabels } from './podControl';

// A Deployment or Rollout keeps each revision as a ReplicaSet, and a DeploymentConfig as a ReplicationController.

export type DeploymentLike = ObjectWith<'ownsRevisions'>;

export const HASH_LABELS = { Deployment: POD_TEMPLATE_HASH_LABEL, Rollout: ROLLOUT_HASH_LABEL };
const ADDED_LABELS = {
  Deployment: [HASH_LABELS.Deployment],
  Rollout: [HASH_LABELS.Rollout],
  DeploymentConfig: ['deployment', 'deploymentconfig'],
};

export function revisionsOf({ objects }: Cluster, deployment: Stored<DeploymentLike>): Stored<ReplicaSetLike>[] {
  return sortedFew(objects.ownedBy(deployment.key) as Stored<ReplicaSetLike>[], (a, b) => a.createdAt - b.createdAt);
}

export function revisionNumber({ kind, metadata }: ReplicaSetLike): number {
  const fromName = kind === 'ReplicationController' && /-(\d+)$/.exec(metadata.name)?.[1];
  return Number(metadata.annotations?.[REVISION_ANNOTATION] ?? fromName) || 0;
}

export function withoutLabels(template: PodTemplateSpec, keys: string[]): PodTemplateSpec {
  return {
    ...template,
    metadata: { ...template.metadata, labels: withoutKeys(template.metadata?.labels ?? {}, keys) },
  };
}

/** A revision's template as its Deployment had it. */
export function sourceTemplate(deployment: DeploymentLike, template: PodTemplateSpec): PodTemplateSpec {
  const own = deployment.spec.template.metadata?.labels ?? {};
  return withoutLabels(
    template,
    ADDED_LABELS[deployment.kind].filter((key) => !(key in own)),
  );
}

const identities = {
  Deployment: new WeakMap<PodTemplateSpec, string>(),
  Rollout: new WeakMap<PodTemplateSpec, string>(),
  DeploymentConfig: new WeakMap<PodTemplateSpec, string>(),
};

/** By a revision's template: its owner's, where the two are spelt alike. That spares the slow comparison. */
const sources = new WeakMap<PodTemplateSpec, PodTemplateSpec | null>();

function isRevisionOf({ kind, spec: { template: wanted } }: DeploymentLike, template: PodTemplateSpec): boolean {
  const bare = (one: PodTemplateSpec): PodTemplateSpec => withoutLabels(one, ADDED_LABELS[kind]);
  const source = getOrCreate(sources, template, () =>
    JSON.stringify(bare(template)) === JSON.stringify(bare(wanted)) ? wanted : null,
  );
  const identity = (one: PodTemplateSpec): string =>
    getOrCreate(identities[kind], one, () => templateIdentity(bare(one)));
  return source === wanted || identity(template) === identity(wanted);
}

export function currentRevision(
  deployment: DeploymentLike,
  revisions: Stored<ReplicaSetLike>[],
): Stored<ReplicaSetLike> | undefined {
  // A DeploymentConfig makes a new revision even to go back to an old template.
  const eligible = deployment.kind !== 'DeploymentConfig' ? revisions : revisions.slice(-1);
  return eligible.find(({ object }) => isRevisionOf(deployment, object.spec.template));
}

export function newRevision(deployment: DeploymentLike, revision: number): ReplicaSetLike {
  const own = deployment.metadata.name;
  const suffix = deployment.kind !== 'DeploymentConfig' ? revisionSuffix(own, revision) : String(revision);
  const name = `${own}-${suffix}`;
  const added: Labels =
    deployment.kind !== 'DeploymentConfig'
      ? { [HASH_LABELS[deployment.kind]]: suffix }
      : { deployment: name, deploymentconfig: own };
  const template = withLabels(deployment.spec.template, added);
  sources.set(template, deployment.spec.template);
  const selector = selectorOf(deployment);
  const matchLabels = { ...selector.matchLabels, ...added };
  const metadata = {
    name,
    namespace: namespaceOf(deployment),
    labels: template.metadata?.labels,
    annotations: { [REVISION_ANNOTATION]: String(revision) },
    ownerReferences: [referenceTo(deployment)],
  };
  return deployment.kind !== 'DeploymentConfig'
    ? { kind: 'ReplicaSet', metadata, spec: { replicas: 0, selector: { ...selector, matchLabels }, template } }
    : { kind: 'ReplicationController', metadata, spec: { replicas: 0, selector: matchLabels, template } };
}
