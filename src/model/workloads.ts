import * as z from 'zod';
import { formatLabels } from './labels';
import { metadata } from './metadata';
import { podTemplate, type PodTemplateSpec } from './pod';
import { ANY_OTHER, count, faultless, fields, flag, intOrPercent, labels, listOf, text } from './schema';
import { formatSelector, labelSelector, requirementsOf, selects, type LabelSelector } from './selectors';
import { claimSpec } from './storage';

export const MAX_PODS = 300_000;

const replicas = count.max(MAX_PODS, `at most ${MAX_PODS} pods are simulated`).optional();
const surge = { maxSurge: intOrPercent.optional(), maxUnavailable: intOrPercent.optional() };
const selecting = { selector: labelSelector.optional(), template: podTemplate, minReadySeconds: count.optional() };
const head = { apiVersion: text, metadata };

function selectorFault(selector: LabelSelector | undefined, template: PodTemplateSpec): string | null {
  const own = template.metadata?.labels;
  if (!selector || selects(selector, own)) return null;
  return `${formatSelector(requirementsOf(selector))} does not match the template's labels (${formatLabels(own) || 'none'})`;
}

const selectsOwnPods = faultless<{ selector?: LabelSelector; template: PodTemplateSpec }>(
  ({ selector, template }) => selectorFault(selector, template),
  'selector',
);

export const deployment = fields(
  {
    ...head,
    kind: z.literal('Deployment'),
    spec: fields(
      {
        replicas,
        ...selecting,
        paused: flag,
        progressDeadlineSeconds: count.optional(),
        revisionHistoryLimit: count.optional(),
        strategy: fields({
          type: z.enum(['RollingUpdate', 'Recreate']).optional(),
          rollingUpdate: fields(surge)
            .check(
              faultless(
                ({ maxSurge = 1, maxUnavailable = 1 }) =>
                  parseInt(`${maxSurge}`) + parseInt(`${maxUnavailable}`) === 0 && 'may not be 0 when maxSurge is 0',
                'maxUnavailable',
              ),
            )
            .optional(),
        }).optional(),
      },
      'rollbackTo',
    ).check(selectsOwnPods),
  },
  'status',
);

export const replicaSet = fields(
  { ...head, kind: z.literal('ReplicaSet'), spec: fields({ replicas, ...selecting }).check(selectsOwnPods) },
  'status',
);

const retention = z.enum(['Retain', 'Delete']).optional();

export const statefulSet = fields(
  {
    ...head,
    kind: z.literal('StatefulSet'),
    spec: fields(
      {
        replicas,
        ...selecting,
        podManagementPolicy: z.enum(['OrderedReady', 'Parallel']).optional(),
        ordinals: fields({ start: count.optional() }).optional(),
        updateStrategy: fields({
          type: z.enum(['RollingUpdate', 'OnDelete']).optional(),
          rollingUpdate: fields({ partition: count.optional() }, 'maxUnavailable').optional(),
        }).optional(),
        volumeClaimTemplates: listOf(fields({ metadata, spec: claimSpec }, 'apiVersion kind status')),
        persistentVolumeClaimRetentionPolicy: fields({ whenDeleted: retention, whenScaled: retention }).optional(),
      },
      'serviceName revisionHistoryLimit',
    ).check(selectsOwnPods),
  },
  'status',
);

export const daemonSet = fields(
  {
    ...head,
    kind: z.literal('DaemonSet'),
    spec: fields(
      {
        ...selecting,
        updateStrategy: fields({
          type: z.enum(['RollingUpdate', 'OnDelete']).optional(),
          rollingUpdate: fields(surge).optional(),
        }).optional(),
      },
      'revisionHistoryLimit templateGeneration',
    ).check(selectsOwnPods),
  },
  'status',
);

export const job = fields({
  ...head,
  kind: z.literal('Job'),
  spec: fields(
    {
      parallelism: replicas,
      completions: replicas,
      suspend: flag,
      backoffLimit: count.optional(),
      activeDeadlineSeconds: count.optional(),
      podFailurePolicy: fields({
        rules: listOf(
          fields({ action: text, onPodConditions: listOf(fields({ type: text }, 'status')) }, 'onExitCodes name'),
        ),
      }).optional(),
      selector: labelSelector.optional(),
      template: podTemplate,
    },
    `successPolicy backoffLimitPerIndex maxFailedIndexes manualSelector ttlSecondsAfterFinished
    completionMode podReplacementPolicy managedBy`,
  ),
  status: fields(
    { succeeded: count.optional(), conditions: listOf(fields({ type: z.string(), status: z.string() }, ANY_OTHER)) },
    ANY_OTHER,
  ).optional(),
});

const selectingByLabels = { replicas, ...selecting, selector: labels.optional() };
const labelsSelectOwnPods = faultless<{ selector?: Record<string, string>; template: PodTemplateSpec }>(
  ({ selector, template }) => selectorFault({ matchLabels: selector }, template),
  'selector',
);

export const replicationController = fields(
  { ...head, kind: z.literal('ReplicationController'), spec: fields(selectingByLabels).check(labelsSelectOwnPods) },
  'status',
);

export const deploymentConfig = fields(
  {
    ...head,
    kind: z.literal('DeploymentConfig'),
    spec: fields(
      {
        ...selectingByLabels,
        paused: flag,
        revisionHistoryLimit: count.optional(),
        strategy: fields(
          {
            type: z.enum(['Rolling', 'Recreate', 'Custom']).optional(),
            rollingParams: fields(surge, ANY_OTHER).optional(),
          },
          ANY_OTHER,
        ).optional(),
      },
      'triggers test',
    ).check(labelsSelectOwnPods),
  },
  'status',
);

export type Deployment = z.infer<typeof deployment>;
export type DeploymentConfig = z.infer<typeof deploymentConfig>;
export type ReplicaSet = z.infer<typeof replicaSet>;
export type ReplicationController = z.infer<typeof replicationController>;
export type StatefulSet = z.infer<typeof statefulSet>;
export type DaemonSet = z.infer<typeof daemonSet>;
export type Job = z.infer<typeof job>;
export type Scalable = Deployment | DeploymentConfig | ReplicaSet | ReplicationController | StatefulSet;
export type Workload = Scalable | DaemonSet | Job;

const SCALABLE_KINDS = [
  'Deployment',
  'DeploymentConfig',
  'ReplicaSet',
  'ReplicationController',
  'StatefulSet',
] as const;
export const WORKLOAD_KINDS = [...SCALABLE_KINDS, 'DaemonSet', 'Job'] as const;

export function isScalable(object: { kind: string }): object is Scalable {
  return SCALABLE_KINDS.some((kind) => kind === object.kind);
}

export function isWorkload(object: { kind: string }): object is Workload {
  return WORKLOAD_KINDS.some((kind) => kind === object.kind);
}

export function replicasOf(workload: Scalable): number {
  return workload.spec.replicas ?? 1;
}

/** Older API versions let the selector default to the template's labels. */
export function selectorOf(workload: Workload): LabelSelector {
  const matchLabels = workload.spec.template.metadata?.labels;
  if (workload.kind === 'ReplicationController' || workload.kind === 'DeploymentConfig') {
    return { matchLabels: workload.spec.selector ?? matchLabels };
  }
  return workload.spec.selector ?? { matchLabels };
}

export function resolvePercent(value: number | string, total: number, round: (exact: number) => number): number {
  return typeof value === 'number' ? value : round((parseInt(value) * total) / 100);
}
