import { sortedFew } from '../../model/sorting';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import { hasEnded } from '../state/podRecord';
import { createFailure } from '../workloads/podControl';
import type { ClusterController, Controller, ControllerFactory, ObjectController } from './controller';
import { IdleObjects } from './idleObjects';

interface Watch {
  kind: Stored['object']['kind'];
  controller: ObjectController;
}

/** Runs the controllers of whatever has changed. */
export class ControllerManager {
  /** By owner, since the settling began. It tells a workload that would replace its pods for ever. */
  podsCreated = new Map<string, number>();
  private readonly controllers: Controller[];
  private readonly watches: Watch[] = [];
  private readonly clusterWide: ClusterController[] = [];
  private readonly dirty = new Set<string>();
  private allDirty = false;
  private readonly idle: IdleObjects;
  /** The workloads that were refused something. They try again when anything goes, as that may free a name or a quota. */
  private readonly refused = new Set<string>();
  private readonly haveClaimed = new Set<string>();
  private wasRefusedInSync = false;

  constructor(
    private readonly cluster: Cluster,
    factories: readonly ControllerFactory[],
  ) {
    const { dirty, refused } = this;
    this.idle = new IdleObjects(cluster);
    const retry = (): void => refused.forEach((key) => dirty.add(key));
    cluster.objects.listen((before, after) => {
      const stored = after ?? before;
      if (!stored) return;
      dirty.add(stored.key).add(stored.ownerKey ?? '');
      refused[createFailure.of(after) ? 'add' : 'delete'](stored.key);
      if (!after) retry();
    });
    cluster.pods.listen((before, after) => {
      if (before && before.owner !== after?.owner) dirty.add(before.owner);
      if (after) dirty.add(after.owner);
      if (refused.size > 0 && (!after || after.leaving || hasEnded(after))) retry();
    });
    this.controllers = factories.map((create) => create(cluster, (key) => dirty.add(key)));
    for (const controller of this.controllers) {
      if (controller.watches === 'cluster') this.clusterWide.push(controller);
      else for (const kind of controller.watches) this.watches.push({ kind, controller });
    }
  }

  restart(): void {
    this.podsCreated = new Map();
    this.dirty.clear();
    this.offerOrphans();
  }

  /** Has every object synced, and every workload look again at what its selector matches. */
  offerOrphans(): void {
    this.haveClaimed.clear();
    this.allDirty = true;
  }

  /** Labels change only between settlings, so a workload claims once in each, and again when another lets go. */
  takeTurnToClaim(key: string): boolean {
    return !this.haveClaimed.has(key) && !!this.haveClaimed.add(key);
  }

  /** A sync keeps only its first refusal. Each would replace the one before, and so call for another sync, for ever. */
  takeTurnToBeRefused(): boolean {
    const isFirst = !this.wasRefusedInSync;
    this.wasRefusedInSync = true;
    return isFirst;
  }

  /** Only while there is nothing to do. Call the result once the journal is back here. */
  bookmark(): () => void {
    const podsCreated = new Map(this.podsCreated);
    return () => {
      this.podsCreated = new Map(podsCreated);
      this.allDirty = false;
      this.dirty.clear();
    };
  }

  /** One round over the objects that changed. False when there were none. */
  syncObjects(): boolean {
    if (this.allDirty) return this.syncAll();
    if (this.dirty.size === 0) return false;
    const due = this.dirtyInTurn();
    this.dirty.clear();
    for (const { turn, stored } of due)
      if (!this.idle.isAtRest(stored.key)) this.sync(this.watches[turn].controller, stored.key);
    return due.length > 0;
  }

  /** Stops at the first controller that changes something, so that the next sees what came of it. False when none did. */
  syncCluster(): boolean {
    const { journal } = this.cluster;
    const { head } = journal;
    return this.clusterWide.some((controller) => {
      controller.sync();
      return journal.head !== head;
    });
  }

  nextDue(): number {
    return this.clusterWide.reduce((soonest, { nextDue }) => Math.min(soonest, nextDue?.() ?? Infinity), Infinity);
  }

  pace(): number {
    return Math.min(...this.clusterWide.map(({ pace }) => pace?.() ?? Infinity));
  }

  onWaited(before: number): void {
    for (const controller of this.clusterWide) controller.onWaited?.(before);
  }

  nextDeadline(waited: number): number {
    return Math.min(...this.controllers.map((controller) => controller.nextDeadline?.(waited) ?? Infinity));
  }

  /** Whether the object may go now. */
  finalize(stored: Stored, orphan: boolean): boolean {
    return this.watches
      .filter(({ kind }) => kind === stored.object.kind)
      .every(({ controller }) => controller.finalize?.(stored, orphan) ?? true);
  }

  forgetPlacements(): void {
    for (const controller of this.controllers) controller.forgetPlacements?.();
  }

  private syncAll(): boolean {
    const due = this.watches.map(({ kind }) => this.cluster.objects.all(kind));
    this.dirty.clear();
    this.allDirty = false;
    this.watches.forEach(({ controller }, turn) =>
      this.idle.forEachAwake(due[turn], (key) => this.sync(controller, key)),
    );
    return due.some(({ length }) => length > 0);
  }

  /** By their watch, and then oldest first. */
  private dirtyInTurn(): { turn: number; stored: Stored }[] {
    const { watches } = this;
    const { objects } = this.cluster;
    const changed = new Set<Stored>();
    for (const key of this.dirty) {
      const stored = objects.at(key);
      // A Deployment follows its sets' pods as well as the sets themselves.
      if (stored) changed.add(objects.rootOf(stored)).add(stored);
    }
    const due = [];
    for (const stored of changed) {
      const { kind } = stored.object;
      for (let turn = 0; turn < watches.length; turn++) if (watches[turn].kind === kind) due.push({ turn, stored });
    }
    return sortedFew(due, (a, b) => a.turn - b.turn || a.stored.ordinal - b.stored.ordinal);
  }

  private sync(controller: ObjectController, key: string): void {
    const { journal, objects } = this.cluster;
    const stored = objects.at(key);
    if (!stored) return;
    const inputs = controller.inputsOf?.(stored);
    if (inputs && this.idle.has(stored.key, inputs)) return;
    const { head } = journal;
    this.wasRefusedInSync = false;
    controller.sync(stored);
    if (inputs && journal.head === head) this.idle.add(stored, inputs);
  }
}
