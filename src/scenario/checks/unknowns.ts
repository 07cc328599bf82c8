import { unknownRuns } from '../../cluster/addons/cronJob';
import { hasYetToLook } from '../../cluster/addons/load/horizontalPodAutoscaler';
import { unknownUsage } from '../../cluster/addons/load/status';
import { scaleTargetOf, type StoredHpa } from '../../cluster/addons/load/targets';
import type { Cluster } from '../../cluster/cluster';
import type { Stored } from '../../cluster/state/objectStore';
import { podsIn } from '../../manifests/omissions/pods';
import type { CronJob } from '../../model/kinds/cronJob';
import { boundsOf } from '../../model/kinds/horizontalPodAutoscaler';
import type { Omission } from '../../model/kinds/omission';
import { getOrCreate } from '../../model/maps';
import { replicasOf } from '../../model/workloads';

/** An object that is simulated, but lacks what would decide its pods. */
export interface Unknown {
  key: string;
  /** The object as if it had been skipped. */
  omission: Omission;
  why: string;
}

function omissionFor({ object }: Stored, bearing: Omit<Omission['spec'], 'source'>): Omission {
  const {
    kind,
    metadata: { name, namespace },
  } = object;
  return {
    kind: 'Omission',
    metadata: { name: `${kind.toLowerCase()}.${name}`, namespace },
    spec: { source: { kind, name }, ...bearing },
  };
}

function ofHpa(cluster: Cluster, stored: StoredHpa): Unknown[] {
  const { key, object } = stored;
  const target = scaleTargetOf(cluster, object);
  const why = target
    ? (unknownUsage(cluster, object) ??
      (hasYetToLook(cluster, stored) && 'no time has passed for it to see the demand'))
    : 'its target is not simulated';
  if (!why || (target && replicasOf(target.object) === 0)) return [];
  const { min: minReplicas, max: maxReplicas } = boundsOf(object);
  const omission = omissionFor(stored, {
    effect: 'ScalesTarget',
    target: object.spec.scaleTargetRef,
    minReplicas,
    maxReplicas,
  });
  return [{ key, omission, why }];
}

const cronOmissions = new WeakMap<CronJob, Omission>();

function ofCronJob(stored: Stored<CronJob>): Unknown[] {
  const { key, object } = stored;
  const why = unknownRuns(stored);
  if (!why) return [];
  const omission = getOrCreate(cronOmissions, object, () =>
    omissionFor(stored, { effect: 'CreatesPods', pods: podsIn(object.spec) }),
  );
  return [{ key, omission, why }];
}

export const MAY_BE_UNKNOWN = ['HorizontalPodAutoscaler', 'CronJob'] as const;

export const unknownsIn = (cluster: Cluster): Unknown[] => [
  ...cluster.objects.all('HorizontalPodAutoscaler').flatMap((stored) => ofHpa(cluster, stored)),
  ...cluster.objects.all('CronJob').flatMap(ofCronJob),
];
