import { hasTrait } from '../model/kinds';
import type { DaemonSet } from '../model/kinds/daemonSet';
import { boundsOf } from '../model/kinds/horizontalPodAutoscaler';
import type { Job } from '../model/kinds/job';
import { MAX_PODS, TooManyPods } from '../model/limits';
import { getOrCreate } from '../model/maps';
import { namespaceOf } from '../model/metadata';
import type { ApiObject } from '../model/objects';
import { onDemand } from '../model/onDemand';
import { Refusal } from '../model/refusal';
import { listInWords, plural } from '../model/words';
import { isWorkload, WORKLOAD_KINDS, type Workload } from '../model/workloads';
import { cloudOf } from './addons/cloud';
import { hpasByTarget, withinBounds } from './addons/load/targets';
import { admit } from './admission/admit';
import type { Cluster } from './cluster';
import { daemonSpec, eligibilityOf } from './controllers/daemonSet';
import { roomForPods } from './quota/admission';
import type { Stored, StoredObject } from './state/objectStore';
import { initialStatus, jobStatus, managerOf } from './workloads/jobStatus';
import { createFailure, specToSubmit } from './workloads/podControl';
import { desiredPods, rootWorkloads } from './workloads/status';

const backlog = onDemand(() => import('./addons/cronJob/backlog'));

type Lack = (cluster: Cluster, stored: Stored<Workload>) => number;

function wantedByJob(cluster: Cluster, stored: Stored<Job>): number {
  const { object } = stored;
  const { end, succeeded } = jobStatus.of(stored) ?? initialStatus(cluster, object);
  const { suspend, completions = succeeded > 0 ? 0 : Infinity } = object.spec;
  return end || suspend || managerOf(object) ? 0 : Math.min(desiredPods(cluster, object), completions - succeeded);
}

function wantedByDaemonSet(cluster: Cluster, set: DaemonSet): number {
  const spec = daemonSpec(set);
  const booting = cloudOf(cluster).launches.values();
  const hosts = booting.filter(({ node, joined }) => !joined && eligibilityOf(spec, node) === 'new');
  return desiredPods(cluster, set) + hosts.length;
}

function wantedBy(cluster: Cluster, stored: Stored<Workload>): number {
  if (hasTrait(stored.object, 'runsToCompletion')) return wantedByJob(cluster, stored as Stored<Job>);
  if (hasTrait(stored.object, 'onEveryNode')) return wantedByDaemonSet(cluster, stored.object);
  const desired = desiredPods(cluster, stored.object);
  const hpa = hpasByTarget(cluster).get(stored.key)?.[0];
  return hpa ? Math.max(desired, withinBounds(hpa.object, desired)) : desired;
}

/** How many pods it has yet to create. In a surge its revisions ask for more than it does. */
const lackOf: Lack = (cluster, stored) => {
  const { objects, pods } = cluster;
  const revisions = hasTrait(stored.object, 'ownsRevisions') ? (objects.ownedBy(stored.key) as Stored<Workload>[]) : [];
  let [active, surging] = [0, 0];
  for (const part of [stored, ...revisions]) {
    if (createFailure.of(part)) return 0;
    active += pods.replicaCountsOf(part.key).active;
    if (part !== stored && hasTrait(part.object, 'replicates')) surging += desiredPods(cluster, part.object);
  }
  return Math.max(0, Math.max(wantedBy(cluster, stored), surging) - active);
};

const admissibleLackOf: Lack = (cluster, stored) => {
  const lack = lackOf(cluster, stored);
  if (lack === 0) return 0;
  const { metadata, spec } = stored.object.spec.template;
  const namespace = namespaceOf(stored.object);
  try {
    const pod = admit(cluster, { metadata, spec: specToSubmit(cluster, stored, spec), namespace, owner: undefined });
    return Math.min(lack, roomForPods(cluster, pod.template).count);
  } catch (error) {
    if (error instanceof Refusal) return 0;
    throw error;
  }
};

/** The workloads that lack pods, with what each asks for in all. Null while the cluster stays within the limit. */
function excessBy(cluster: Cluster, lacking: Lack): Map<Workload, number> | null {
  const { objects, pods } = cluster;
  const activeOf = (owners: string[]): number =>
    owners.reduce((sum, owner) => sum + pods.replicaCountsOf(owner).active, 0);
  const asked = new Map<Workload, number>();
  let total = activeOf(pods.owners());
  for (const stored of rootWorkloads(cluster)) {
    const lack = lacking(cluster, stored);
    if (lack === 0) continue;
    asked.set(stored.object, lack + activeOf([stored, ...objects.ownedBy(stored.key)].map(({ key }) => key)));
    // Each DaemonSet costs a pass over the nodes.
    if ((total += lack) > 2 * MAX_PODS) break;
  }
  return total > MAX_PODS ? asked : null;
}

/** Names the kind that asks for most. */
function excessInWords(asked: ReadonlyMap<ApiObject, number>): string {
  const byKind = new Map<string, { names: string[]; pods: number }>();
  for (const [{ kind, metadata }, pods] of [...asked].sort(([, a], [, b]) => b - a)) {
    const own = getOrCreate(byKind, kind, () => ({ names: [], pods: 0 }));
    own.names.push(metadata.name);
    own.pods += pods;
  }
  const [[kind, { names, pods }]] = [...byKind].sort(([, a], [, b]) => b.pods - a.pods);
  const who = names.length > 1 ? `${kind}s ${listInWords(names)} ask` : `${kind} ${names[0]} asks`;
  return `the ${who} for ${plural(pods, 'pod')}`;
}

/**
 * Adds up what the workloads have yet to create, so that a cluster which is bound to pass the limit is refused before its
 * pods are made. A running total, which is never too low, spares ordinary clusters the sum.
 */
export class PodLimit {
  private asked = 0;
  private daemonSets = 0;
  private nodes = 0;
  private isDue = true;

  constructor(private readonly cluster: Cluster) {
    const { objects } = cluster;
    for (const kind of [...WORKLOAD_KINDS, 'Node', 'HorizontalPodAutoscaler'] as const)
      for (const { object } of objects.all(kind)) this.count(object, 1);
    objects.listen((before, after) => {
      if (before?.object === after?.object) return;
      if (before) this.count(before.object, -1);
      if (after) this.count(after.object, 1);
    });
    cloudOf(cluster).launches.listen(() => (this.isDue = true));
  }

  /** As settling begins, so that what follows does not depend on how the journal got here. */
  restart(): void {
    this.isDue = true;
  }

  /** Before each round of the controllers. */
  check(): void {
    if (!this.isDue) return;
    this.isDue = false;
    const { cluster, asked, daemonSets, nodes } = this;
    if (cluster.pods.size + asked + daemonSets * (nodes + cloudOf(cluster).launches.size) <= MAX_PODS) return;
    // Admission is slow, and seldom makes the difference.
    const excess = excessBy(cluster, lackOf) && excessBy(cluster, admissibleLackOf);
    if (excess) throw new TooManyPods(excessInWords(excess));
  }

  /** The pods of CronJobs pile up where they come faster than they can finish. */
  checkWait(seconds: number): void {
    const { cluster } = this;
    const cronJobs = cluster.objects.all('CronJob');
    if (cronJobs.length === 0) return;
    const backlogs = new Map<ApiObject, number>();
    let total = 0;
    for (const stored of cronJobs) {
      const pods = total > MAX_PODS ? 0 : backlog().backlogAfter(cluster, stored, seconds);
      if (pods > 0) backlogs.set(stored.object, pods);
      total += pods;
    }
    if (total > MAX_PODS) throw new TooManyPods(`${excessInWords(backlogs)} or more that cannot finish in that time`);
  }

  private count(object: StoredObject, change: 1 | -1): void {
    if (object.kind === 'Node') this.nodes += change;
    else if (object.kind === 'HorizontalPodAutoscaler') this.asked += change * boundsOf(object).min;
    else if (hasTrait(object, 'onEveryNode')) this.daemonSets += change;
    else if (isWorkload(object)) this.asked += change * desiredPods(this.cluster, object);
    else return;
    this.isDue = true;
  }
}
