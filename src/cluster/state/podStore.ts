import { getOrCreate } from '../../model/maps';
import type { Journal, Listener } from './journal';
import { awaitsNode, copyOf, type PodRecord } from './podRecord';

/** By id. */
type Rows = (PodRecord | undefined)[];

const NONE: readonly PodRecord[] = [];

function resolve(rows: Rows, ids: ReadonlySet<number>): PodRecord[] {
  const pods: PodRecord[] = [];
  let [last, inOrder] = [-1, true];
  for (const id of ids) {
    pods.push(rows[id] as PodRecord);
    inOrder &&= id > last;
    last = id;
  }
  if (!inOrder) new Int32Array([...ids]).sort().forEach((id, index) => (pods[index] = rows[id] as PodRecord));
  return pods;
}

/** A key's list is the very same one until one of its pods changes, so what is made from it can be kept as long. */
class Index<Key> {
  private readonly groups = new Map<Key, { ids: Set<number>; list: PodRecord[] | null }>();

  constructor(private readonly rows: Rows) {}

  keys(): Key[] {
    return [...this.groups.keys()];
  }

  list(key: Key): readonly PodRecord[] {
    const group = this.groups.get(key);
    return group ? (group.list ??= resolve(this.rows, group.ids)) : NONE;
  }

  move(id: number, from: Key | null = null, to: Key | null = null): void {
    const { groups } = this;
    const left = from === null ? undefined : groups.get(from);
    if (left) left.list = null;
    if (from === to) return;
    if (left?.ids.delete(id) && left.ids.size === 0) groups.delete(from as Key);
    if (to === null) return;
    const joined = groups.get(to);
    if (joined) joined.list = null;
    if (joined) joined.ids.add(id);
    else groups.set(to, { ids: new Set<number>().add(id), list: null });
  }
}

/** Every list comes oldest first. */
export class PodStore {
  size = 0;
  private readonly rows: Rows = [];
  private readonly listeners: Listener<PodRecord>[] = [];
  /** By namespace, then by name. */
  private readonly ids = new Map<string, Map<string, number>>();
  private readonly byOwner = new Index<string>(this.rows);
  private readonly byNode = new Index<string>(this.rows);
  private readonly byNominatedNode = new Index<string>(this.rows);
  private readonly byDue = new Index<number>(this.rows);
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

  /** By id, as they were at an earlier offset. */
  rowsAt(offset: number): Rows {
    const rows = this.rows.slice();
    this.journal.recall<number, PodRecord | undefined>(this, offset, (id, pod) => (rows[id] = pod));
    return rows;
  }

  /** The pods that have changed since an earlier offset, by id, as they were then. */
  changedSince(offset: number): Map<number, PodRecord | undefined> {
    const rows = new Map<number, PodRecord | undefined>();
    this.journal.recall<number, PodRecord | undefined>(this, offset, (id, pod) => rows.set(id, pod));
    return rows;
  }

  owners(): string[] {
    return this.byOwner.keys();
  }

  ownedBy(key: string): readonly PodRecord[] {
    return this.byOwner.list(key);
  }

  on(node: string): readonly PodRecord[] {
    return this.byNode.list(node);
  }

  nominatedTo(node: string): readonly PodRecord[] {
    return this.byNominatedNode.list(node);
  }

  waiting(): PodRecord[] {
    return resolve(this.rows, this.unplaced);
  }

  dueAt(time: number): readonly PodRecord[] {
    return this.byDue.list(time);
  }

  nextDue(): number {
    return Math.min(...this.byDue.keys());
  }

  /** Also takes a changed `copyOf` a pod, which is faster than `update`. */
  put(pod: PodRecord): void {
    this.journal.write(this, pod.id, pod);
  }

  /** Changes the pod as it is now, whichever copy is given. */
  update(pod: PodRecord, changes: Partial<PodRecord>): PodRecord {
    const current = this.get(pod.id);
    const next = Object.assign(copyOf(current ?? pod), changes);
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
    this.byOwner.move(id, before?.owner, after?.owner);
    if (before?.node || after?.node) this.byNode.move(id, before?.node, after?.node);
    if (before?.nominatedNode || after?.nominatedNode)
      this.byNominatedNode.move(id, before?.nominatedNode, after?.nominatedNode);
    this.byDue.move(id, before?.dueAt, after?.dueAt);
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
}
