import { getOrCreate, Groups } from '../../model/maps';
import { meetsAll, type Requirement } from '../../model/selectors';
import type { Journal, Listener } from './journal';
import { PodIndex, type Rows } from './podIndex';
import { PodLabels } from './podLabels';
import { PodNames } from './podNames';
import { awaitsNode, copyOf, isActive, type PodRecord } from './podRecord';
import { addToNode, ReplicaCounts } from './replicaCounts';

const waits = (pod: PodRecord | undefined): true | null => (pod && awaitsNode(pod)) || null;

/** Every list comes oldest first. */
export class PodStore {
  size = 0;
  private readonly rows: Rows = [];
  /** No pod has a lower one. Ids are not used again, and what-if mode gives up all of them in each step. */
  private firstId = 0;
  private readonly listeners: Listener<PodRecord>[] = [];
  private readonly names = new PodNames(this.rows);
  private readonly byOwner = new PodIndex(this.rows, ({ owner }) => owner);
  private readonly byNode = new PodIndex(this.rows, ({ node }) => node);
  private readonly byNominatedNode = new PodIndex(this.rows, ({ nominatedNode }) => nominatedNode);
  private readonly byDue = new PodIndex(this.rows, ({ dueAt }) => dueAt);
  private readonly unplaced = new PodIndex(this.rows, waits);
  private readonly byClaim = new Groups<string, number>();
  private readonly replicaCounts = new Map<string, ReplicaCounts>();
  /** The least `dueAt`, which every round asks for. Null when it may have changed. */
  private soonest: number | null = null;
  /** Kept only once a selector has asked, which spares every other cluster. */
  private labels: PodLabels | null = null;

  constructor(private readonly journal: Journal) {}

  /** Call the result to stop listening. */
  listen(listener: Listener<PodRecord>): () => void {
    this.listeners.push(listener);
    return () => void this.listeners.splice(this.listeners.indexOf(listener), 1);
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
    return this.names.find(namespace, name);
  }

  /** Whether any pod's name is this stem and a generated suffix. */
  hasStem(namespace: string, stem: string): boolean {
    return this.names.hasStem(namespace, stem);
  }

  all(): PodRecord[] {
    const { rows } = this;
    while (this.firstId < rows.length && !rows[this.firstId]) this.firstId++;
    return rows.slice(this.firstId).filter((pod) => pod !== undefined);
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

  replicaCountsOf(owner: string): ReplicaCounts {
    return getOrCreate(this.replicaCounts, owner, () => new ReplicaCounts());
  }

  /** The ids of the owner's active pods on each node. */
  activePerNode(owner: string): ReadonlyMap<string, readonly number[]> {
    const counts = this.replicaCountsOf(owner);
    if (counts.perNode) return counts.perNode;
    counts.perNode = new Map();
    for (const pod of this.ownedBy(owner).filter(isActive)) addToNode(counts.perNode, pod);
    return counts.perNode;
  }

  on(node: string): readonly PodRecord[] {
    return this.byNode.list(node);
  }

  nominatedTo(node: string): readonly PodRecord[] {
    return this.byNominatedNode.list(node);
  }

  using(namespace: string, claim: string): PodRecord[] {
    return [...this.byClaim.get(`${namespace}/${claim}`)].sort((a, b) => a - b).flatMap((id) => this.rows[id] ?? []);
  }

  /** In no particular order. */
  selectedBy(namespace: string, requirements: readonly Requirement[]): PodRecord[] {
    if (!this.labels) {
      this.labels = new PodLabels();
      for (const pod of this.all()) this.labels.replace(undefined, pod);
    }
    const found: PodRecord[] = [];
    for (const template of this.labels.candidates(namespace, requirements))
      if (meetsAll(requirements, template.labels))
        for (const id of this.labels.ids.get(template)) found.push(this.rows[id] as PodRecord);
    return found;
  }

  waiting(): readonly PodRecord[] {
    return this.unplaced.list(true);
  }

  dueAt(time: number): readonly PodRecord[] {
    return this.byDue.list(time);
  }

  nextDue(): number {
    return (this.soonest ??= Math.min(...this.byDue.keys()));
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
    this.size += Number(!before) - Number(!after);
    if (after && id < this.firstId) this.firstId = id;
    if (after && !before) this.names.add(after);
    if (before && !after) this.names.delete(before);
    const stays = before?.owner === after?.owner;
    if (before && !stays) this.replicaCountsOf(before.owner).replace(before, undefined);
    if (after) this.replicaCountsOf(after.owner).replace(stays ? before : undefined, after);
    this.byOwner.move(id, before?.owner ?? null, after?.owner ?? null);
    this.byNode.move(id, before?.node ?? null, after?.node ?? null);
    this.byNominatedNode.move(id, before?.nominatedNode ?? null, after?.nominatedNode ?? null);
    this.byDue.move(id, before?.dueAt ?? null, after?.dueAt ?? null);
    if ((before?.dueAt ?? null) !== (after?.dueAt ?? null)) this.soonest = null;
    this.unplaced.move(id, waits(before), waits(after));
    if (before?.template !== after?.template) {
      this.labels?.replace(before, after);
      if (before?.template.claims.length) this.indexClaims(before, 'delete');
      if (after?.template.claims.length) this.indexClaims(after, 'add');
    }
    for (let index = 0; index < listeners.length; index++) listeners[index](before, after);
    return before;
  }

  private indexClaims({ id, template }: PodRecord, change: 'add' | 'delete'): void {
    for (const claim of template.claims) this.byClaim[change](`${template.namespace}/${claim}`, id);
  }
}
