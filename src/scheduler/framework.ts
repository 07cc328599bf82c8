import { mix } from '../model/hash';
import type { Cache } from './cache/cache';
import type { FilterEntry, Profile, ScorerEntry } from './config/profile';
import type { Filter, PluginContext, PluginError, Rejection } from './plugin';
import { failedConditions } from './plugins/nodeConditions';
import { fill } from './releases/release';
import { Scoring } from './scoring';
import type { SchedulerPod, Template } from './template';

interface ReadyFilter {
  entry: FilterEntry;
  filter: Filter;
  error: PluginError | null;
}

export interface NodeRejection extends Rejection {
  plugin: string;
  /** False for a failure that the real scheduler stops short of. */
  reported: boolean;
}

const MOST_REJECTION_KINDS = 4096;

function keepPassing(filter: Pick<Filter, 'passes'>, nodes: Int32Array, count: number): number {
  let kept = 0;
  for (let index = 0; index < count; index++) if (filter.passes(nodes[index])) nodes[kept++] = nodes[index];
  return kept;
}

/** One profile's plugins, made ready for one template. It holds until the cache's generation changes. */
export class Framework {
  /** Found before any node is looked at. */
  podRejection: Filter['podRejection'];
  /** That, as far as it holds for every pod of the template. */
  readonly templateRejection: Filter['podRejection'];
  /** The filter that tells the template's pods apart. */
  readonly perPod: ReadyFilter | undefined;
  /** It holds too for a template that differs only in labels which nothing selects by. */
  readonly servesSiblings: boolean;
  /** The plugins that narrowed the candidates. */
  readonly narrowedBy: string[] = [];
  /** A node that narrowing names and the cluster lacks. */
  readonly unknownNode: string | undefined;
  /** Null where all nodes are worth examining. */
  private readonly narrowed: Int32Array | null;
  /** One for each of the profile's, null where it has nothing to say. */
  private readonly prepared: (ReadyFilter | null)[];
  private readonly filters: ReadyFilter[];
  /** The filter that makes the shortlist. */
  private readonly shortlistFilter: Filter | undefined;
  /** The other filters that can turn a node down. Null where one breaks down, which depends on the order of the nodes. */
  private readonly batchFilters: Filter[] | null;
  private readonly refreshing: Filter[];
  private readyScoring: Scoring | null = null;

  constructor(
    readonly cache: Cache,
    readonly profile: Profile,
    private readonly template: Template,
    /** That of the template's `unpinned`. */
    unpinned?: Framework,
  ) {
    const { nodes, release } = cache;
    this.prepared = profile.filters.map((entry, index) =>
      unpinned && !entry.plugin.readsNodeAffinity ? unpinned.prepared[index] : this.prepareFilter(entry),
    );
    const filters = this.prepared.filter((ready) => ready !== null);
    // Where every filter runs on every node, a broken one is always reached.
    const reachedFirst = profile.reportedFilters === 'all' ? filters.filter(({ error }) => error) : [];
    const mayReject = filters.filter(({ filter: { mask } }) => !mask || cache.columns.rangeOf(mask).least === 0);
    this.filters = reachedFirst.length ? [...new Set([...reachedFirst, ...mayReject])] : mayReject;
    this.refreshing = filters.map(({ filter }) => filter).filter(({ refresh }) => refresh);

    let names: string[] | undefined;
    for (const { entry, filter, error } of filters) {
      if (!entry.prepared || error) continue;
      this.templateRejection ??= filter.podRejection;
      if (!filter.nodeNames) continue;
      this.narrowedBy.push(entry.name);
      names = filter.nodeNames.filter((name) => names?.includes(name) ?? true);
      if (names.length === 0) this.templateRejection ??= this.narrowedToNothing();
    }
    this.podRejection = this.templateRejection;
    this.perPod = filters.find(({ filter }) => filter.select);
    this.servesSiblings = !this.perPod && !filters.some(({ filter }) => filter.readsEveryLabel);
    this.unknownNode = names?.find((name) => nodes.slotOf(name) === undefined);
    this.narrowed = names ? new Int32Array([...new Set(names)].flatMap((name) => nodes.slotOf(name) ?? [])) : null;
    if (release.behaviours.hidesUnusableNodes)
      this.narrowed = this.candidates.filter((slot) => failedConditions(nodes.at(slot), release.wording).length === 0);
    const ready = filters.map(({ filter }) => filter);
    this.shortlistFilter = this.narrowed ? undefined : ready.find(({ passing }) => passing);
    this.batchFilters = filters.some(({ error, filter }) => error ?? filter.errorOn)
      ? null
      : mayReject.map(({ filter }) => filter).filter((filter) => filter !== this.shortlistFilter);
  }

  /** The slots worth examining, in search order. */
  get candidates(): Int32Array {
    return this.narrowed ?? this.cache.nodes.order();
  }

  /** Prepared only once a decision gets as far as scoring. */
  get scoring(): Scoring {
    return (this.readyScoring ??= new Scoring(
      this.cache,
      this.profile.scorers.map((entry) => ({
        entry,
        scorer: entry.plugin.prepare(this.contextFor(entry)),
        error: this.missingState(entry, 'PreScore'),
      })),
    ));
  }

  select(pod: SchedulerPod): void {
    const own = this.perPod?.filter.select?.(pod);
    this.podRejection = this.templateRejection ?? own;
  }

  /** Call after pods came or went. */
  refresh(): void {
    const { refreshing } = this;
    for (let index = 0; index < refreshing.length; index++) refreshing[index].refresh?.();
  }

  /** Whether `filterBatch` gives the same as asking `firstFailure` node by node. */
  get canFilterBatch(): boolean {
    return this.batchFilters !== null;
  }

  /** Whether all that is said of a node depends on nothing but the node, its own pods and its nominees. */
  get isLocal(): boolean {
    return (
      this.profile.reportedFilters !== 'any' && this.filters.every(({ filter }) => filter.mask ?? filter.isLocal?.())
    );
  }

  /** The candidates that are left to `filterBatch`. Where they are fewer, the candidates are all nodes. */
  get shortlist(): Int32Array {
    return this.shortlistFilter?.passing?.() ?? this.candidates;
  }

  /** Of the first `count` nodes, moves those that pass every filter to the front, and says how many. */
  filterBatch(pod: SchedulerPod, nodes: Int32Array, count: number): number {
    let left = count;
    for (const filter of this.batchFilters ?? [])
      left = filter.filterBatch?.(nodes, left) ?? keepPassing(filter, nodes, left);
    return this.cache.nominees.size === 0 ? left : this.keepWithNominees(pod, nodes, left);
  }

  /** Null when the pod fits, both with and without the pods for which room has been made there. */
  firstFailure(pod: SchedulerPod, slot: number): ReadyFilter | null {
    if (this.cache.nominees.size > 0) {
      const failure = this.withNominees(pod, slot, () => this.firstFailureAsIs(slot));
      if (failure) return failure;
    }
    return this.firstFailureAsIs(slot);
  }

  /** Every filter that the node fails. `draw` picks the reported one where predicates run in random order. */
  rejections(pod: SchedulerPod, slot: number, draw: number): NodeRejection[] {
    const asIs = (): NodeRejection[] => this.rejectionsAsIs(slot, draw);
    const crowded = this.withNominees(pod, slot, asIs);
    if (!crowded?.length) return asIs();
    const alone = asIs();
    const reserved = ' Room there is held for a pod that has preempted others.';
    return crowded.map((one) =>
      alone.some(({ plugin }) => plugin === one.plugin) ? one : { ...one, plain: one.plain + reserved },
    );
  }

  /** Nodes with the same key have the same `rejections`, but for their `plain` words. Null where that cannot be told. */
  rejectionKey(pod: SchedulerPod, slot: number): number | null {
    if (this.profile.reportedFilters === 'any') return null;
    const crowded = this.cache.nominees.size > 0 && this.withNominees(pod, slot, () => this.rejectionKeyAsIs(slot));
    const key = crowded || this.rejectionKeyAsIs(slot);
    return key <= Number.MAX_SAFE_INTEGER ? key : null;
  }

  private keepWithNominees(pod: SchedulerPod, nodes: Int32Array, count: number): number {
    const passes = (slot: number): boolean => !this.withNominees(pod, slot, () => this.firstFailureAsIs(slot));
    return keepPassing({ passes }, nodes, count);
  }

  /** Two digits for each filter that fails: which one, and how. */
  private rejectionKeyAsIs(slot: number): number {
    const { filters } = this;
    let key = 0;
    for (let index = 0; index < filters.length; index++) {
      const { filter } = filters[index];
      if (filter.passes(slot)) continue;
      const kind = filter.rejectionKind?.(slot) ?? Infinity;
      if (kind >= MOST_REJECTION_KINDS) return Infinity;
      key = (key * MOST_REJECTION_KINDS + kind) * (filters.length + 1) + index + 1;
    }
    return key;
  }

  private firstFailureAsIs(slot: number): ReadyFilter | null {
    const { filters } = this;
    for (let index = 0; index < filters.length; index++) if (!filters[index].filter.passes(slot)) return filters[index];
    return null;
  }

  private rejectionsAsIs(slot: number, draw: number): NodeRejection[] {
    const failed = this.filters.filter(({ filter }) => !filter.passes(slot));
    const { reportedFilters } = this.profile;
    const names = reportedFilters === 'any' && [...new Set(failed.map(({ entry }) => entry.name))];
    const told = names ? names[mix(draw, slot) % names.length] : failed.at(0)?.entry.name;
    return failed.map(({ entry: { name: plugin }, filter }) => {
      // Without a spread, which would take longer than the filters do.
      const { reasons, unresolvable, plain, cause } = filter.explain(slot);
      return { reasons, unresolvable, plain, cause, plugin, reported: reportedFilters === 'all' || plugin === told };
    });
  }

  private withNominees<Result>(pod: SchedulerPod, slot: number, look: () => Result): Result | undefined {
    const { cache } = this;
    if (cache.nominees.get(slot).size === 0) return undefined;
    const nominees = [...cache.nominees.get(slot)].filter(
      ({ id, template }) => id !== pod.id && template.priority >= pod.template.priority,
    );
    if (nominees.length === 0) return undefined;
    for (const nominee of nominees) cache.addPod(nominee, slot);
    this.refresh();
    const result = look();
    for (const nominee of nominees) cache.removePod(nominee, slot);
    this.refresh();
    return result;
  }

  private contextFor({ name, args }: FilterEntry | ScorerEntry): PluginContext {
    const { behaviours, wording } = this.cache.release;
    return { plugin: name, pod: this.template, cache: this.cache, args, behaviours, wording };
  }

  private prepareFilter(entry: FilterEntry): ReadyFilter | null {
    const filter = entry.plugin.prepare(this.contextFor(entry));
    const { late, reason = '', plain = '' } = filter?.podRejection ?? {};
    const breaksOnReach = late && this.cache.release.behaviours.podRejection === 'bareFromFilter';
    const error = breaksOnReach ? { plugin: entry.name, cause: reason, plain } : this.missingState(entry, 'PreFilter');
    if (!error) return filter && { entry, filter, error };
    const rejection = {
      reasons: [error.cause],
      unresolvable: true,
      plain: error.plain,
      cause: `${entry.name} fails`,
    };
    return { entry, error, filter: { passes: () => false, explain: () => rejection } };
  }

  private missingState(
    { name, prepared }: FilterEntry | ScorerEntry,
    point: 'PreFilter' | 'PreScore',
  ): PluginError | null {
    const cause = prepared ? undefined : this.cache.release.wording.missingState[point + name];
    if (!cause) return null;
    const plain = `The profile keeps ${name} but disables it at ${point.replace('P', 'p')}, and it cannot run without that.`;
    return { plugin: name, cause: fill(cause, point + name), plain };
  }

  private narrowedToNothing(): Filter['podRejection'] {
    const plugins = this.narrowedBy.toSorted();
    return {
      reason: `node(s) didn't satisfy ${plugins.length > 1 ? `plugin(s) [${plugins.join(' ')}] simultaneously` : `plugin ${plugins[0]}`}`,
      plain: 'Its volumes and node affinity pin it to different nodes.',
    };
  }
}
