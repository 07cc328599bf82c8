import { KINDS, kindsWith } from '../../model/kinds';
import { fieldOf } from '../../model/mappings';
import { annotated } from '../../model/metadata';
import { keyOf } from '../../model/objects';
import { REVISION_ANNOTATION } from '../../model/wellKnown';
import { kindInWords } from '../../model/words';
import { replicasOf, resolvePercent, rollingLimitsOf } from '../../model/workloads';
import { store } from '../api/store';
import type { Cluster } from '../cluster';
import { refuseOverQuota } from '../quota/admission';
import type { Stored } from '../state/objectStore';
import { hasEnded } from '../state/podRecord';
import { StateKey } from '../state/stateKey';
import { claimRevisions } from '../workloads/adoption';
import { createFailure, creating, forgetFailure } from '../workloads/podControl';
import { isTimed, progressDeadlineOf, ProgressTracker } from '../workloads/progress';
import {
  currentRevision,
  newRevision,
  revisionNumber,
  revisionsOf,
  type DeploymentLike,
} from '../workloads/replicaSetRevisions';
import type { ControllerFactory, ObjectController } from './controller';
import type { ReplicaSetLike } from './replicaSet';

type Revision = Stored<ReplicaSetLike>;

/** On a revision: its Deployment's size, without and with surge, when it was last scaled. */
const sizedFor = new StateKey<{ desired: number; most: number }>();

const sizeOf = ({ object }: Revision): number => replicasOf(object);
const totalOf = (sets: Revision[]): number => sets.reduce((sum, set) => sum + sizeOf(set), 0);
const recreates = ({ spec }: DeploymentLike): boolean => fieldOf(spec.strategy, 'type') === 'Recreate';

export function rolloutLimits(deployment: DeploymentLike): { surge: number; unavailable: number } {
  if (recreates(deployment)) return { surge: 0, unavailable: 0 };
  const given = rollingLimitsOf(deployment);
  const desired = replicasOf(deployment);
  if (fieldOf(deployment.spec.strategy, 'blueGreen')) return { surge: desired, unavailable: 0 };
  const defaults = KINDS.Deployment.defaults.strategy.rollingUpdate;
  const surge = resolvePercent(given?.maxSurge ?? defaults.maxSurge, desired, Math.ceil);
  const unavailable = resolvePercent(given?.maxUnavailable ?? defaults.maxUnavailable, desired, Math.floor);
  return { surge, unavailable: Math.min(desired, surge + unavailable === 0 ? 1 : unavailable) };
}

/** One pass of the controller over one Deployment or DeploymentConfig. */
class DeploymentSync {
  private readonly deployment: DeploymentLike;
  private readonly desired: number;
  private readonly most: number;
  readonly sets: Revision[];
  readonly current: Revision | undefined;
  private readonly old: Revision[];

  constructor(
    private readonly cluster: Cluster,
    private readonly stored: Stored<DeploymentLike>,
  ) {
    this.deployment = stored.object;
    this.desired = replicasOf(this.deployment);
    this.most = this.desired && this.desired + rolloutLimits(this.deployment).surge;
    this.sets = revisionsOf(cluster, stored);
    this.current = currentRevision(this.deployment, this.sets);
    this.old = this.sets.filter((set) => set !== this.current);
  }

  run(): void {
    const { deployment, desired, sets, old } = this;
    // A set that someone else has shrunk deletes its pods before its size can be put back.
    if (sets.some((set) => this.cluster.pods.replicaCountsOf(set.key).active > sizeOf(set))) return;
    const active = sets.filter((set) => sizeOf(set) > 0);
    if (this.current || deployment.spec.paused) forgetFailure(this.cluster, this.stored);
    // A dump's sets had been sized, though it does not keep the annotations that say so.
    for (const set of active)
      if (set.object.metadata.creationTimestamp && !sizedFor.of(set) && active.length > 1)
        this.cluster.objects.setState(set.key, sizedFor.entry({ desired, most: this.most }));
    if (deployment.spec.paused || active.some((set) => (sizedFor.of(set)?.desired ?? desired) !== desired))
      return this.rescale(active);
    if (recreates(deployment)) {
      for (const set of old) this.scale(set, 0);
      if (old.some(({ key }) => this.cluster.pods.ownedBy(key).some((pod) => !hasEnded(pod)))) return;
    }
    const current = this.promote();
    if (!current) return;
    const size = Math.min(desired, sizeOf(current) + Math.max(0, this.most - totalOf(old) - sizeOf(current)));
    if (size !== sizeOf(current)) return this.scale(current, size);
    if (totalOf(old) > 0) this.shrinkOld(current);
    else this.forgetOldest();
  }

  private available({ key }: Revision): number {
    return this.cluster.pods.replicaCountsOf(key).available;
  }

  private scale(set: Revision, replicas: number): void {
    const { desired, most, cluster } = this;
    const { object } = set;
    const last = sizedFor.of(set);
    const from = sizeOf(set);
    const wasSizedSo = last?.desired === desired && last.most === most;
    if (replicas === from && (replicas === 0 || wasSizedSo)) return;
    store(
      cluster,
      { ...object, spec: { ...object.spec, replicas } } as ReplicaSetLike,
      sizedFor.entry(wasSizedSo ? last : { desired, most }),
    );
    if (replicas === from) return;
    const message = `Scaled ${replicas > from ? 'up' : 'down'} ${kindInWords(object.kind)} ${object.metadata.name} from ${from} to ${replicas}`;
    cluster.record({ reason: 'ScalingReplicaSet', regarding: this.stored.key, message });
  }

  /** Makes sure that the present template has a set, and the highest revision. Null when that took this pass. */
  private promote(): Revision | null {
    const { cluster, deployment, current } = this;
    const next = Math.max(0, ...this.old.map(({ object }) => revisionNumber(object))) + 1;
    if (current && revisionNumber(current.object) >= next) return current;
    // Another's set may have the name.
    let free = next;
    while (!current && cluster.objects.at(keyOf(newRevision(deployment, free)))) free++;
    const set = annotated(current?.object ?? newRevision(deployment, free), REVISION_ANNOTATION, String(next));
    const admit = (): void => refuseOverQuota(cluster, set, current?.object);
    if (creating(cluster, this.stored, admit, set.metadata.name)) store(cluster, set);
    return null;
  }

  private shrinkOld(current: Revision): void {
    const floor = this.desired - rolloutLimits(this.deployment).unavailable;
    const healthy = this.old.map((set) => Math.min(sizeOf(set), this.available(set)));
    const currentHealthy = this.available(current);
    let budget = totalOf(this.old) + currentHealthy - floor;
    if (budget <= 0) return;
    let spare = healthy.reduce((sum, count) => sum + count, currentHealthy) - floor;
    const sizes = this.old.map((set, index) => {
      const unhealthy = Math.min(budget, sizeOf(set) - healthy[index]);
      budget -= unhealthy;
      return sizeOf(set) - unhealthy;
    });
    this.old.forEach((set, index) => {
      const cut = Math.max(0, Math.min(spare, sizes[index]));
      spare -= cut;
      this.scale(set, sizes[index] - cut);
    });
  }

  /** A change of size in the middle of a rollout is shared among the sets in proportion. */
  private rescale(active: Revision[]): void {
    const { desired, most, current } = this;
    if (active.length <= 1) {
      const only = active[0] ?? current ?? this.sets.at(-1);
      return only && this.scale(only, desired);
    }
    const saturated = current && sizeOf(current) === desired && this.available(current) === desired;
    if (saturated) {
      for (const set of active) this.scale(set, set === current ? desired : 0);
      return;
    }
    // The real controller shares out only a rolling update, and leaves these sets as they are.
    if (recreates(this.deployment)) return;
    const total = totalOf(active);
    const change = most - total;
    const order = (change > 0 ? active.toReversed() : active).toSorted((a, b) => sizeOf(b) - sizeOf(a));
    let left = change;
    const sizes = order.map((set) => {
      const share = Math.round((sizeOf(set) * most) / (sizedFor.of(set)?.most || total)) - sizeOf(set);
      const taken = left === 0 ? 0 : change > 0 ? Math.min(share, left) : Math.max(share, left);
      left -= taken;
      return sizeOf(set) + taken;
    });
    sizes[0] = Math.max(0, sizes[0] + left);
    order.forEach((set, index) => this.scale(set, sizes[index]));
  }

  private forgetOldest(): void {
    const { pods, objects } = this.cluster;
    const { kind, spec } = this.deployment;
    const surplus = this.old.length - (spec.revisionHistoryLimit ?? KINDS[kind].defaults.revisionHistoryLimit);
    const oldest = this.old
      .toSorted((a, b) => revisionNumber(a.object) - revisionNumber(b.object))
      .slice(0, Math.max(0, surplus));
    for (const { key } of oldest) if (pods.ownedBy(key).length === 0) objects.set(key, undefined);
  }
}

/** With no pods left to protect, a rollout goes straight to its newest revision. */
function emptyRevisions(cluster: Cluster): void {
  const { objects } = cluster;
  for (const deployment of kindsWith('ownsRevisions').flatMap((kind) => objects.all(kind))) {
    if (deployment.object.spec.paused) continue;
    for (const { object } of objects.ownedBy(deployment.key) as Revision[]) {
      if (replicasOf(object) > 0)
        store(cluster, { ...object, spec: { ...object.spec, replicas: 0 } } as ReplicaSetLike);
    }
  }
}

export const deploymentController: ControllerFactory<ObjectController<DeploymentLike>> = (cluster) => {
  const { state } = cluster;
  const tracker = new ProgressTracker(cluster);
  return {
    watches: kindsWith('ownsRevisions'),
    sync(stored) {
      claimRevisions(cluster, stored);
      const pass = new DeploymentSync(cluster, stored);
      if (isTimed(stored)) tracker.update(stored, pass.sets, pass.current);
      pass.run();
    },
    inputsOf(stored) {
      if (createFailure.of(stored)) return null;
      const deadline = isTimed(stored) ? progressDeadlineOf(stored) : Infinity;
      return deadline === Infinity ? [] : [deadline <= state.get('waited')];
    },
    forgetPlacements: () => emptyRevisions(cluster),
  };
};
