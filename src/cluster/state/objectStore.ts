import { hasTrait, type ObjectOf } from '../../model/kinds';
import type { Node } from '../../model/kinds/node';
import type { PersistentVolume } from '../../model/kinds/persistentVolume';
import type { Pod } from '../../model/kinds/pod';
import type { Labels } from '../../model/labels';
import { getOrCreate, Groups } from '../../model/maps';
import { controllerOf, namespaceOf, type OwnerReference } from '../../model/metadata';
import { objectKey, type ApiKind, type ApiObject, type ObjectLister, type SelectingKind } from '../../model/objects';
import { sortedFew } from '../../model/sorting';
import { compareText } from '../../model/words';
import { onlyHostsOf } from '../../scheduler/plugins/volumes/matching';
import { Journal, Table, type Listener } from './journal';
import { SelectorIndex, type Selecting } from './selectorIndex';
import { StateKey, withEntries, type ControllerState, type StateEntry } from './stateKey';

export type StoredObject = Exclude<ApiObject, Pod>;

/** On a ReplicaSet that keeps the pods of an owner which is not simulated. The scheduler does not see it. */
export const standsFor = new StateKey<OwnerReference>();
/** On a workload that was rebuilt from its pods: the real one may differ, or be of another kind. */
export const inferred = new StateKey<true>();

export interface Stored<Content = StoredObject> {
  key: string;
  object: Content;
  /** Its controller's key. */
  ownerKey: string | null;
  /** The order of creation among nodes, among workloads, or among the rest. A node's is its slot. */
  ordinal: number;
  createdAt: number;
  state: ControllerState;
}

export function ownerKeyOf(object: ApiObject): string | null {
  const owner = controllerOf(object);
  return owner ? objectKey(owner.kind, namespaceOf(object), owner.name) : null;
}

const byOrdinal = (a: Stored, b: Stored): number => a.ordinal - b.ordinal;
const byKey = (a: Stored, b: Stored): number => compareText(a.key, b.key);

/** Its lists are the very same ones until a member changes. */
class Collection {
  private readonly members = new Set<Stored>();
  private sortedByKey: StoredObject[] | null = null;
  private sortedByOrdinal: Stored[] | null = null;
  private selectors: SelectorIndex | null = null;

  get byName(): readonly StoredObject[] {
    return (this.sortedByKey ??= [...this.members]
      .filter((stored) => !standsFor.of(stored))
      .sort(byKey)
      .map(({ object }) => object));
  }

  get oldestFirst(): readonly Stored[] {
    return (this.sortedByOrdinal ??= [...this.members].sort(byOrdinal));
  }

  /** Kept from the first time that it is asked for. */
  get bySelector(): SelectorIndex {
    if (this.selectors) return this.selectors;
    this.selectors = new SelectorIndex();
    for (const object of this.byName) this.selectors.index(object as Selecting, 'add');
    return this.selectors;
  }

  index(stored: Stored, change: 'add' | 'delete'): void {
    this.members[change](stored);
    if (this.selectors && !standsFor.of(stored)) this.selectors.index(stored.object as Selecting, change);
    this.sortedByKey = this.sortedByOrdinal = null;
  }
}

/** Every object but pods. */
export class ObjectStore implements ObjectLister {
  private readonly table: Table<string, Stored>;
  /** By kind, then by namespace; '' has them all. */
  private readonly collections = new Map<string, Map<string, Collection>>();
  private readonly byOwner = new Groups<string, Stored>();
  private readonly byClaimName = new Groups<string, Stored<PersistentVolume>>();
  private readonly unclaimed = new Groups<string | null | undefined, PersistentVolume>();
  private readonly orphans = new Groups<string, Stored>();
  private readonly nodes = new Map<string, Stored<Node>>();

  constructor(private readonly journal: Journal) {
    this.table = new Table(journal);
    this.table.listen((before, after) => {
      if (before) this.index(before, 'delete');
      if (after) this.index(after, 'add');
    });
  }

  get size(): number {
    return this.table.size;
  }

  listen(listener: Listener<Stored>): void {
    this.table.listen(listener);
  }

  /** A copy as of an earlier offset. */
  copyAt(offset: number): ObjectStore {
    const copy = new ObjectStore(new Journal());
    for (const stored of this.table.valuesAt(offset)) copy.set(stored.key, stored);
    return copy;
  }

  /** Every version of every object since an earlier offset. */
  allSince(offset: number): Stored[] {
    const versions = this.table.values();
    this.journal.recall<string, Stored | undefined>(this.table, offset, (_, stored) => stored && versions.push(stored));
    return versions;
  }

  /** The objects that have changed since an earlier offset, by key, as they were then. */
  changedSince(offset: number): Map<string, Stored | undefined> {
    const rows = new Map<string, Stored | undefined>();
    this.journal.recall<string, Stored | undefined>(this.table, offset, (key, stored) => rows.set(key, stored));
    return rows;
  }

  at(key: string): Stored | undefined {
    return this.table.get(key);
  }

  node(name: string): Stored<Node> | undefined {
    return this.nodes.get(name);
  }

  stored<K extends ApiKind>(kind: K, namespace: string, name: string): Stored<ObjectOf<K>> | undefined {
    return this.table.get(objectKey(kind, namespace, name)) as Stored<ObjectOf<K>> | undefined;
  }

  get<K extends ApiKind>(kind: K, namespace: string, name: string): ObjectOf<K> | undefined {
    return this.stored(kind, namespace, name)?.object;
  }

  list<K extends ApiKind>(kind: K, namespace?: string): readonly ObjectOf<K>[] {
    return this.collection(kind, namespace).byName as ObjectOf<K>[];
  }

  selecting<K extends SelectingKind>(kind: K, namespace: string, labels: Labels): ObjectOf<K>[] {
    return this.collection(kind, namespace).bySelector.selecting(labels) as ObjectOf<K>[];
  }

  selectsBy(kind: SelectingKind, namespace: string, key: string): boolean {
    return this.collection(kind, namespace).bySelector.keys.has(key);
  }

  /** Oldest first. */
  all<K extends ApiKind>(kind: K, namespace?: string): readonly Stored<ObjectOf<K>>[] {
    return this.collection(kind, namespace).oldestFirst as Stored<ObjectOf<K>>[];
  }

  /** The key of whatever keeps the pods of this owner. */
  controllerKeyOf({ kind, name }: OwnerReference, namespace: string): string {
    const standIn = this.stored('ReplicaSet', namespace, name);
    return standIn && standsFor.of(standIn)?.kind === kind ? standIn.key : objectKey(kind, namespace, name);
  }

  ownedBy(key: string): Stored[] {
    return sortedFew([...this.byOwner.get(key)], byOrdinal);
  }

  /** The ReplicaSets and ReplicationControllers that have no controller. */
  orphansIn(namespace: string): Stored[] {
    return [...this.orphans.get(namespace)].sort(byOrdinal);
  }

  volumesNaming(claim: string): PersistentVolume[] {
    return [...this.byClaimName.get(claim)].sort(byOrdinal).map(({ object }) => object);
  }

  unclaimedVolumes(host?: string | null): PersistentVolume[] {
    return [...this.unclaimed.get(host)];
  }

  /** The workload that this is a revision of, or else itself. */
  rootOf(stored: Stored): Stored {
    const owner = stored.ownerKey === null ? undefined : this.at(stored.ownerKey);
    return owner && hasTrait(owner.object, 'ownsRevisions') ? owner : stored;
  }

  set(key: string, stored: Stored | undefined): void {
    this.table.set(key, stored);
  }

  setState(key: string, ...entries: StateEntry[]): void {
    const stored = this.at(key);
    if (!stored) return;
    const state = withEntries(stored.state, entries);
    if (state !== stored.state) this.set(key, { ...stored, state });
  }

  private collection(kind: string, namespace = ''): Collection {
    const known = this.collections.get(kind)?.get(namespace);
    if (known) return known;
    const byNamespace = getOrCreate(this.collections, kind, () => new Map<string, Collection>());
    return getOrCreate(byNamespace, namespace, () => new Collection());
  }

  private index(stored: Stored, change: 'add' | 'delete'): void {
    const { object } = stored;
    this.collection(object.kind).index(stored, change);
    this.collection(object.kind, namespaceOf(object)).index(stored, change);
    if (object.kind === 'Node' && change === 'add') this.nodes.set(object.metadata.name, stored as Stored<Node>);
    else if (object.kind === 'Node') this.nodes.delete(object.metadata.name);
    if (object.kind === 'PersistentVolume') {
      const { claimRef } = object.spec;
      if (!claimRef)
        for (const host of [undefined, ...(onlyHostsOf(object) ?? [null])]) this.unclaimed[change](host, object);
      else if (claimRef.name) this.byClaimName[change](claimRef.name, stored as Stored<PersistentVolume>);
    }
    if (stored.ownerKey) this.byOwner[change](stored.ownerKey, stored);
    else if (hasTrait(object, 'replicates')) this.orphans[change](namespaceOf(object), stored);
  }
}
