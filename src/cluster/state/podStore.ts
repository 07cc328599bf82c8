import { Groups } from '../../model/maps';
import { podKey } from '../../scheduler/template';
import { Table, type Journal, type Listener } from './journal';
import { awaitsNode, type PodRecord } from './podRecord';

class Index<Key> {
  readonly ids = new Groups<Key, number>();

  constructor(private readonly keyOf: (pod: PodRecord) => Key | null) {}

  update(before: PodRecord | undefined, after: PodRecord | undefined): void {
    const from = before ? this.keyOf(before) : null;
    const to = after ? this.keyOf(after) : null;
    if (from === to) return;
    if (before && from !== null) this.ids.delete(from, before.id);
    if (after && to !== null) this.ids.add(to, after.id);
  }
}

/** Every list comes oldest first. */
export class PodStore {
  private readonly table: Table<number, PodRecord>;
  private readonly idsByKey = new Map<string, number>();
  private readonly byOwner = new Index((pod) => pod.owner);
  private readonly byNode = new Index((pod) => pod.node);
  private readonly byNominatedNode = new Index((pod) => pod.nominatedNode);
  private readonly byDue = new Index((pod) => pod.dueAt);
  private readonly byWaiting = new Index((pod) => awaitsNode(pod) || null);

  constructor(journal: Journal) {
    const indexes = [this.byOwner, this.byNode, this.byNominatedNode, this.byDue, this.byWaiting];
    this.table = new Table(journal);
    this.table.listen((before, after) => {
      if (before && !after) this.idsByKey.delete(podKey(before));
      if (after && !before) this.idsByKey.set(podKey(after), after.id);
      for (const index of indexes) index.update(before, after);
    });
  }

  get size(): number {
    return this.table.size;
  }

  listen(listener: Listener<PodRecord>): void {
    this.table.listen(listener);
  }

  get(id: number): PodRecord | undefined {
    return this.table.get(id);
  }

  /** By `namespace/name`. */
  find(key: string): PodRecord | undefined {
    return this.table.get(this.idsByKey.get(key) ?? -1);
  }

  all(): PodRecord[] {
    return this.table.values().sort((a, b) => a.id - b.id);
  }

  ownedBy(key: string): PodRecord[] {
    return this.resolve(this.byOwner.ids.get(key));
  }

  on(node: string): PodRecord[] {
    return this.resolve(this.byNode.ids.get(node));
  }

  nominatedTo(node: string): PodRecord[] {
    return this.resolve(this.byNominatedNode.ids.get(node));
  }

  waiting(): PodRecord[] {
    return this.resolve(this.byWaiting.ids.get(true));
  }

  dueAt(time: number): PodRecord[] {
    return this.resolve(this.byDue.ids.get(time));
  }

  nextDue(): number {
    return Math.min(...this.byDue.ids.keys());
  }

  add(pod: PodRecord): void {
    this.table.set(pod.id, pod);
  }

  /** Changes the pod as it is now, whichever copy is given. */
  update(pod: PodRecord, changes: Partial<PodRecord>): PodRecord {
    const current = this.get(pod.id);
    const changed = { ...(current ?? pod), ...changes };
    if (current) this.table.set(pod.id, changed);
    return changed;
  }

  remove({ id }: PodRecord): void {
    this.table.set(id, undefined);
  }

  private resolve(ids: ReadonlySet<number>): PodRecord[] {
    return Array.from(Int32Array.from(ids).sort(), (id) => this.table.get(id) as PodRecord);
  }
}
