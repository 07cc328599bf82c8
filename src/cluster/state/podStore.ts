import { getOrCreate, Groups } from '../../model/maps';
import type { Journal, Listener } from './journal';
import { awaitsNode, changed, type PodRecord } from './podRecord';

function move<Key>(index: Groups<Key, number>, id: number, from: Key | null = null, to: Key | null = null): void {
  if (from === to) return;
  if (from !== null) index.delete(from, id);
  if (to !== null) index.add(to, id);
}

/** Every list comes oldest first. */
export class PodStore {
  size = 0;
  /** By id. */
  private readonly rows: (PodRecord | undefined)[] = [];
  private readonly listeners: Listener<PodRecord>[] = [];
  /** By namespace, then by name. */
  private readonly ids = new Map<string, Map<string, number>>();
  private readonly byOwner = new Groups<string, number>();
  private readonly byNode = new Groups<string, number>();
  private readonly byNominatedNode = new Groups<string, number>();
  private readonly byDue = new Groups<number, number>();
  private readonly unplaced = new Set<number>();

  constructor(private readonly journal: Journal) {}

  listen(listener: Listener<PodRecord>): void {
    this.listeners.push(listener);
  }

  get(id: number): PodRecord | undefined {
    return this.rows[id];
  }

  /** By `namespace/name`. */
  find(key: string): PodRecord | undefined {
    const slash = key.indexOf('/');
    return this.named(key.slice(0, slash), key.slice(slash + 1));
  }

  named(namespace: string, name: string): PodRecord | undefined {
    const id = this.ids.get(namespace)?.get(name);
    return id === undefined ? undefined : this.rows[id];
  }

  all(): PodRecord[] {
    return this.rows.filter((pod) => pod !== undefined);
  }

  ownedBy(key: string): PodRecord[] {
    return this.resolve(this.byOwner.get(key));
  }

  on(node: string): PodRecord[] {
    return this.resolve(this.byNode.get(node));
  }

  nominatedTo(node: string): PodRecord[] {
    return this.resolve(this.byNominatedNode.get(node));
  }

  waiting(): PodRecord[] {
    return this.resolve(this.unplaced);
  }

  dueAt(time: number): PodRecord[] {
    return this.resolve(this.byDue.get(time));
  }

  nextDue(): number {
    return Math.min(...this.byDue.keys());
  }

  add(pod: PodRecord): void {
    this.journal.write(this, pod.id, pod);
  }

  /** Changes the pod as it is now, whichever copy is given. */
  update(pod: PodRecord, changes: Partial<PodRecord>): PodRecord {
    const current = this.get(pod.id);
    const next = changed(current ?? pod, changes);
    if (current) this.journal.write(this, pod.id, next);
    return next;
  }

  remove({ id }: PodRecord): void {
    if (this.rows[id]) this.journal.write(this, id, undefined);
  }

  /** Only for the journal. */
  swap(id: number, after: PodRecord | undefined): PodRecord | undefined {
    const { rows, listeners } = this;
    while (rows.length <= id) rows.push(undefined);
    const before = rows[id];
    rows[id] = after;
    if (after && !before) this.enter(after);
    if (before && !after) this.leave(before);
    move(this.byOwner, id, before?.owner, after?.owner);
    move(this.byNode, id, before?.node, after?.node);
    move(this.byNominatedNode, id, before?.nominatedNode, after?.nominatedNode);
    move(this.byDue, id, before?.dueAt, after?.dueAt);
    if (after && awaitsNode(after)) this.unplaced.add(id);
    else if (before?.node === null) this.unplaced.delete(id);
    for (let index = 0; index < listeners.length; index++) listeners[index](before, after);
    return before;
  }

  private enter({ id, name, template }: PodRecord): void {
    getOrCreate(this.ids, template.namespace, () => new Map()).set(name, id);
    this.size++;
  }

  private leave({ name, template }: PodRecord): void {
    this.ids.get(template.namespace)?.delete(name);
    this.size--;
  }

  private resolve(ids: ReadonlySet<number>): PodRecord[] {
    const pods: PodRecord[] = [];
    let [last, inOrder] = [-1, true];
    for (const id of ids) {
      pods.push(this.rows[id] as PodRecord);
      inOrder &&= id > last;
      last = id;
    }
    if (!inOrder) new Int32Array([...ids]).sort().forEach((id, index) => (pods[index] = this.rows[id] as PodRecord));
    return pods;
  }
}
