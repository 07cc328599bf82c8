import type { Cluster } from '../../cluster/cluster';
import { rolloutLimits } from '../../cluster/controllers/deployment';
import { plural } from '../../model/words';
import { replicasOf, type Workload } from '../../model/workloads';
import { command, mergePatch, referenceTo } from '../fixes/commands';
import { Cost, fixed, type Option } from '../fixes/remedy';
import { namesOf, shortfallOf, type Subject } from '../subjects';

interface Stall {
  subject: Subject;
  /** How many pods may be unavailable now, and at most. */
  allowed: number;
  replicas: number;
  patch(maxUnavailable: number): object;
}

function stallOf(subject: Subject, workload: Workload): Stall[] {
  if (workload.kind === 'DaemonSet' && workload.spec.updateStrategy?.rollingUpdate?.maxSurge) {
    const patch: Stall['patch'] = (maxUnavailable) => ({
      updateStrategy: { rollingUpdate: { maxSurge: 0, maxUnavailable } },
    });
    return [{ subject, allowed: 0, replicas: subject.pods.length, patch }];
  }
  if (workload.kind !== 'Deployment' && workload.kind !== 'DeploymentConfig') return [];
  const field = workload.kind === 'Deployment' ? 'rollingUpdate' : 'rollingParams';
  const patch: Stall['patch'] = (maxUnavailable) => ({ strategy: { [field]: { maxUnavailable } } });
  return [{ subject, allowed: rolloutLimits(workload).unavailable, replicas: replicasOf(workload), patch }];
}

/** For rollouts whose new pods wait for the place that an old one holds. Needs the cluster no longer once made. */
export function unblockRollouts(cluster: Cluster, subjects: readonly Subject[]): Option[] {
  const stalls = subjects
    .filter((subject) => {
      const { pending, outdated } = shortfallOf(cluster, subject);
      return pending > 0 && outdated > 0;
    })
    .flatMap((subject) => (subject.stored ? stallOf(subject, subject.stored.object) : []))
    .filter(({ allowed, replicas }) => allowed < replicas);
  if (stalls.length === 0) return [];
  const sized: Option['sized'] = (size) => {
    const limits = stalls.map(({ allowed, replicas }) => Math.min(replicas, allowed + size));
    const stopsAll = stalls.some(({ replicas }, index) => limits[index] === replicas);
    const most = Math.max(...limits);
    return {
      family: 'maxUnavailable',
      cost: stopsAll ? Cost.drop : Cost.correct,
      summary: `Let ${namesOf(stalls.map(({ subject }) => subject))} roll out with ${plural(most, 'pod')} unavailable`,
      tradeOff: stopsAll
        ? 'No replica at all may be running for a moment during each rollout.'
        : `Up to ${most} fewer ${most === 1 ? 'replica runs' : 'replicas run'} during each rollout.`,
      steps: stalls.map(({ subject, patch }, index) =>
        mergePatch(cluster, referenceTo(subject), subject.namespace, { spec: patch(limits[index]) }),
      ),
    };
  };
  return [{ most: Math.max(...stalls.map(({ allowed, replicas }) => replicas - allowed)), sized }];
}

export function undoRollouts(cluster: Cluster, subjects: readonly Subject[]): Option[] {
  const stalled = subjects.filter((subject) => shortfallOf(cluster, subject).outdated > 0);
  const remedy = {
    family: 'undo',
    cost: Cost.risk - 1,
    summary: `Undo the rollout of ${namesOf(stalled)}`,
    tradeOff: 'The change that was being rolled out is given up.',
    steps: stalled.map((subject) => command(cluster, ['rollout', 'undo', referenceTo(subject)], subject.namespace)),
  };
  return stalled.length ? [fixed(remedy)] : [];
}
