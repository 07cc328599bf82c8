import type { Labels } from '../../model/labels';
import { getOrCreate, Groups } from '../../model/maps';
import type { Requirement } from '../../model/selectors';
import type { SchedulerPod, Template } from '../template';
import type { Topology } from './columns';
import type { NodeTable } from './nodeTable';
import { SparseCounts } from './sparseCounts';

/** How many pods of a set each domain holds. */
export interface DomainCounts {
  readonly domains: Int32Array;
  /** Per slot, whether its pods count; null when all do. */
  readonly mask: Int32Array | null;
  readonly counts: Int32Array;
  total: number;
}

export interface PodQuery {
  /** Tells apart all that `matches` depends on. */
  key: string;
  /** A matching template has at least one of these tags. */
  tags: string[];
  /** Must not read node affinity, since pods that differ only in their pin are counted together. */
  matches(template: Template): boolean;
  countsTerminating: boolean;
}

/** The placed pods that answer a query, with the counts that plugins have asked for kept up to date. */
export class PodSet {
  /** The templates that answer it. */
  readonly members: Residents[] = [];
  total = 0;
  perNode: Int32Array | null = null;
  /** No count in `perNode` is higher. */
  peak = 0;
  views: (DomainCounts & { key: string })[] = [];

  constructor(readonly query: PodQuery) {}

  add(leaving: boolean, slot: number, change: number): void {
    if (leaving && !this.query.countsTerminating) return;
    if (this.perNode) this.peak = Math.max(this.peak, (this.perNode[slot] += change));
    this.total += change;
    for (let index = 0; index < this.views.length; index++) addToView(this.views[index], slot, change);
  }

  forEach(hear: (slot: number, change: number) => void): void {
    for (const { staying, leaving } of this.members) {
      staying.forEach(hear);
      if (this.query.countsTerminating) leaving.forEach(hear);
    }
  }
}

function addToView(view: DomainCounts, slot: number, change: number): void {
  const domain = view.domains[slot];
  if (domain < 0 || view.mask?.[slot] === 0) return;
  view.counts[domain] += change;
  view.total += change;
}

export function countAt(view: DomainCounts, slot: number): number {
  const domain = view.domains[slot];
  return domain < 0 ? 0 : view.counts[domain];
}

const EVERY_POD = '*';
export const portTag = (port: number): string => `port ${port}`;
export const claimTag = (namespace: string, claim: string): string => `claim ${namespace}/${claim}`;

export function labelTags(labels: Labels): string[] {
  return [EVERY_POD, ...Object.entries(labels).map(([key, value]) => `${key}=${value}`)];
}

/** Tags of which any labels that meet the requirements have one. */
export function selectorTags(requirements: readonly Requirement[]): string[] {
  const anchor = requirements.find(({ operator }) => operator === 'In');
  return anchor?.values?.map((value) => `${anchor.key}=${value}`) ?? [EVERY_POD];
}

/** Many namespaces use the same labels, so a query that keeps to one is tagged with it. */
export const inNamespace = (namespace: string, tags: string[]): string[] => tags.map((tag) => `${namespace} ${tag}`);

export function tagged<Item>(index: Groups<string, Item>, tags: string[]): Set<Item> {
  const items = new Set<Item>();
  for (const tag of tags) for (const item of index.get(tag)) items.add(item);
  return items;
}

interface Residents {
  template: Template;
  staying: SparseCounts;
  leaving: SparseCounts;
  sets: PodSet[];
}

/** Matches queries with templates, once each and through their tags, so that no decision scans the pods. */
export class PodSets {
  viewBytes = 0;
  private readonly sets = new Map<string, PodSet>();
  private readonly residents = new Map<Template, Residents>();
  private readonly setsByTag = new Groups<string, PodSet>();
  private readonly residentsByTag = new Groups<string, Residents>();
  private readonly viewed = new Set<PodSet>();

  /** `onNewTemplate` hears of each new template, and may give it further tags. */
  constructor(
    private readonly nodes: NodeTable,
    private readonly onNewTemplate: (template: Template) => string[],
  ) {}

  add({ template, leaving }: SchedulerPod, slot: number, change: number): void {
    const alike = template.unpinned ?? template;
    const residents = this.residents.get(alike) ?? this.register(alike);
    (leaving ? residents.leaving : residents.staying).add(slot, change);
    const { sets } = residents;
    for (let index = 0; index < sets.length; index++) sets[index].add(leaving !== null, slot, change);
  }

  get(query: PodQuery): PodSet {
    return getOrCreate(this.sets, `${query.countsTerminating} ${query.key}`, () => {
      const set = new PodSet(query);
      for (const tag of query.tags) this.setsByTag.add(tag, set);
      for (const residents of tagged(this.residentsByTag, query.tags)) {
        if (!query.matches(residents.template)) continue;
        residents.sets.push(set);
        set.members.push(residents);
      }
      set.forEach((_, change) => (set.total += change));
      return set;
    });
  }

  /** By slot. Like a view, it stays up to date until `dropViews`. */
  perNode(set: PodSet): Int32Array {
    if (set.perNode) return set.perNode;
    const counts = new Int32Array(this.nodes.slotsUsed);
    set.peak = 0;
    set.forEach((slot, change) => (set.peak = Math.max(set.peak, (counts[slot] += change))));
    this.viewed.add(set);
    this.viewBytes += counts.byteLength;
    return (set.perNode = counts);
  }

  view(set: PodSet, topology: Topology, eligible?: { key: string; mask: Int32Array }): DomainCounts {
    const key = `${topology.key} ${eligible?.key ?? ''}`;
    const known = set.views.find((view) => view.key === key);
    if (known) return known;
    const counts = new Int32Array(topology.values.length);
    const view = { key, domains: topology.domains, mask: eligible?.mask ?? null, counts, total: 0 };
    set.forEach((slot, change) => addToView(view, slot, change));
    set.views.push(view);
    this.viewed.add(set);
    this.viewBytes += counts.byteLength;
    return view;
  }

  dropViews(): void {
    if (this.viewed.size === 0) return;
    for (const set of this.viewed) [set.views, set.perNode] = [[], null];
    this.viewed.clear();
    this.viewBytes = 0;
  }

  private register(template: Template): Residents {
    const ofLabels = labelTags(template.labels);
    const tags = [
      ...ofLabels,
      ...inNamespace(template.namespace, ofLabels),
      ...template.hostPorts.map(({ port }) => portTag(port)),
      ...template.claims.map((claim) => claimTag(template.namespace, claim)),
      ...this.onNewTemplate(template),
    ];
    const sets = [...tagged(this.setsByTag, tags)].filter((set) => set.query.matches(template));
    const residents = { template, staying: new SparseCounts(), leaving: new SparseCounts(), sets };
    for (const set of sets) set.members.push(residents);
    this.residents.set(template, residents);
    for (const tag of tags) this.residentsByTag.add(tag, residents);
    return residents;
  }
}
