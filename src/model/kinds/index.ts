import type * as z from 'zod';
import { autoscaler } from './autoscaler';
import { binding } from './binding';
import { controllerRevision } from './controllerRevision';
import { cronJob } from './cronJob';
import { csiNode } from './csiNode';
import { daemonSet } from './daemonSet';
import type { Traits } from './definition';
import { deployment } from './deployment';
import { deploymentConfig } from './deploymentConfig';
import { deschedulerPolicy } from './deschedulerPolicy';
import { deviceClass } from './deviceClass';
import { instanceType } from './instanceType';
import { horizontalPodAutoscaler } from './horizontalPodAutoscaler';
import { job } from './job';
import { kubeDescheduler } from './kubeDescheduler';
import { kubeSchedulerConfiguration } from './kubeSchedulerConfiguration';
import { limitRange } from './limitRange';
import { namespace } from './namespace';
import { node } from './node';
import { nodeGroup } from './nodeGroup';
import { nodePool } from './nodePool';
import { omission } from './omission';
import { persistentVolume } from './persistentVolume';
import { persistentVolumeClaim } from './persistentVolumeClaim';
import { pod } from './pod';
import { podDisruptionBudget } from './podDisruptionBudget';
import { policy } from './policy';
import { priorityClass } from './priorityClass';
import { replicaSet } from './replicaSet';
import { replicationController } from './replicationController';
import { resourceClaim } from './resourceClaim';
import { resourceClaimTemplate } from './resourceClaimTemplate';
import { resourceSlice } from './resourceSlice';
import { resourceQuota } from './resourceQuota';
import { rollout } from './rollout';
import { runtimeClass } from './runtimeClass';
import { scheduler } from './scheduler';
import { service } from './service';
import { statefulSet } from './statefulSet';
import { storageClass } from './storageClass';

/** Every kind that we read, in the order in which lists show them. */
export const KINDS = {
  Pod: pod,
  Binding: binding,
  Node: node,
  Namespace: namespace,
  Service: service,
  LimitRange: limitRange,
  ResourceQuota: resourceQuota,
  Deployment: deployment,
  DeploymentConfig: deploymentConfig,
  Rollout: rollout,
  ReplicaSet: replicaSet,
  ReplicationController: replicationController,
  StatefulSet: statefulSet,
  DaemonSet: daemonSet,
  ControllerRevision: controllerRevision,
  Job: job,
  CronJob: cronJob,
  HorizontalPodAutoscaler: horizontalPodAutoscaler,
  PodDisruptionBudget: podDisruptionBudget,
  PriorityClass: priorityClass,
  RuntimeClass: runtimeClass,
  PersistentVolume: persistentVolume,
  PersistentVolumeClaim: persistentVolumeClaim,
  StorageClass: storageClass,
  CSINode: csiNode,
  DeviceClass: deviceClass,
  ResourceSlice: resourceSlice,
  ResourceClaim: resourceClaim,
  ResourceClaimTemplate: resourceClaimTemplate,
  NodePool: nodePool,
  NodeGroup: nodeGroup,
  Autoscaler: autoscaler,
  InstanceType: instanceType,
  DeschedulerPolicy: deschedulerPolicy,
  KubeDescheduler: kubeDescheduler,
  Scheduler: scheduler,
  Omission: omission,
  KubeSchedulerConfiguration: kubeSchedulerConfiguration,
  Policy: policy,
};

export type Kind = keyof typeof KINDS;
export type ObjectOf<K extends Kind> = K extends Kind ? z.infer<(typeof KINDS)[K]['schema']> : never;
export type Trait = keyof Traits;
export type KindWith<T extends Trait> = { [K in Kind]: (typeof KINDS)[K] extends Record<T, true> ? K : never }[Kind];
export type ObjectWith<T extends Trait> = ObjectOf<KindWith<T>>;

export function isKind(name: string): name is Kind {
  return Object.hasOwn(KINDS, name);
}

const TRAITS = new Map(
  Object.entries(KINDS).map(([kind, definition]) => [
    kind,
    new Set(Object.entries(definition).flatMap(([name, value]) => (value === true ? name : []))),
  ]),
);

/** Takes whatever names a kind: an object, an owner reference, a row. A kind that we do not read has no traits. */
export function hasTrait<Named extends { kind: string }, T extends Trait>(
  named: Named | null | undefined,
  trait: T,
): named is Named & { kind: KindWith<T> } {
  return !!named && !!TRAITS.get(named.kind)?.has(trait);
}

export function kindsWith<T extends Trait>(trait: T): KindWith<T>[] {
  return Object.keys(KINDS).filter((kind) => hasTrait({ kind }, trait)) as KindWith<T>[];
}

export function ofKind<K extends Kind>(objects: readonly { kind: string }[], kind: K): ObjectOf<K>[] {
  return objects.filter((object): object is ObjectOf<K> => object.kind === kind);
}
