import {
  boundsOf,
  metricsOf,
  type HorizontalPodAutoscaler,
  type Metric,
} from '../../../model/kinds/horizontalPodAutoscaler';
import { formatQuantity } from '../../../model/quantity';
import { replicasOf } from '../../../model/workloads';
import type { Cluster } from '../../cluster';
import type { Condition } from '../../workloads/apiStatus';
import type { Limit } from './behavior';
import { demandsOf } from './demand';
import { isMeasured, resourceOf, type Measured, type Reading } from './readings';
import { historiesOf, type Sync } from './sync';
import { isAmbiguous, scaleTargetOf, targetKeyOf, type StoredHpa } from './targets';

const LIMITS: Record<Limit, string> = {
  ScaleUpLimit: 'is increasing faster than the maximum scale rate',
  ScaleDownLimit: 'is decreasing faster than the maximum scale rate',
  TooManyReplicas: 'is more than the maximum replica count',
  TooFewReplicas: 'is less than the minimum replica count',
};

const condition = (type: string, holds: boolean, reason: string, message: string): Condition => ({
  type,
  status: holds ? 'True' : 'False',
  reason,
  message,
});
const able = (reason: string, message: string): Condition => condition('AbleToScale', true, reason, message);
const inactive = (reason: string, message: string): Condition[] => [
  able('SucceededGetScale', "the HPA controller was able to get the target's current scale"),
  condition('ScalingActive', false, reason, message),
];

function limited(limit: Sync['limit']): Condition[] {
  if (limit) return [condition('ScalingLimited', true, limit, `the desired replica count ${LIMITS[limit]}`)];
  return limit === null
    ? [condition('ScalingLimited', false, 'DesiredWithinRange', 'the desired count is within the acceptable range')]
    : [];
}

export const decisive = ({ readings, recommended }: Sync): Measured | undefined =>
  readings.filter(isMeasured).find(({ replicas }) => replicas === recommended);

export const metricInWords = ({ resource, isUtilization }: Measured): string =>
  `${resource} resource${isUtilization ? ' utilization (percentage of request)' : ''}`;

/** Of the first metric without a reading. */
export function failureOf(
  hpa: HorizontalPodAutoscaler,
  readings: Reading[],
): { reason: string; message: string } | null {
  const at = readings.findIndex((one) => !isMeasured(one));
  const [reading, metric] = [readings[at], metricsOf(hpa)[at]];
  if (!metric || isMeasured(reading)) return null;
  const { name, target } = metric.resource ?? {};
  const what = name
    ? `${name} ${target?.averageValue ? 'usage' : 'utilization'}`
    : `${metric.type.toLowerCase()} metric`;
  return { reason: `FailedGet${metric.type}Metric`, message: `failed to get ${what}: ${reading.message}` };
}

function ability({ current, recommended, stabilized, replicas }: Sync, hasBehavior: boolean): Condition {
  if (replicas !== current)
    return able('SucceededRescale', `the HPA controller was able to update the target scale to ${replicas}`);
  if (stabilized === recommended) return able('ReadyForNewScale', 'recommended size matches current size');
  return hasBehavior && (recommended ?? 0) >= current
    ? able(
        'ScaleUpStabilized',
        'recent recommendations were lower than current one, applying the lowest recent recommendation',
      )
    : able(
        'ScaleDownStabilized',
        'recent recommendations were higher than current one, applying the highest recent recommendation',
      );
}

function conditionsOf(cluster: Cluster, hpa: HorizontalPodAutoscaler, sync: Sync | null): Condition[] {
  const target = scaleTargetOf(cluster, hpa);
  const { kind, name } = hpa.spec.scaleTargetRef;
  if (!target) {
    const message = `the HPA controller was unable to get the target's current scale: ${kind} "${name}" not found`;
    return [condition('AbleToScale', false, 'FailedGetScale', message)];
  }
  if (replicasOf(target.object) === 0)
    return inactive('ScalingDisabled', 'scaling is disabled since the replica count of the target is zero');
  if (isAmbiguous(cluster, hpa)) return inactive('AmbiguousSelector', 'its pods are controlled by more than one HPA');
  const measured = sync && decisive(sync);
  if (!measured) {
    const { reason, message } = (sync && failureOf(hpa, sync.readings)) ?? {
      reason: `FailedGet${metricsOf(hpa)[0].type}Metric`,
      message: unknownUsage(cluster, hpa) ?? 'it has not looked yet',
    };
    return [
      ...inactive(reason, `the HPA was unable to compute the replica count: ${message}`),
      ...limited(sync?.limit),
    ];
  }
  const found = `the HPA was able to successfully calculate a replica count from ${metricInWords(measured)}`;
  return [
    ability(sync, !!hpa.spec.behavior),
    condition('ScalingActive', true, 'ValidMetricFound', found),
    ...limited(sync.limit),
  ];
}

/** Why a real HPA may choose any size between its bounds. Null where all that it reads is known. */
export function unknownUsage(cluster: Cluster, hpa: HorizontalPodAutoscaler): string | null {
  const resources = metricsOf(hpa).map(resourceOf);
  const demand = demandsOf(cluster).get(targetKeyOf(hpa));
  if (resources.includes(undefined)) return 'it scales on a metric that is not simulated';
  const missing = resources.find((resource) => resource && !demand?.[resource]);
  if (missing) return `no demand for ${missing} is set`;
  return isAmbiguous(cluster, hpa) ? 'it shares its target with another HPA' : null;
}

export interface HpaStatus {
  currentReplicas: number;
  desiredReplicas: number;
  /** One for each metric. */
  currentMetrics: {
    type: Metric['type'] | '';
    resource?: { name: string; current: { averageValue: string; averageUtilization?: number } };
  }[];
  conditions: Condition[];
}

export function hpaStatus(cluster: Cluster, { object: hpa, ordinal }: StoredHpa): HpaStatus {
  const target = scaleTargetOf(cluster, hpa);
  const replicas = target ? replicasOf(target.object) : 0;
  const sync = (replicas > 0 && historiesOf(cluster).get(ordinal)?.last) || null;
  const currentMetrics = metricsOf(hpa).map((metric, at): HpaStatus['currentMetrics'][0] => {
    const reading = sync?.readings[at];
    if (!reading || !isMeasured(reading) || reading.resource !== resourceOf(metric)) return { type: '' };
    const { resource: name, average, isUtilization, value } = reading;
    const current = {
      averageValue: formatQuantity(name, average),
      ...(isUtilization && { averageUtilization: value }),
    };
    return { type: metric.type, resource: { name, current } };
  });
  return {
    currentReplicas: sync?.current ?? replicas,
    desiredReplicas: sync?.replicas ?? Math.min(replicas, boundsOf(hpa).max),
    currentMetrics,
    conditions: conditionsOf(cluster, hpa, sync),
  };
}
