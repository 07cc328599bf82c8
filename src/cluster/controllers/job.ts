import { parseDuration } from '../../model/duration';
import { canonical } from '../../model/hash';
import { firstFree, withIndexes } from '../../model/indexes';
import { KINDS } from '../../model/kinds';
import type { Job } from '../../model/kinds/job';
import { DURATION_ANNOTATION, INDEX_FAILURES_ANNOTATION } from '../../model/wellKnown';
import { remove } from '../api/objects';
import type { Cluster } from '../cluster';
import { podEndings } from '../pods/lifecycle';
import type { Stored } from '../state/objectStore';
import { hasEnded, isActive, isAvailable, type PodRecord } from '../state/podRecord';
import { claimPods } from '../workloads/adoption';
import { generatedLabels, jobSelector } from '../workloads/jobLabels';
import * as status from '../workloads/jobStatus';
import { jobStatus, type JobStatus, type TrackedPod } from '../workloads/jobStatus';
import { createPods, deleteOwnedPod, forgetFailure, withLabels } from '../workloads/podControl';
import { firstToDelete } from '../workloads/scaleDown';
import { earliestAfter, type ControllerFactory, type ObjectController } from './controller';

const INDEX_LABEL = 'batch.kubernetes.io/job-completion-index';

const expiryOf = ({ spec }: Job, { endedAt }: JobStatus): number =>
  (endedAt ?? Infinity) + (spec.ttlSecondsAfterFinished ?? Infinity);

/** One pass of the controller over one Job. It goes by the pods that it tracks, since finished ones pile up. */
class JobSync {
  private readonly job: Job;
  private readonly status: JobStatus;
  private readonly waited: number;

  constructor(
    private readonly cluster: Cluster,
    private readonly stored: Stored<Job>,
  ) {
    this.job = stored.object;
    this.status = { ...(jobStatus.of(stored) ?? status.initialStatus(cluster, this.job)) };
    this.waited = cluster.state.get('waited');
  }

  run(): void {
    const { cluster, stored, job, status: own, waited } = this;
    if (expiryOf(job, own) <= waited) return remove(cluster, stored);
    this.claim();
    if (job.spec.suspend) own.startedAt = null;
    else if (own.startedAt === null && !own.end) [own.startedAt, own.startTime] = [waited, cluster.now];
    this.trackNewcomers();
    this.finishPods();
    this.countEndings();
    if (own.endedAt === null) this.conclude();
    this.scale();
    if (canonical(own) !== canonical(jobStatus.of(stored))) cluster.objects.setState(stored.key, jobStatus.entry(own));
    cluster.objects.setState(stored.key, podEndings.entry(undefined));
  }

  private claim(): void {
    const { cluster, stored, job } = this;
    const selector = jobSelector(stored);
    // A pod that came with the input cannot have a UID that was made up here.
    if (!job.spec.manualSelector && (!selector || (!job.spec.selector && this.hasImportedPods()))) return;
    claimPods(cluster, { ...stored, object: { ...job, spec: { ...job.spec, selector } } });
  }

  private hasImportedPods(): boolean {
    const { pods } = this.cluster;
    const active = this.active();
    // Those of a new dump are not tracked yet.
    return pods.replicaCountsOf(this.stored.key).active > active.length || active.some(({ imported }) => imported);
  }

  private active(): PodRecord[] {
    return this.status.tracked.flatMap(({ id }) => this.cluster.pods.get(id) ?? []).filter(isActive);
  }

  private track(pods: PodRecord[]): void {
    const indexed = status.isIndexed(this.job);
    const entries = pods.map(({ id, name, annotations, template: { labels } }): TrackedPod => {
      const index = Number(labels[INDEX_LABEL] ?? /-(\d+)-\w{5}$/.exec(name)?.[1]);
      const failures = Number(annotations?.[INDEX_FAILURES_ANNOTATION]);
      if (failures > (this.status.failures[index] ?? 0))
        this.status.failures = { ...this.status.failures, [index]: failures };
      return { id, name, index: indexed && !Number.isNaN(index) ? index : undefined };
    });
    this.status.tracked = [...this.status.tracked, ...entries];
  }

  /** Those that it was given by a dump, or adopted. Those that it released are no longer its concern. */
  private trackNewcomers(): void {
    const { pods } = this.cluster;
    const { key } = this.stored;
    this.status.tracked = this.status.tracked.filter(({ id }) => (pods.get(id)?.owner ?? key) === key);
    const known = new Set(this.active());
    if (pods.replicaCountsOf(key).active > known.size)
      this.track(pods.ownedBy(key).filter((pod) => isActive(pod) && !known.has(pod)));
  }

  /** Starts each running pod's time, and ends those whose time is up. */
  private finishPods(): void {
    const { job, waited } = this;
    const { pods } = this.cluster;
    const text =
      job.spec.template.metadata?.annotations?.[DURATION_ANNOTATION] ?? job.metadata.annotations?.[DURATION_ANNOTATION];
    const duration = parseDuration(text ?? '');
    if (duration === undefined) return;
    for (const pod of this.active().filter(isAvailable)) {
      const finishAt = pod.finishAt ?? waited + duration;
      if (finishAt <= waited)
        pods.update(pod, { phase: 'Succeeded', health: 'unready', finishAt: null, evictAt: null });
      else if (pod.finishAt === null) pods.update(pod, { finishAt });
    }
  }

  private countEndings(): void {
    const { cluster, job, status: own } = this;
    const endings = podEndings.of(this.stored) ?? {};
    const completed: number[] = [];
    own.tracked = own.tracked.filter((entry) => {
      const pod = cluster.pods.get(entry.id);
      if (pod && !hasEnded(pod) && (!pod.leaving || status.awaitsTermination(job))) return true;
      if (pod?.phase === 'Succeeded') {
        if (entry.index === undefined) own.succeeded++;
        else completed.push(entry.index);
        return false;
      }
      // Placing pods afresh in what-if mode fails none of them.
      if (cluster.state.get('mode') === 'what-if' && !pod?.rejection) return false;
      const { disrupted = false, killed = !pod } = { ...entry.ending, ...endings[entry.id] };
      status.countFailure(job, own, entry, { disrupted, killed });
      if (killed && status.dependsOnExitCode(job))
        cluster.notice(
          `A stopped container of the Job ${job.metadata.name} is taken to exit with 137, as when it is killed.`,
        );
      return false;
    });
    own.tracked = own.tracked.map((entry) => (endings[entry.id] ? { ...entry, ending: endings[entry.id] } : entry));
    if (!status.isIndexed(job) || (own.end && own.completedIndexes.length === 0)) return;
    own.completedIndexes = withIndexes(own.completedIndexes, completed);
    own.succeeded = status.countWithin(own.completedIndexes, job);
  }

  private conclude(): void {
    const { cluster, job, status: own, waited } = this;
    const end = (own.end ??= status.endOf(job, own, this.active().length, waited));
    if (!end) return;
    const regarding = this.stored.key;
    own.endedAt = waited;
    if (end.type === 'Complete') {
      own.completionTime = cluster.now;
      return cluster.record({ reason: 'Completed', regarding, message: 'Job completed' });
    }
    own.failed += this.active().length;
    cluster.record({ reason: end.reason ?? end.type, regarding, message: end.message ?? '', warning: true });
  }

  private scale(): void {
    const { cluster, job, status: own } = this;
    const { parallelism = KINDS.Job.defaults.parallelism, completions, suspend } = job.spec;
    const beyond = own.tracked.filter(({ index = -1 }) => index >= (completions ?? 0));
    this.dismiss(beyond.flatMap(({ id }) => cluster.pods.get(id) ?? []).filter(isActive));
    const active = this.active();
    const remaining =
      completions === undefined ? (own.succeeded > 0 ? active.length : parallelism) : completions - own.succeeded;
    const wanted = own.end || suspend ? 0 : Math.min(parallelism, remaining);
    this.dismiss(firstToDelete(cluster, active, active.length - wanted));
    const count = wanted - own.tracked.length;
    if (count <= 0 || this.create(count, completions ?? parallelism)) forgetFailure(cluster, this.stored);
  }

  /** A pod that the Job itself deletes has not failed. */
  private dismiss(pods: PodRecord[]): void {
    const ids = new Set(pods.map(({ id }) => id));
    for (const pod of pods) deleteOwnedPod(this.cluster, pod);
    this.status.tracked = this.status.tracked.filter(({ id }) => !ids.has(id));
  }

  private create(count: number, desired: number): boolean {
    const { cluster, stored, job, status: own } = this;
    const template = withLabels(job.spec.template, generatedLabels(stored));
    const busy = own.tracked.flatMap(({ index }) => index ?? []);
    const requests = status.isIndexed(job)
      ? firstFree(withIndexes([...own.completedIndexes, ...own.failedIndexes], busy), desired, count).map((index) => ({
          template: withLabels(template, { [INDEX_LABEL]: String(index) }),
          count: 1,
          index,
        }))
      : [{ template, count }];
    const made: PodRecord[] = [];
    const succeeds = requests.every((request) => createPods(cluster, stored, { ...request, desired }, made));
    this.track(made);
    return succeeds;
  }
}

export const jobController: ControllerFactory<ObjectController<Job>> = (cluster) => ({
  watches: ['Job'],
  sync(stored) {
    if (!status.managerOf(stored.object)) new JobSync(cluster, stored).run();
  },
  nextDeadline: (waited) =>
    earliestAfter(
      waited,
      cluster.objects.all('Job').flatMap((stored) => {
        const own = jobStatus.of(stored);
        if (!own) return [];
        const ends = own.end ? expiryOf(stored.object, own) : status.activeDeadlineOf(stored.object, own);
        return [ends, ...own.tracked.map(({ id }) => cluster.pods.get(id)?.finishAt ?? null)];
      }),
    ),
});
