import { formatIndexes } from '../../model/indexes';
import type { ObjectOf } from '../../model/kinds';
import { qualifiedPlural, type ApiKind } from '../../model/objects';
import { onDemand } from '../../model/onDemand';
import type { Workload } from '../../model/workloads';
import { budgetStatus } from '../api/eviction';
import { timestampOf } from '../api/store';
import type { Cluster } from '../cluster';
import { daemonCensus } from '../controllers/daemonSet';
import { rolloutLimits } from '../controllers/deployment';
import { quotaStatus } from '../quota/usage';
import type { Stored } from '../state/objectStore';
import { hasEnded, isActive } from '../state/podRecord';
import { hashLabelOf, settledTemplate } from './controllerRevisions';
import { jobStatus } from './jobStatus';
import { createFailure, revisionOf } from './podControl';
import { progress, type Progress } from './progress';
import { currentRevision, revisionsOf, type DeploymentLike } from './replicaSetRevisions';
import { refusedPartOf, rolloutStatus } from './status';

const hpa = onDemand(() => import('../addons/load/status'));

export interface Condition {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  reason?: string;
  message?: string;
}

export interface ApiStatus {
  conditions?: Condition[];
  [field: string]: unknown;
}

type StatusOf<Kind extends ApiKind> = (cluster: Cluster, stored: Stored<ObjectOf<Kind>>) => ApiStatus;

const truth = (holds: unknown): Condition['status'] => (holds ? 'True' : 'False');

/** The API leaves out most counts of 0. */
const nonZero = (counts: Record<string, number>): Record<string, number> =>
  Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));

const listed = (conditions: (Condition | false | undefined | '')[]): Condition[] | undefined =>
  conditions.some(Boolean) ? conditions.filter((one) => !!one) : undefined;

function replicaFailure(refused: Stored | undefined): Condition | undefined {
  const message = createFailure.of(refused);
  return message ? { type: 'ReplicaFailure', status: 'True', reason: 'FailedCreate', message } : undefined;
}

const PROGRESS: Record<Progress['reason'], [status: Condition['status'], message: string]> = {
  ReplicaSetUpdated: ['True', 'ReplicaSet % is progressing.'],
  NewReplicaSetAvailable: ['True', 'ReplicaSet % has successfully progressed.'],
  ProgressDeadlineExceeded: ['False', 'ReplicaSet % has timed out progressing.'],
  DeploymentPaused: ['Unknown', 'Deployment is paused'],
  DeploymentResumed: ['Unknown', 'Deployment is resumed'],
};

function progressing(cluster: Cluster, stored: Stored<DeploymentLike>): Condition | undefined {
  const type = 'Progressing';
  const refusal = createFailure.of(stored);
  if (refusal) {
    const message = `Failed to create new replica set ${/"[^"]*"/.exec(refusal)?.[0]}: ${refusal}`;
    return { type, status: 'False', reason: 'ReplicaSetCreateError', message };
  }
  const { reason } = progress.of(stored) ?? {};
  if (!reason) return undefined;
  const set = currentRevision(stored.object, revisionsOf(cluster, stored));
  const [status, message] = PROGRESS[reason];
  return { type, status, reason, message: message.replace('%', `"${set?.object.metadata.name}"`) };
}

function deploymentStatus(cluster: Cluster, stored: Stored<DeploymentLike>): ApiStatus {
  const { desired, total, updated, ready, available } = rolloutStatus(cluster, stored);
  const wanted = revisionsOf(cluster, stored).reduce((sum, set) => sum + rolloutStatus(cluster, set).desired, 0);
  const suffices = available >= desired - rolloutLimits(stored.object).unavailable;
  const refused = refusedPartOf(cluster, stored);
  return {
    ...nonZero({
      replicas: total,
      updatedReplicas: updated,
      readyReplicas: ready,
      availableReplicas: available,
      unavailableReplicas: wanted - available,
    }),
    conditions: listed([
      {
        type: 'Available',
        status: truth(suffices),
        reason: suffices ? 'MinimumReplicasAvailable' : 'MinimumReplicasUnavailable',
        message: `Deployment ${suffices ? 'has' : 'does not have'} minimum availability.`,
      },
      refused !== stored && replicaFailure(refused),
      progressing(cluster, stored),
    ]),
  };
}

function replicatorStatus(cluster: Cluster, stored: Stored<Workload>): ApiStatus {
  const { total, ready, available } = rolloutStatus(cluster, stored);
  return {
    replicas: total,
    ...nonZero({ readyReplicas: ready, availableReplicas: available }),
    conditions: listed([replicaFailure(stored)]),
  };
}

const statefulSetStatus: StatusOf<'StatefulSet'> = (cluster, stored) => {
  const { updated, ready, available } = rolloutStatus(cluster, stored);
  const pods = cluster.pods.ownedBy(stored.key);
  const { template } = stored.object.spec;
  const settled = settledTemplate.of(stored) ?? template;
  const current = pods.filter((pod) => isActive(pod) && pod.revision === revisionOf(settled)).length;
  return {
    replicas: pods.length,
    availableReplicas: available,
    ...nonZero({ readyReplicas: ready, currentReplicas: current, updatedReplicas: updated }),
    currentRevision: hashLabelOf(stored, settled),
    updateRevision: hashLabelOf(stored, template),
  };
};

const daemonSetStatus: StatusOf<'DaemonSet'> = (cluster, stored) => {
  const { desired, total, updated, ready, available } = rolloutStatus(cluster, stored);
  return {
    desiredNumberScheduled: desired,
    currentNumberScheduled: total,
    numberReady: ready,
    numberMisscheduled: daemonCensus(cluster, stored).misscheduled,
    ...nonZero({ updatedNumberScheduled: updated, numberAvailable: available, numberUnavailable: desired - available }),
  };
};

const jobApiStatus: StatusOf<'Job'> = (cluster, stored) => {
  const job = jobStatus.of(stored);
  if (!job) return {};
  const { end, succeeded, failed } = job;
  const { total, ready } = rolloutStatus(cluster, stored);
  const terminating = cluster.pods.ownedBy(stored.key).filter((pod) => pod.leaving && !hasEnded(pod)).length;
  const [startTime, completionTime] = [job.startTime, job.completionTime].map((at) =>
    at ? timestampOf(at) : undefined,
  );
  return {
    ...nonZero({ active: total, succeeded, failed }),
    ready,
    terminating,
    startTime,
    completionTime,
    completedIndexes: formatIndexes(job.completedIndexes) || undefined,
    failedIndexes: formatIndexes(job.failedIndexes) || undefined,
    conditions: listed([
      !end &&
        stored.object.spec.suspend && {
          type: 'Suspended',
          status: 'True',
          reason: 'JobSuspended',
          message: 'Job suspended',
        },
      end && { ...end, type: end.type === 'Failed' ? 'FailureTarget' : 'SuccessCriteriaMet', status: 'True' },
      end && terminating === 0 && { ...end, status: 'True' },
    ]),
  };
};

const budgetApiStatus: StatusOf<'PodDisruptionBudget'> = (cluster, { object }) => {
  const { expected, healthy, desiredHealthy, disruptionsAllowed, uncountable } = budgetStatus(cluster, object);
  const reason = uncountable ? 'SyncFailed' : disruptionsAllowed ? 'SufficientPods' : 'InsufficientPods';
  const message = uncountable
    ? `${qualifiedPlural(uncountable.kind as ApiKind)} does not implement the scale subresource`
    : '';
  return {
    expectedPods: expected,
    currentHealthy: uncountable ? 0 : healthy,
    desiredHealthy,
    disruptionsAllowed,
    conditions: [{ type: 'DisruptionAllowed', status: truth(disruptionsAllowed), reason, message }],
  };
};

const STATUSES: { [Kind in ApiKind]?: StatusOf<Kind> } = {
  Deployment: deploymentStatus,
  DeploymentConfig: deploymentStatus,
  Rollout: deploymentStatus,
  ReplicaSet: replicatorStatus,
  ReplicationController: replicatorStatus,
  StatefulSet: statefulSetStatus,
  DaemonSet: daemonSetStatus,
  Job: jobApiStatus,
  HorizontalPodAutoscaler: (cluster, stored) => ({ ...hpa().hpaStatus(cluster, stored) }),
  PodDisruptionBudget: budgetApiStatus,
  ResourceQuota: (cluster, { object }) => quotaStatus(cluster, object),
  PersistentVolume: (_, { object }) => ({ phase: 'Available', ...object.status }),
  PersistentVolumeClaim: (_, { object }) => ({ phase: 'Pending', ...object.status }),
};

/** The `status` that an object's controller would have written by now. Nothing for a kind that keeps its own. */
export const statusOf = (cluster: Cluster, stored: Stored): ApiStatus | undefined =>
  STATUSES[stored.object.kind]?.(cluster, stored as Stored<never>);
