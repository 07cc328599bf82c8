import { addCount, getOrCreate, Groups } from '../../model/maps';
import type { Node } from '../../model/node';
import type { ObjectLister } from '../../model/objects';
import type { Release } from '../releases/release';
import type { SchedulerPod } from '../template';
import { HeldTerms } from './affinityTerms';
import { Columns } from './columns';
import { NodeTable } from './nodeTable';
import { PodSets } from './podSets';

const BYTE_BUDGET = 96 * 1024 * 1024;

/** The scheduler's view of the cluster. Nothing in it depends on the order in which it was told. */
export class Cache {
  readonly nodes = new NodeTable();
  readonly columns = new Columns(this.nodes);
  readonly podsOn = new Groups<number, SchedulerPod>();
  /** By slot: Pending pods for which room has been made there. */
  readonly nominees = new Groups<number, SchedulerPod>();
  readonly priorities = new Map<number, number>();
  /** Rises whenever what plugins have prepared goes stale. */
  generation = 0;
  heldTerms!: HeldTerms;
  podSets!: PodSets;
  private readonly memos = new Map<string, unknown>();

  constructor(
    readonly release: Release,
    readonly objects: ObjectLister,
  ) {
    this.recount();
  }

  setNode(slot: number, node: Node | undefined): void {
    this.nodes.set(slot, node);
    this.columns.nodeChanged(slot);
    this.dropDerived();
  }

  addPod(pod: SchedulerPod, slot: number): void {
    this.podsOn.add(slot, pod);
    this.podSets.add(pod, slot);
    this.account(pod, slot, 1);
  }

  removePod(pod: SchedulerPod, slot: number): void {
    this.podsOn.delete(slot, pod);
    this.podSets.remove(pod, slot);
    this.account(pod, slot, -1);
  }

  /** For a change to an object that plugins read: a Service, an owner's selector, storage. */
  objectsChanged(): void {
    this.generation++;
  }

  /** For a change to a namespace's labels, which decide what terms select. */
  recount(): void {
    const heldTerms = (this.heldTerms = new HeldTerms(this.release.behaviours));
    this.podSets = new PodSets((template) => heldTerms.register(template));
    for (const slot of this.podsOn.keys()) for (const pod of this.podsOn.get(slot)) this.podSets.add(pod, slot);
    this.generation++;
  }

  /** A result over all nodes, kept until one of them changes. */
  memo<Result>(key: string, compute: () => Result): Result {
    return getOrCreate(this.memos, key, compute) as Result;
  }

  /** Call only between decisions: it makes prepared plugins stale. */
  keepToBudget(): void {
    if (this.columns.bytes + this.podSets.viewBytes < BYTE_BUDGET) return;
    this.columns.clear();
    this.dropDerived();
  }

  private dropDerived(): void {
    this.podSets.dropViews();
    this.memos.clear();
    this.generation++;
  }

  private account({ template }: SchedulerPod, slot: number, sign: number): void {
    const { requested, nonZeroRequested } = this.nodes;
    requested.of('pods')[slot] += sign;
    for (const [name, amount] of template.held) requested.of(name)[slot] += sign * amount;
    for (const name of ['cpu', 'memory'])
      nonZeroRequested.of(name)[slot] += sign * (template.heldNonZero.get(name) ?? 0);
    addCount(this.priorities, template.priority, sign);
  }
}
