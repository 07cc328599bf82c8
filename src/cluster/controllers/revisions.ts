import { canonical } from '../../model/hash';
import type { Labels } from '../../model/labels';
import { getOrCreate } from '../../model/maps';
import { namespaceOf } from '../../model/metadata';
import type { PodTemplateSpec } from '../../model/pod';
import { POD_TEMPLATE_HASH_LABEL, REVISION_ANNOTATION } from '../../model/wellKnown';
import { selectorOf, type Deployment, type DeploymentConfig } from '../../model/workloads';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import { referenceTo, revisionSuffix, withLabels } from './podFactory';
import type { Replicator } from './replicaSet';

// A Deployment keeps each revision as a ReplicaSet, and a DeploymentConfig as a ReplicationController.

export type Deployer = Deployment | DeploymentConfig;

const ADDED_LABELS = { Deployment: [POD_TEMPLATE_HASH_LABEL], DeploymentConfig: ['deployment', 'deploymentconfig'] };

export function revisionsOf({ objects }: Cluster, deployer: Stored<Deployer>): Stored<Replicator>[] {
  return (objects.ownedBy(deployer.key) as Stored<Replicator>[]).sort((a, b) => a.createdAt - b.createdAt);
}

export function revisionNumber({ kind, metadata }: Replicator): number {
  const fromName = kind === 'ReplicationController' && /-(\d+)$/.exec(metadata.name)?.[1];
  return Number(metadata.annotations?.[REVISION_ANNOTATION] ?? fromName) || 0;
}

export function withoutLabels(template: PodTemplateSpec, keys: string[]): PodTemplateSpec {
  const labels = Object.fromEntries(
    Object.entries(template.metadata?.labels ?? {}).filter(([key]) => !keys.includes(key)),
  );
  return { ...template, metadata: { ...template.metadata, labels } };
}

/** A revision's template as its deployer had it. */
export function sourceTemplate(deployer: Deployer, template: PodTemplateSpec): PodTemplateSpec {
  const own = deployer.spec.template.metadata?.labels ?? {};
  return withoutLabels(
    template,
    ADDED_LABELS[deployer.kind].filter((key) => !(key in own)),
  );
}

const identities = {
  Deployment: new WeakMap<PodTemplateSpec, string>(),
  DeploymentConfig: new WeakMap<PodTemplateSpec, string>(),
};

export function currentRevision(deployer: Deployer, revisions: Stored<Replicator>[]): Stored<Replicator> | undefined {
  const identity = (template: PodTemplateSpec): string =>
    getOrCreate(identities[deployer.kind], template, () => {
      const { metadata, spec } = withoutLabels(template, ADDED_LABELS[deployer.kind]);
      return canonical([metadata?.labels, metadata?.annotations ?? {}, spec]);
    });
  const wanted = identity(deployer.spec.template);
  // A DeploymentConfig makes a new revision even to go back to an old template.
  const eligible = deployer.kind === 'Deployment' ? revisions : revisions.slice(-1);
  return eligible.find(({ object }) => identity(object.spec.template) === wanted);
}

export function newRevision(deployer: Deployer, revision: number): Replicator {
  const own = deployer.metadata.name;
  const suffix = deployer.kind === 'Deployment' ? revisionSuffix(own, revision) : String(revision);
  const name = `${own}-${suffix}`;
  const added: Labels =
    deployer.kind === 'Deployment'
      ? { [POD_TEMPLATE_HASH_LABEL]: suffix }
      : { deployment: name, deploymentconfig: own };
  const template = withLabels(deployer.spec.template, added);
  const selector = selectorOf(deployer);
  const matchLabels = { ...selector.matchLabels, ...added };
  const metadata = {
    name,
    namespace: namespaceOf(deployer),
    labels: template.metadata?.labels,
    annotations: { [REVISION_ANNOTATION]: String(revision) },
    ownerReferences: [referenceTo(deployer)],
  };
  return deployer.kind === 'Deployment'
    ? { kind: 'ReplicaSet', metadata, spec: { replicas: 0, selector: { ...selector, matchLabels }, template } }
    : { kind: 'ReplicationController', metadata, spec: { replicas: 0, selector: matchLabels, template } };
}
