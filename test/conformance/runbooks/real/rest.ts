import { setTimeout as sleep } from 'node:timers/promises';
import type { Program } from '../../recorder/program';
import type { ApiObject } from '../apiObject';
import { pathOf, type Mirror } from './mirror';

/** The Job controller gathers changes for a second. A pod's claims are looked at, and quotas recounted, once a second. */
const BATCH_PERIOD = 1000;
/** How long a sign of work under way is believed without any change. */
const OVERDUE = 2500;
/** Of a Job after its second failure. */
const JOB_BACKOFF = 21_000;
/** The pod garbage collector makes its round every 20 seconds. */
const COLLECTION = 25_000;
const LONGEST = 60_000;

const awaitsNode = ({ kind, spec }: ApiObject): boolean => kind === 'Pod' && !spec.nodeName;

/** No kubelet will end it, and a Job that replaces only failed pods holds it until something does. */
const awaitsCollection = (pod: ApiObject): boolean => awaitsNode(pod) && !!pod.metadata.deletionTimestamp;

function isUnderWay(object: ApiObject): boolean {
  const { kind, metadata, status } = object;
  if (kind === 'Pod') {
    const isJudged = status?.conditions?.some(({ reason }) => /^(Unschedulable|SchedulingGated)$/.test(reason ?? ''));
    return awaitsNode(object) && (!isJudged || !!status?.nominatedNodeName);
  }
  const reportsGeneration = /^(Deployment|Replica|StatefulSet|DaemonSet|PodDisruptionBudget)/.test(kind);
  return reportsGeneration && (status?.observedGeneration ?? 0) < metadata.generation!;
}

function fallsShort({ kind, spec, status = {} }: ApiObject): boolean {
  if (kind === 'PersistentVolumeClaim') return status.phase !== 'Bound';
  if (kind === 'Job') return !spec.suspend && !status.conditions?.some(({ type }) => /^(Complete|Failed)$/.test(type));
  if (kind === 'DaemonSet') return (status.updatedNumberScheduled ?? 0) < (status.desiredNumberScheduled ?? 0);
  return /^(Replica|StatefulSet)/.test(kind) && (status.replicas ?? 0) < spec.replicas!;
}

function backsOff(job: ApiObject): boolean {
  const { parallelism = 1, completions } = job.spec;
  const { active = 0, succeeded = 0, failed } = job.status ?? {};
  const missing = completions === undefined ? (succeeded ? 0 : parallelism) : completions - succeeded;
  return !!failed && fallsShort(job) && active < Math.min(parallelism, missing);
}

/** Tells when the real cluster has come to rest. */
export class Rest {
  private heldUntil = 0;
  private changes = 0;
  private nudges = 0;
  /** Whether anything could have refused a pod since the cluster was emptied. */
  private hadAdmission = false;
  /** The kinds that have changed since the last rest. */
  private readonly changed = new Set<string>();

  constructor(
    private readonly mirror: Mirror,
    private readonly programs: Program[],
  ) {
    mirror.listeners.push(({ kind, metadata }) => {
      this.changed.add(kind);
      if (kind === 'Pod' || kind === 'PersistentVolume') this.changes++;
      if (/^(ResourceQuota|LimitRange|PriorityClass|RuntimeClass)$/.test(kind)) this.hadAdmission = true;
      const ofJob = kind === 'Pod' && metadata.ownerReferences?.[0].kind === 'Job';
      const ofBinding =
        kind === 'PersistentVolume' && mirror.all('Pod').some((pod) => awaitsNode(pod) && pod.spec.volumes);
      if (ofJob || ofBinding || kind === 'ResourceQuota') this.heldUntil = Date.now() + BATCH_PERIOD;
    });
  }

  reset(): void {
    this.heldUntil = 0;
    this.hadAdmission = false;
  }

  /** Resolves once nothing has changed for `quiet` milliseconds, and no retry would change anything. */
  async reached(quiet: number): Promise<void> {
    const deadline = Date.now() + LONGEST;
    await this.silence(quiet, deadline);
    for (let seen = -1; seen < this.changes;) {
      seen = this.changes;
      const waiting = this.mirror.listed
        .map(({ object }) => object)
        .filter((object) => this.mayRetry(object) || this.mayBeStale(object));
      this.changed.clear();
      if (waiting.length === 0) return;
      // Any change to an object puts it at the head of its controller's queue.
      const patch = { metadata: { annotations: { nudge: String(++this.nudges) } } };
      await Promise.all(waiting.map((object) => this.mirror.write('PATCH', pathOf(object), patch)));
      if (waiting.some(({ kind, status }) => kind === 'Job' && !status?.active))
        this.heldUntil = Date.now() + BATCH_PERIOD;
      await this.silence(quiet, deadline);
    }
  }

  /** Whether its controller may be waiting to try again, which can take minutes. */
  private mayRetry(object: ApiObject): boolean {
    const { kind, spec, status } = object;
    // Only the next resync, within 15 seconds, gives a volume back the claimRef that was taken from it.
    if (kind === 'PersistentVolumeClaim' && status?.phase === 'Bound')
      return this.mirror
        .all('PersistentVolume')
        .some((one) => one.metadata.name === spec.volumeName && !one.spec.claimRef);
    const isReady = kind === 'StatefulSet' && (status?.readyReplicas ?? 0) === (status?.replicas ?? 0);
    return fallsShort(object) && (this.hadAdmission || isReady || kind === 'PersistentVolumeClaim');
  }

  /**
   * A node's change wakes a DaemonSet only to add or remove a pod, a pod's change wakes only one of its budgets, and a
   * claim's change wakes no StatefulSet.
   */
  private mayBeStale({ kind }: ApiObject): boolean {
    if (kind === 'StatefulSet')
      return this.changed.has('PersistentVolumeClaim') && this.mirror.all('Pod').some(awaitsNode);
    if (kind === 'DaemonSet') return this.changed.has('Node');
    return kind === 'PodDisruptionBudget' && this.changed.has('Pod') && this.mirror.all(kind).length > 1;
  }

  /** On a crowded machine, silence may only mean that a controller is waiting for a core. */
  private get isBusy(): boolean {
    return this.programs.some(({ isBusy }) => isBusy);
  }

  private async silence(quiet: number, deadline: number): Promise<void> {
    const { mirror } = this;
    for (const began = Date.now(); Date.now() < deadline; await sleep(15)) {
      const silent = Date.now() - Math.max(began, mirror.changedAt, this.heldUntil);
      if (silent < quiet || mirror.isWriting) continue;
      if (mirror.all('Namespace').some(({ metadata }) => metadata.deletionTimestamp)) continue;
      if (silent < OVERDUE && mirror.listed.some(({ object }) => isUnderWay(object))) continue;
      if (silent < JOB_BACKOFF && this.changed.has('Pod') && mirror.all('Job').some(backsOff)) continue;
      if (silent < COLLECTION && mirror.all('Pod').some(awaitsCollection)) continue;
      if (this.isBusy) continue;
      // If this process was the one held up, changes are waiting to be read.
      const { changedAt } = mirror;
      await mirror.ping();
      await sleep(15);
      if (!this.isBusy && mirror.changedAt === changedAt) return;
    }
    throw new Error('The real cluster did not come to rest.');
  }
}
