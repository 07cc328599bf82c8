import { parseDuration } from '../../../model/duration';
import { KINDS } from '../../../model/kinds';
import type { CronJob } from '../../../model/kinds/cronJob';
import type { Job } from '../../../model/kinds/job';
import { annotated } from '../../../model/metadata';
import { keyOf } from '../../../model/objects';
import { Refusal } from '../../../model/refusal';
import { DURATION_ANNOTATION } from '../../../model/wellKnown';
import { put, remove } from '../../api/objects';
import { secondsOf } from '../../api/store';
import type { Cluster } from '../../cluster';
import type { Stored } from '../../state/objectStore';
import { StateKey } from '../../state/stateKey';
import { jobStatus } from '../../workloads/jobStatus';
import { recordOnce } from '../reasons';
import { scheduleOf, type Schedule } from './schedule';

export const ASSUMED_DURATION = '30s';

/** Times are on the cluster's clock. */
interface Timer {
  /** The schedule and zone that `next` is by. */
  source: string;
  next: number;
  /** The latest time that has come, while it has yet to be given its Job. */
  due: number | null;
  fired: number | null;
  /** When it was last set, in seconds waited. It goes off only once more have passed. */
  waited: number;
}

const timer = new StateKey<Timer>();

export const durationOf = ({ metadata, spec: { jobTemplate } }: CronJob): string | undefined =>
  [jobTemplate.spec.template.metadata, jobTemplate.metadata, metadata]
    .map((one) => one?.annotations?.[DURATION_ANNOTATION])
    .find((text) => text !== undefined && parseDuration(text) !== undefined);

export const lastScheduleOf = (stored: Stored<CronJob>): number | undefined =>
  timer.of(stored)?.fired ?? secondsOf(stored.object.status?.lastScheduleTime);

export const activeJobsOf = ({ objects }: Cluster, { key }: Stored): Stored[] =>
  objects.ownedBy(key).filter((job) => !jobStatus.of(job)?.end);

/** Why a real cluster may have more of its pods than the simulation has had. */
export function unknownRuns(stored: Stored<CronJob>): string | null {
  if (stored.object.spec.suspend) return null;
  if (!timer.of(stored)?.fired) return 'it has not fired in any wait';
  return durationOf(stored.object) ? null : 'how long its pods run is unknown';
}

function advanced(
  { now, state }: Cluster,
  { object: { spec } }: Stored<CronJob>,
  schedule: Schedule,
  old?: Timer,
): Timer {
  const [source, waited] = [`${spec.schedule} ${spec.timeZone}`, state.get('waited')];
  if (old?.source !== source) return { source, next: schedule(now), due: null, fired: old?.fired ?? null, waited };
  if (old.next > now || old.waited === waited || spec.suspend) return old;
  // Of the times that were missed, only the latest counts. Most lie far back, and are not walked through.
  let due = old.next;
  for (let back = 60; now - back > old.next && due === old.next; back *= 2)
    if (schedule(now - back) <= now) due = schedule(now - back);
  let next = schedule(due);
  for (; next <= now; next = schedule(due)) due = next;
  return { ...old, next, due, waited };
}

function jobFor(cluster: Cluster, cronJob: CronJob, at: number): Job {
  const { name, namespace } = cronJob.metadata;
  const { metadata, spec } = cronJob.spec.jobTemplate;
  const duration = durationOf(cronJob);
  if (!duration)
    cluster.notice(
      `A CronJob's pods are taken to run for ${ASSUMED_DURATION}, unless it has the annotation ${DURATION_ANNOTATION}.`,
    );
  const ownerReferences = [{ apiVersion: KINDS.CronJob.apiVersion, kind: cronJob.kind, name, controller: true }];
  const own = { ...metadata, name: `${name}-${Math.floor(at / 60)}`, namespace, ownerReferences };
  const job: Job = { apiVersion: KINDS.Job.apiVersion, kind: 'Job', metadata: own, spec };
  return annotated(job, DURATION_ANNOTATION, duration ?? ASSUMED_DURATION);
}

function deleteJob(cluster: Cluster, { key }: Stored, job: Stored): void {
  remove(cluster, job);
  cluster.record({ reason: 'SuccessfulDelete', regarding: key, message: `Deleted job ${job.object.metadata.name}` });
}

function fire(cluster: Cluster, stored: Stored<CronJob>, own: Timer): Timer {
  const { key, object } = stored;
  const { suspend, concurrencyPolicy, startingDeadlineSeconds = Infinity } = object.spec;
  const { due } = own;
  if (due === null || suspend) return own;
  if (cluster.now - due > startingDeadlineSeconds) return { ...own, due: null };
  const active = activeJobsOf(cluster, stored);
  if (active.length > 0 && concurrencyPolicy === 'Forbid') {
    const message = 'Not starting job because prior execution is running and concurrency policy is Forbid';
    recordOnce(cluster, key, 'JobAlreadyActive', message);
    return own;
  }
  const job = jobFor(cluster, object, due);
  if (cluster.objects.at(keyOf(job))) return { ...own, due: null };
  if (concurrencyPolicy === 'Replace') for (const one of active) deleteJob(cluster, stored, one);
  try {
    put(cluster, job);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    recordOnce(cluster, key, 'FailedCreate', `Error creating job: ${error.message}`, true);
    return own;
  }
  cluster.record({ reason: 'SuccessfulCreate', regarding: key, message: `Created job ${job.metadata.name}` });
  return { ...own, due: null, fired: due };
}

function forgetOldJobs(cluster: Cluster, stored: Stored<CronJob>): void {
  const limits = { ...KINDS.CronJob.defaults, ...stored.object.spec };
  const kept = { Complete: limits.successfulJobsHistoryLimit, Failed: limits.failedJobsHistoryLimit };
  const newestFirst = cluster.objects.ownedBy(stored.key).sort((a, b) => b.createdAt - a.createdAt);
  for (const job of newestFirst) {
    const type = jobStatus.of(job)?.end?.type;
    if (type && kept[type]-- <= 0) deleteJob(cluster, stored, job);
  }
}

/** Creates Jobs as their times come during waits. */
export function syncCronJob(cluster: Cluster, stored: Stored<CronJob>): void {
  const schedule = scheduleOf(stored.object);
  if (!schedule) {
    cluster.objects.setState(stored.key, timer.entry(undefined));
    return cluster.notice(
      `The schedule or time zone of the CronJob ${stored.object.metadata.name} cannot be read, so it never fires.`,
    );
  }
  const own = fire(cluster, stored, advanced(cluster, stored, schedule, timer.of(stored)));
  cluster.objects.setState(stored.key, timer.entry(own));
  if (own.fired) forgetOldJobs(cluster, stored);
}

/** In seconds waited. */
export const nextFiring = (cluster: Cluster, waited: number): number =>
  cluster.objects.all('CronJob').reduce((soonest, stored) => {
    const next = stored.object.spec.suspend ? Infinity : (timer.of(stored)?.next ?? Infinity);
    return Math.min(soonest, waited + Math.max(1, Math.ceil(next - cluster.now)));
  }, Infinity);
