import type { Labels } from '../../model/labels';
import { addCount, getOrCreate, Groups } from '../../model/maps';
import type { Requirement } from '../../model/selectors';
import type { SchedulerPod, Template } from '../template';
import type { Topology } from './columns';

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
  matches(template: Template): boolean;
  countsTerminating: boolean;
}

/** The placed pods that answer a query, counted per node and kept up to date. */
export class PodSet {
  readonly perNode = new Map<number, number>();
  total = 0;
  views: (DomainCounts & { key: string })[] = [];

  constructor(readonly query: PodQuery) {}

  add(leaving: boolean, slot: number, change: number): void {
    if (leaving && !this.query.countsTerminating) return;
    addCount(this.perNode, slot, change);
    this.total += change;
    for (const view of this.views) addToView(view, slot, change);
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

export function tagged<Item>(index: Groups<string, Item>, tags: string[]): Set<Item> {
  return new Set(tags.flatMap((tag) => [...index.get(tag)]));
}

interface Residents {
  template: Template;
  /** Counts by slot. */
  staying: Map<number, number>;
  leaving: Map<number, number>;
  sets: PodSet[];
}

/** Matches queries with templates, once each and through their tags, so that no decision scans the pods. */
export class PodSets {
  viewBytes = 0;
  private readonly sets = new Map<string, PodSet>();
  private readonly residents = new Map<Template, Residents>();
  private readonly setsByTag = new Groups<string, PodSet>();
  private readonly residentsByTag = new Groups<string, Residents>();
  private viewed: PodSet[] = [];

  /** `welcome` hears of each new template, and may give it further tags. */
  constructor(private readonly welcome: (template: Template) => string[]) {}

  add({ template, leaving }: SchedulerPod, slot: number, change: number): void {
    const residents = this.residents.get(template) ?? this.register(template);
    addCount(leaving ? residents.leaving : residents.staying, slot, change);
    for (const set of residents.sets) set.add(leaving !== null, slot, change);
  }

  get(query: PodQuery): PodSet {
    return getOrCreate(this.sets, `${query.countsTerminating} ${query.key}`, () => {
      const set = new PodSet(query);
      for (const tag of query.tags) this.setsByTag.add(tag, set);
      for (const residents of tagged(this.residentsByTag, query.tags)) {
        if (!query.matches(residents.template)) continue;
        residents.sets.push(set);
        for (const [slot, count] of residents.staying) set.add(false, slot, count);
        for (const [slot, count] of residents.leaving) set.add(true, slot, count);
      }
      return set;
    });
  }

  /** Stays up to date until `dropViews`. */
  view(set: PodSet, topology: Topology, eligible?: { key: string; mask: Int32Array }): DomainCounts {
    const key = `${topology.key} ${eligible?.key ?? ''}`;
    const known = set.views.find((view) => view.key === key);
    if (known) return known;
    const counts = new Int32Array(topology.values.length);
    const view = { key, domains: topology.domains, mask: eligible?.mask ?? null, counts, total: 0 };
    for (const [slot, count] of set.perNode) addToView(view, slot, count);
    if (set.views.push(view) === 1) this.viewed.push(set);
    this.viewBytes += counts.byteLength;
    return view;
  }

  dropViews(): void {
    for (const set of this.viewed) set.views = [];
    this.viewed = [];
    this.viewBytes = 0;
  }

  private register(template: Template): Residents {
    const tags = [
      ...labelTags(template.labels),
      ...template.hostPorts.map(({ port }) => portTag(port)),
      ...template.claims.map((claim) => claimTag(template.namespace, claim)),
      ...this.welcome(template),
    ];
    const sets = [...tagged(this.setsByTag, tags)].filter((set) => set.query.matches(template));
    const residents = { template, staying: new Map(), leaving: new Map(), sets };
    this.residents.set(template, residents);
    for (const tag of tags) this.residentsByTag.add(tag, residents);
    return residents;
  }
}
