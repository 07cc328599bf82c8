import * as z from 'zod';
import type { Labels } from './labels';
import { metadata } from './metadata';
import { preemptionPolicy, toleration } from './pod';
import { ANY_OTHER, count, faultless, fields, flag, intOrPercent, labels, listOf, quantities, text } from './schema';
import { labelSelector, requirementsOf, selects } from './selectors';

const head = { apiVersion: text, metadata };

export const SYSTEM_PRIORITIES: Readonly<Record<string, number>> = {
  'system-cluster-critical': 2_000_000_000,
  'system-node-critical': 2_000_001_000,
};

export const namespace = fields({ ...head, kind: z.literal('Namespace') }, 'spec status');

export const service = fields(
  { ...head, kind: z.literal('Service'), spec: fields({ selector: labels.optional() }, ANY_OTHER).optional() },
  'status',
);

export const priorityClass = fields(
  {
    ...head,
    kind: z.literal('PriorityClass'),
    value: z.int().min(-2147483648).default(0),
    globalDefault: flag,
    preemptionPolicy,
  },
  'description',
).check(
  faultless(
    ({ metadata: { name }, value }) =>
      value > 1e9 && SYSTEM_PRIORITIES[name] !== value && 'only the system classes may be above 1000000000',
    'value',
  ),
);

export const runtimeClass = fields(
  {
    ...head,
    kind: z.literal('RuntimeClass'),
    overhead: fields({ podFixed: quantities.optional() }).optional(),
    scheduling: fields({ nodeSelector: labels.optional(), tolerations: listOf(toleration) }).optional(),
  },
  'handler',
);

const amounts = quantities.optional();

export const limitRange = fields({
  ...head,
  kind: z.literal('LimitRange'),
  spec: fields({
    limits: listOf(
      fields({
        type: z.string(),
        default: amounts,
        defaultRequest: amounts,
        min: amounts,
        max: amounts,
        maxLimitRequestRatio: amounts,
      }),
    ),
  }),
});

export const podDisruptionBudget = fields({
  ...head,
  kind: z.literal('PodDisruptionBudget'),
  spec: fields({
    selector: labelSelector.optional(),
    minAvailable: intOrPercent.optional(),
    maxUnavailable: intOrPercent.optional(),
    unhealthyPodEvictionPolicy: z.enum(['IfHealthyBudget', 'AlwaysAllow']).optional(),
  }).check(
    faultless(
      ({ minAvailable, maxUnavailable }) =>
        minAvailable !== undefined &&
        maxUnavailable !== undefined &&
        'minAvailable and maxUnavailable cannot both be set',
    ),
  ),
  status: fields({ disruptionsAllowed: count.optional() }, ANY_OTHER).optional(),
});

export type PodDisruptionBudget = z.infer<typeof podDisruptionBudget>;

/** An empty selector covers every pod in policy/v1, and none in v1beta1. */
export function budgetSelects({ apiVersion, spec: { selector } }: PodDisruptionBudget, own: Labels): boolean {
  return selects(selector, own) && (apiVersion !== 'policy/v1beta1' || requirementsOf(selector ?? {}).length > 0);
}
