import * as z from 'zod';
import { atMostAll, differs, dnsLabelError, forbidden, invalid, type FieldErrors } from '../fieldErrors';
import { valueAt } from '../mappings';
import { metadata } from '../metadata';
import { ANY_OTHER, count, fields, intOrPercent, listOf, text } from '../schema';
import { claimSpec, claimSpecErrors, missingFromClaimSpec, withClaimDefaults } from '../storage';
import { missingFromWorkload, replicas, selecting, selectsOwnPods, templateErrors } from '../workloadSpec';
import { defineKind } from './definition';

const MAX_UNAVAILABLE = 'spec.updateStrategy.rollingUpdate.maxUnavailable';

const retention = z.enum(['Retain', 'Delete']).optional();

const schema = fields({
  apiVersion: text,
  metadata,
  kind: z.literal('StatefulSet'),
  spec: fields({
    replicas,
    ...selecting,
    serviceName: text,
    revisionHistoryLimit: count.optional(),
    podManagementPolicy: z.enum(['OrderedReady', 'Parallel']).optional(),
    ordinals: fields({ start: count.optional() }).optional(),
    updateStrategy: fields({
      type: z.enum(['RollingUpdate', 'OnDelete']).optional(),
      rollingUpdate: fields({ partition: count.optional(), maxUnavailable: intOrPercent.optional() }).optional(),
    }).optional(),
    volumeClaimTemplates: listOf(fields({ metadata, spec: claimSpec }, 'apiVersion kind status')),
    persistentVolumeClaimRetentionPolicy: fields({ whenDeleted: retention, whenScaled: retention }).optional(),
  }).check(selectsOwnPods),
  status: fields({ currentRevision: text, updateRevision: text }, ANY_OTHER).optional(),
});

export type StatefulSet = z.infer<typeof schema>;

export function withoutMaxUnavailable(set: StatefulSet): StatefulSet {
  const { maxUnavailable, ...rollingUpdate } = set.spec.updateStrategy?.rollingUpdate ?? {};
  return { ...set, spec: { ...set.spec, updateStrategy: { ...set.spec.updateStrategy, rollingUpdate } } };
}

/** A patch that was stored while this field was dropped has a marker for its value. */
function convert(set: Record<string, unknown>): unknown {
  const given = valueAt(set, MAX_UNAVAILABLE);
  return typeof given === 'string' && given.startsWith('pruned') ? withoutMaxUnavailable(set as StatefulSet) : set;
}

/** Only for a release that keeps the field. */
export function maxUnavailableErrors({ spec }: StatefulSet): FieldErrors {
  const given = spec.updateStrategy?.rollingUpdate?.maxUnavailable;
  return [
    parseInt(`${given}`) === 0 && invalid(MAX_UNAVAILABLE, given, 'cannot be 0'),
    atMostAll(MAX_UNAVAILABLE, given),
  ];
}

/** A strategy that names its type gets no `rollingUpdate`. */
function fillDefaults({ spec: { updateStrategy, volumeClaimTemplates } }: StatefulSet): object {
  const rolls = !updateStrategy?.type || updateStrategy.rollingUpdate;
  return {
    spec: {
      updateStrategy: rolls ? { type: 'RollingUpdate', rollingUpdate: { partition: 0 } } : undefined,
      volumeClaimTemplates: volumeClaimTemplates?.map(({ spec }) => ({ spec: withClaimDefaults(spec) })),
    },
  };
}

const eachClaim = ({ spec }: StatefulSet, check: typeof claimSpecErrors): FieldErrors =>
  spec.volumeClaimTemplates?.flatMap((claim, at) => check(claim.spec, `spec.volumeClaimTemplates[${at}].spec`)) ?? [];

function errors(set: StatefulSet): FieldErrors {
  const { type, rollingUpdate } = set.spec.updateStrategy ?? {};
  return [
    ...templateErrors(set),
    ...eachClaim(set, claimSpecErrors),
    type === 'OnDelete' &&
      rollingUpdate &&
      invalid('spec.updateStrategy.rollingUpdate', rollingUpdate, "only allowed for updateStrategy 'RollingUpdate'"),
  ];
}

function updateErrors(old: StatefulSet, updated: StatefulSet): FieldErrors {
  // A set that was rebuilt from its pods does not know its Service.
  const fixed = [
    'selector',
    'podManagementPolicy',
    'volumeClaimTemplates',
    ...(old.spec.serviceName ? ['serviceName'] : []),
  ];
  return [
    fixed.some((field) => differs(old, updated, `spec.${field}`)) &&
      forbidden(
        'spec',
        "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
      ),
  ];
}

export const statefulSet = defineKind({
  schema,
  apiVersion: 'apps/v1',
  groups: ['apps'],
  namespaced: true,
  convert,
  shortNames: ['sts'],
  inAll: true,
  workload: true,
  scalable: true,
  rollsOut: true,
  hasOrdinals: true,
  spreadByDefault: true,
  defaults: {
    replicas: 1,
    revisionHistoryLimit: 10,
    podManagementPolicy: 'OrderedReady',
    persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Retain', whenScaled: 'Retain' },
  },
  fillDefaults,
  errors,
  missing: (set: StatefulSet) => [
    dnsLabelError('metadata.name', set.metadata.name),
    ...missingFromWorkload(set),
    ...eachClaim(set, missingFromClaimSpec),
  ],
  updateErrors,
});
