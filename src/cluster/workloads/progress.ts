import { KINDS } from '../../model/kinds';
import type { Deployment } from '../../model/kinds/deployment';
import { replicasOf, type Workload } from '../../model/workloads';
import type { Cluster } from '../cluster';
import { Table } from '../state/journal';
import type { Stored } from '../state/objectStore';
import { StateKey } from '../state/stateKey';

const REASONS = [
  'ReplicaSetUpdated',
  'NewReplicaSetAvailable',
  'ProgressDeadlineExceeded',
  'DeploymentPaused',
  'DeploymentResumed',
] as const;

/** A Deployment's condition Progressing. */
export interface Progress {
  reason: (typeof REASONS)[number];
  /** In seconds waited. */
  since: number;
}

export const progress = new StateKey<Progress>();

export const isTimed = (stored: Stored<Workload>): stored is Stored<Deployment> =>
  'progressDeadlineSeconds' in KINDS[stored.object.kind].defaults;

/** It stands for no deadline at all. */
const LARGEST_INT = 2 ** 31 - 1;

/** In seconds waited; Infinity where no rollout is being timed. */
export function progressDeadlineOf(stored: Stored<Deployment>, condition = progress.of(stored)): number {
  const seconds = stored.object.spec.progressDeadlineSeconds ?? KINDS.Deployment.defaults.progressDeadlineSeconds;
  const runs = condition?.reason === 'ReplicaSetUpdated' || condition?.reason === 'DeploymentResumed';
  return runs && seconds < LARGEST_INT ? condition.since + seconds : Infinity;
}

interface Counts {
  /** The ordinal of its newest ReplicaSet. */
  newest: number;
  updated: number;
  old: number;
  ready: number;
  available: number;
}

const differ = (a: Counts, b: Counts): boolean =>
  a.newest !== b.newest ||
  a.updated !== b.updated ||
  a.old !== b.old ||
  a.ready !== b.ready ||
  a.available !== b.available;

/** Without the condition, a dump's Deployment that has no old pods is taken to have finished its last rollout. */
function firstReason({ metadata, status }: Deployment, { old }: Counts): Progress['reason'] {
  const dumped = REASONS.find((reason) => status?.conditions?.some((one) => one.reason === reason));
  const isPast = metadata.creationTimestamp && !status?.conditions?.length && old === 0;
  return dumped ?? (isPast ? 'NewReplicaSetAvailable' : 'ReplicaSetUpdated');
}

/** A deadline changes nothing but the condition, so a wait need not stop for it: the next sync finds it past. */
export class ProgressTracker {
  /** By the Deployment's ordinal. They change in every round of a rollout, which its own state should not. */
  private readonly counts: Table<number, Counts>;

  constructor(private readonly cluster: Cluster) {
    this.counts = new Table(cluster.journal);
  }

  update(stored: Stored<Deployment>, sets: Stored[], current: Stored | undefined): void {
    const { objects, state } = this.cluster;
    const waited = state.get('waited');
    const now = this.count(sets, current);
    const before = this.counts.get(stored.ordinal) ?? now;
    if (before === now || differ(before, now)) this.counts.set(stored.ordinal, now);
    const known = progress.of(stored);
    const last = known ?? { reason: firstReason(stored.object, now), since: waited };
    const reason = this.nextReason(stored, last, before, now);
    const next = reason && (reason !== last.reason || waited !== last.since) ? { reason, since: waited } : last;
    objects.setState(stored.key, progress.entry(next));
  }

  private count(sets: Stored[], current: Stored | undefined): Counts {
    const counts = { newest: -1, updated: 0, old: 0, ready: 0, available: 0 };
    for (const set of sets) {
      const { active, ready, available } = this.cluster.pods.replicaCountsOf(set.key);
      counts[set === current ? 'updated' : 'old'] += active;
      counts.ready += ready;
      counts.available += available;
      counts.newest = Math.max(counts.newest, set.ordinal);
    }
    return counts;
  }

  /** Null leaves the condition as it is. */
  private nextReason(
    stored: Stored<Deployment>,
    last: Progress,
    before: Counts,
    now: Counts,
  ): Progress['reason'] | null {
    const unless = (reason: Progress['reason']): Progress['reason'] | null => (last.reason === reason ? null : reason);
    if (stored.object.spec.paused)
      return last.reason === 'ProgressDeadlineExceeded' ? null : unless('DeploymentPaused');
    if (last.reason === 'DeploymentPaused') return 'DeploymentResumed';
    if (now.newest > before.newest) return 'ReplicaSetUpdated';
    const desired = replicasOf(stored.object);
    // Scaling is not timed.
    const isComplete =
      last.reason === 'NewReplicaSetAvailable' || (now.updated === desired && now.available === desired);
    if (isComplete && now.old === 0) return unless('NewReplicaSetAvailable');
    if (
      now.old < before.old ||
      now.updated > before.updated ||
      now.ready > before.ready ||
      now.available > before.available
    )
      return 'ReplicaSetUpdated';
    return progressDeadlineOf(stored, last) <= this.cluster.state.get('waited') ? 'ProgressDeadlineExceeded' : null;
  }
}
