import { allocatableOf, zoneKeyOf, type Node } from '../../model/kinds/node';
import { addCount, getOrCreate } from '../../model/maps';
import { unlistedOn } from '../../model/pasted';
import { toResources } from '../requests';

/** One amount per node for each resource. */
export class ResourceTable {
  private readonly arrays = new Map<string, Float64Array>();

  constructor(private capacity: number) {}

  of(resource: string): Float64Array {
    return getOrCreate(this.arrays, resource, () => new Float64Array(this.capacity));
  }

  at(slot: number): Record<string, number> {
    return Object.fromEntries([...this.arrays].flatMap(([name, array]) => (array[slot] ? [[name, array[slot]]] : [])));
  }

  clear(slot: number): void {
    for (const array of this.arrays.values()) array[slot] = 0;
  }

  grow(capacity: number): void {
    this.capacity = capacity;
    for (const [name, array] of this.arrays) {
      const larger = new Float64Array(capacity);
      larger.set(array);
      this.arrays.set(name, larger);
    }
  }
}

/** No node has less of a resource free than this. NaN until it is worked out. */
export interface Floor {
  free: number;
}

function imageNames(node: Node | undefined): Set<string> {
  return new Set(node?.status?.images?.flatMap((image) => image.names ?? []));
}

/** The nodes, each at a slot: its index into every per-node array. Slots rise with the order of arrival. */
export class NodeTable {
  capacity = 16;
  readonly allocatable = new ResourceTable(this.capacity);
  /** `pods` counts the pods. */
  readonly requested = new ResourceTable(this.capacity);
  readonly nonZeroRequested = new ResourceTable(this.capacity);
  /** A ring of the slots whose requests changed last, written at `changeCount`. */
  lastChanged = new Int32Array(this.capacity);
  changeCount = 0;
  readonly nodesWithImage = new Map<string, number>();
  private readonly nodes: (Node | undefined)[] = [];
  private readonly slots = new Map<string, number>();
  private readonly floors = new Map<string, Floor>();
  private searchOrder: Int32Array = new Int32Array(0);
  private knownRanks: Int32Array | null = null;
  /** Of `searchOrder`: how many nodes each zone has, in the order of their first nodes, and its highest slot. */
  private zoneSizes = new Map<string, number>();
  private lastOrdered = -1;
  /** How many slots were set since then, and the last of them. */
  private setsSinceOrder = 0;
  private lastSet = -1;

  get count(): number {
    return this.slots.size;
  }

  /** One more than the highest slot that ever held a node. */
  get slotsUsed(): number {
    return this.nodes.length;
  }

  has(slot: number): boolean {
    return this.nodes[slot] !== undefined;
  }

  at(slot: number): Node {
    const node = this.nodes[slot];
    if (!node) throw new Error(`no node at slot ${slot}`);
    return node;
  }

  nameAt(slot: number): string {
    return this.at(slot).metadata.name;
  }

  slotOf(name: string): number | undefined {
    return this.slots.get(name);
  }

  requestsChanged(slot: number): void {
    this.lastChanged[this.changeCount++ & (this.capacity - 1)] = slot;
  }

  /** Whoever adds to `requested` must lower it. */
  floorOf(resource: string): Floor {
    return getOrCreate(this.floors, resource, () => ({ free: NaN }));
  }

  measureFloor(resource: string): void {
    const [allocatable, requested] = [this.allocatable.of(resource), this.requested.of(resource)];
    const floor = this.floorOf(resource);
    if (!Number.isNaN(floor.free)) return;
    const { nodes } = this;
    let free = Infinity;
    for (let slot = 0; slot < nodes.length; slot++)
      if (nodes[slot]) free = Math.min(free, allocatable[slot] - requested[slot]);
    floor.free = free;
  }

  set(slot: number, node: Node | undefined): void {
    if (slot >= this.capacity) {
      this.capacity = 2 ** Math.ceil(Math.log2(slot + 1));
      for (const table of [this.allocatable, this.requested, this.nonZeroRequested]) table.grow(this.capacity);
      this.lastChanged = new Int32Array(this.capacity);
    }
    const old = this.nodes[slot];
    if (old) this.slots.delete(old.metadata.name);
    for (const name of imageNames(old)) addCount(this.nodesWithImage, name, -1);
    for (const name of imageNames(node)) addCount(this.nodesWithImage, name, 1);
    this.nodes[slot] = node;
    this.setsSinceOrder++;
    this.lastSet = slot;
    if (old) for (const floor of this.floors.values()) floor.free = NaN;
    this.allocatable.clear(slot);
    this.countUnlisted(slot, old, -1);
    this.countUnlisted(slot, node, 1);
    if (!node) return;
    this.slots.set(node.metadata.name, slot);
    for (const [name, amount] of toResources(allocatableOf(node))) this.allocatable.of(name)[slot] = amount;
    for (const [name, floor] of this.floors)
      floor.free = Math.min(floor.free, this.allocatable.of(name)[slot] - this.requested.of(name)[slot]);
  }

  /** Every zone's first node, then every zone's second, so that a sample covers all zones. */
  order(): Int32Array {
    if (this.setsSinceOrder === 0) return this.searchOrder;
    const { lastSet } = this;
    // An autoscaler tries thousands of new nodes, and filters after each.
    const hasOneMore = this.setsSinceOrder === 1 && lastSet > this.lastOrdered && this.has(lastSet);
    this.searchOrder = hasOneMore ? this.orderWith(lastSet) : this.orderAfresh();
    this.knownRanks = null;
    this.setsSinceOrder = 0;
    return this.searchOrder;
  }

  /** By slot, the node's place in `order`. */
  get ranks(): Int32Array {
    const order = this.order();
    if (this.knownRanks) return this.knownRanks;
    const ranks = (this.knownRanks = new Int32Array(this.slotsUsed));
    for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
    return ranks;
  }

  private orderAfresh(): Int32Array {
    const zones = new Map<string, number[]>();
    this.nodes.forEach((node, slot) => node && getOrCreate(zones, zoneKeyOf(node), () => []).push(slot));
    const rounds: number[][] = [];
    for (const members of zones.values()) members.forEach((slot, round) => (rounds[round] ??= []).push(slot));
    this.zoneSizes = new Map([...zones].map(([zone, { length }]) => [zone, length]));
    this.lastOrdered = this.nodes.findLastIndex((node) => node);
    return Int32Array.from(rounds.flat());
  }

  /** For a slot above all others. */
  private orderWith(slot: number): Int32Array {
    const { searchOrder, zoneSizes } = this;
    const own = zoneKeyOf(this.at(slot));
    const round = zoneSizes.get(own) ?? 0;
    let [rank, isEarlier] = [0, true];
    for (const [zone, size] of zoneSizes) {
      isEarlier &&= zone !== own;
      rank += Math.min(size, isEarlier ? round + 1 : round);
    }
    zoneSizes.set(own, round + 1);
    this.lastOrdered = slot;
    const order = new Int32Array(searchOrder.length + 1);
    order.set(searchOrder.subarray(0, rank));
    order[rank] = slot;
    order.set(searchOrder.subarray(rank), rank + 1);
    return order;
  }

  private countUnlisted(slot: number, node: Node | undefined, sign: number): void {
    for (const [name, amount] of unlistedOn(node))
      for (const table of [this.requested, this.nonZeroRequested]) table.of(name)[slot] += sign * amount;
  }
}
