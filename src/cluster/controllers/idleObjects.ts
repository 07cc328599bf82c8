import { hasTrait } from '../../model/kinds';
import { getOrCreate } from '../../model/maps';
import { isWorkload } from '../../model/workloads';
import type { Cluster } from '../cluster';
import type { ObjectStore, Stored } from '../state/objectStore';
import { awaitsNode, isActive, type PodRecord } from '../state/podRecord';

const NO_INPUTS: unknown[] = [];

const isOrphanSet = (stored: Stored | undefined): boolean => hasTrait(stored?.object, 'replicates') && !stored.ownerKey;

/** What a workload looks at to adopt the pod. */
const asOrphan = (pod: PodRecord | undefined): unknown =>
  pod && !pod.template.owner && isActive(pod) ? pod.template : null;

const stillWaits = (before: PodRecord, after: PodRecord): boolean =>
  awaitsNode(before) && awaitsNode(after) && before.template === after.template && before.owner === after.owner;

/** That changes none of the counts by which a ReplicaSet and its Deployment go. */
const wasOnlyBound = (before: PodRecord, after: PodRecord): boolean =>
  awaitsNode(before) &&
  isActive(after) &&
  before.health === after.health &&
  before.template === after.template &&
  before.owner === after.owner;

interface Rest {
  /** The controller's further inputs when it last had nothing to do; null once the object is woken. */
  inputs: unknown[] | null;
  /** For a workload: how often all of them had been woken by then. */
  round: number | null;
}

/** The objects with which their controller had nothing to do, each until it or something that it owns changes. */
export class IdleObjects {
  private readonly rests = new Map<string, Rest>();
  /** Every settling goes through all objects, and a lookup for each would be most of what a small step costs. */
  private readonly restsOfLists = new WeakMap<readonly Stored[], Rest[]>();
  private round = 0;
  private hasIdleWorkloads = false;
  private readonly objects: ObjectStore;

  constructor({ objects, pods }: Cluster) {
    this.objects = objects;
    objects.listen((before, after) => {
      this.wake((after ?? before)?.key);
      this.wake(before?.ownerKey);
      if (after?.ownerKey !== before?.ownerKey) this.wake(after?.ownerKey);
      if (before && !after) this.rests.delete(before.key);
      if (isOrphanSet(before) || isOrphanSet(after)) this.wakeWorkloads();
    });
    pods.listen((before, after) => {
      if (!this.hasIdleWorkloads || (before && after && stillWaits(before, after))) return;
      if (asOrphan(before) !== asOrphan(after)) this.wakeWorkloads();
      if (before && after && wasOnlyBound(before, after) && hasTrait(after.template.owner, 'replicates')) return;
      if (before && before.owner !== after?.owner) this.wakeOwner(before.owner);
      if (after) this.wakeOwner(after.owner);
    });
  }

  /** Whether it is idle whatever the controller's inputs are. */
  isAtRest(key: string): boolean {
    return this.holds(this.rests.get(key));
  }

  /** Passes over those that are at rest when their turn comes. */
  forEachAwake(list: readonly Stored[], visit: (key: string) => void): void {
    const rests = getOrCreate(this.restsOfLists, list, () => list.map(({ key }) => this.restOf(key)));
    for (let at = 0; at < rests.length; at++) if (!this.holds(rests[at])) visit(list[at].key);
  }

  has(key: string, inputs: unknown[]): boolean {
    const rest = this.rests.get(key);
    const known = rest && (rest.round ?? this.round) === this.round ? rest.inputs : null;
    return known?.length === inputs.length && known.every((input, at) => input === inputs[at]);
  }

  add({ key, object }: Stored, inputs: unknown[]): void {
    const rest = this.restOf(key);
    rest.inputs = inputs.length > 0 ? inputs : NO_INPUTS;
    rest.round = isWorkload(object) ? this.round : null;
    this.hasIdleWorkloads ||= rest.round !== null;
  }

  private holds(rest: Rest | undefined): boolean {
    return rest?.inputs === NO_INPUTS && rest.round === this.round;
  }

  private restOf(key: string): Rest {
    return getOrCreate(this.rests, key, () => ({ inputs: null, round: null }));
  }

  private wake(key: string | null | undefined): void {
    const rest = key && this.rests.get(key);
    if (rest) rest.inputs = null;
  }

  /** A Deployment follows its sets' pods as well as the sets themselves. */
  private wakeOwner(key: string): void {
    this.wake(key);
    this.wake(this.objects.at(key)?.ownerKey);
  }

  private wakeWorkloads(): void {
    this.round++;
    this.hasIdleWorkloads = false;
  }
}
