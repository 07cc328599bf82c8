import { kindsWith } from '../../model/kinds';
import type { Node } from '../../model/kinds/node';
import { keysThatDiffer } from '../../model/labels';
import { getOrCreate, Groups } from '../../model/maps';
import type { ObjectLister } from '../../model/objects';
import type { Release } from '../releases/release';
import type { SchedulerPod, Template } from '../template';
import { HeldTerms } from './affinityTerms';
import { ClaimTable } from './claimTable';
import { Columns } from './columns';
import { NodeTable, type Floor } from './nodeTable';
import { PodSets } from './podSets';
import { ScoreCache, type BatchScorer } from './scoreCache';

const BYTE_BUDGET = 96 * 1024 * 1024;
const SPREADING_KINDS = ['Service', ...kindsWith('spreadByDefault')] as const;

/** What one pod adds to which of its node's sums. */
interface Footprint {
  tallies: Float64Array[];
  amounts: Float64Array;
  /** For the first of the tallies, which are the requests. */
  bounds: { floor: Floor; allocatable: Float64Array }[];
  /** Of all that have its priority. */
  peers: { pods: number };
}

/** The scheduler's view of the cluster. Nothing in it depends on the order in which it was told. */
export class Cache {
  readonly nodes = new NodeTable();
  readonly columns = new Columns(this.nodes);
  readonly claims = new ClaimTable();
  /** By slot: Pending pods for which room has been made there. */
  readonly nominees = new Groups<number, SchedulerPod>();
  /** Rises whenever what plugins have prepared goes stale. */
  generation = 0;
  heldTerms!: HeldTerms;
  podSets!: PodSets;
  private readonly memos = new Map<string, unknown>();
  private memoBytes = 0;
  private readonly footprints = new Map<Template, Footprint>();
  private readonly byPriority = new Map<number, Footprint['peers']>();
  /** The ids of each slot's pods, and the pods by id. */
  private readonly residents: number[][] = [];
  private readonly pods: (SchedulerPod | undefined)[] = [];

  constructor(
    readonly release: Release,
    readonly objects: ObjectLister,
  ) {
    this.recount();
  }

  setNode(slot: number, node: Node | undefined): void {
    while (this.residents.length <= slot) this.residents.push([]);
    if (slot >= this.nodes.capacity) this.footprints.clear();
    const joinsOthers = node !== undefined && !this.nodes.has(slot) && this.nodes.count > 0;
    this.nodes.set(slot, node);
    this.columns.nodeChanged(slot, joinsOthers);
    this.dropDerived();
  }

  /** In no particular order. */
  podsOn(slot: number): readonly SchedulerPod[] {
    return (this.residents[slot] ?? []).map((id) => this.pods[id] as SchedulerPod);
  }

  /** Whether any node has a pod of a lower priority. */
  hasPodBelow(priority: number): boolean {
    for (const [other, { pods }] of this.byPriority) if (other < priority && pods > 0) return true;
    return false;
  }

  /** Whether no Service, owner or placed pod selects by a label in which the template differs from its sibling. */
  isLikeSibling({ namespace, labels, sibling }: Template): boolean {
    if (!sibling) return false;
    return keysThatDiffer(sibling.labels, labels).every(
      (key) =>
        !this.heldTerms.labelKeys.has(key) &&
        !SPREADING_KINDS.some((kind) => this.objects.selectsBy(kind, namespace, key)),
    );
  }

  addPod(pod: SchedulerPod, slot: number): void {
    this.residents[slot].push(pod.id);
    this.replacePod(pod);
    this.podSets.add(pod, slot, 1);
    this.account(pod, slot, 1);
  }

  removePod(pod: SchedulerPod, slot: number): void {
    const ids = this.residents[slot];
    ids[ids.lastIndexOf(pod.id)] = ids[ids.length - 1];
    ids.pop();
    this.podSets.add(pod, slot, -1);
    this.account(pod, slot, -1);
  }

  /** For a change to neither the template nor whether the pod is leaving. */
  replacePod(pod: SchedulerPod): void {
    while (this.pods.length < pod.id) this.pods.push(undefined);
    this.pods[pod.id] = pod;
  }

  /** For a change to an object that plugins read: a Service, an owner's selector, storage. */
  objectsChanged(): void {
    this.generation++;
  }

  /** For a change to a namespace's labels, which decide what terms select. */
  recount(): void {
    const heldTerms = (this.heldTerms = new HeldTerms(this.release.behaviours));
    this.podSets = new PodSets(this.nodes, (template) => heldTerms.register(template));
    for (const slot of this.residents.keys()) for (const pod of this.podsOn(slot)) this.podSets.add(pod, slot, 1);
    this.generation++;
  }

  /** A result over all nodes, kept until one of them changes. */
  memo<Result>(key: string, compute: () => Result): Result {
    return getOrCreate(this.memos, key, compute) as Result;
  }

  scoreCache(key: string, highest: number, rate: BatchScorer): ScoreCache {
    return this.memo(`scores ${key}`, () => {
      const scoreCache = new ScoreCache(this.nodes, highest, rate);
      this.memoBytes += scoreCache.scores.byteLength;
      return scoreCache;
    });
  }

  /** Call only between decisions: it makes prepared plugins stale. */
  keepToBudget(): void {
    if (this.columns.bytes + this.podSets.viewBytes + this.memoBytes < BYTE_BUDGET) return;
    this.columns.clear();
    this.dropDerived();
  }

  private dropDerived(): void {
    this.podSets.dropViews();
    this.memos.clear();
    this.memoBytes = 0;
    this.generation++;
  }

  private account({ template }: SchedulerPod, slot: number, sign: number): void {
    const alike = template.sibling ?? template.unpinned ?? template;
    const { tallies, amounts, bounds, peers } = this.footprints.get(alike) ?? this.footprintOf(alike);
    for (let index = 0; index < tallies.length; index++) tallies[index][slot] += sign * amounts[index];
    for (let index = 0; index < bounds.length; index++) {
      const { floor, allocatable } = bounds[index];
      const free = allocatable[slot] - tallies[index][slot];
      if (free < floor.free) floor.free = free;
    }
    peers.pods += sign;
    this.nodes.requestsChanged(slot);
  }

  private footprintOf(template: Template): Footprint {
    const { requested, nonZeroRequested } = this.nodes;
    const [held, standIns] = [
      [...template.held, ['pods', 1] as const],
      ['cpu', 'memory'],
    ];
    const footprint = {
      tallies: [...held.map(([name]) => requested.of(name)), ...standIns.map((name) => nonZeroRequested.of(name))],
      amounts: Float64Array.of(
        ...held.map(([, amount]) => amount),
        ...standIns.map((name) => template.heldNonZero.get(name) ?? 0),
      ),
      bounds: held.map(([name]) => ({ floor: this.nodes.floorOf(name), allocatable: this.nodes.allocatable.of(name) })),
      peers: getOrCreate(this.byPriority, template.priority, () => ({ pods: 0 })),
    };
    this.footprints.set(template, footprint);
    return footprint;
  }
}
