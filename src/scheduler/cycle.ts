import { getOrCreate } from '../model/maps';
import { compareText } from '../model/words';
import type { Cache } from './cache/cache';
import type { Profile } from './config/profile';
import { Framework } from './framework';
import type { PluginError } from './plugin';
import { nodesToFind } from './sampling';
import type { Scoring } from './scoring';
import type { SchedulerPod, Template } from './template';
import { tieBreakOf } from './ties';

/** All that a decision depends on beside the cluster, so that it can be made again. */
export interface Attempt {
  pod: SchedulerPod;
  profile: Profile;
  nominatedNode: string | null;
  /** Where in the node list the search begins; null examines every node. */
  start: number | null;
  /** Breaks ties at random. */
  draw: number;
  /** Breaks ties in the releases that take turns. */
  turn: number;
}

export interface ScheduleResult {
  framework: Framework;
  /** -1 when the pod found no node. */
  node: number;
  /** Overwritten by the next decision. */
  feasible: Int32Array;
  scored: boolean;
  examined: number;
  /** The nominated node fitted, so no other was looked at. */
  keptNomination: boolean;
  error: (PluginError & { at: 'filter' | 'score' }) | null;
}

const MOST_FRAMEWORKS = 5000;
const SMALLEST_BATCH = 128;
const NO_NODES = new Int32Array(0);

/** The index of the first of the nodes that has at least this rank. */
function firstFrom(nodes: Int32Array, ranks: Int32Array, rank: number): number {
  let low = 0;
  for (let high = nodes.length; low < high;) {
    const middle = (low + high) >> 1;
    if (ranks[nodes[middle]] < rank) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Cycle {
  private readonly frameworks = new Map<Profile, Map<Template, Framework>>();
  private generation = -1;
  private feasible = new Int32Array(0);
  /** The first so many of `feasible`, since making such a view costs as much as scoring a small cluster. */
  private readonly prefixes = new Map<number, Int32Array>();

  constructor(private readonly cache: Cache) {}

  run(attempt: Attempt): ScheduleResult {
    const framework = this.prepare(attempt);
    const result = this.search(framework, attempt);
    const { feasible } = result;
    if (feasible.length === 0) return result;
    if (feasible.length === 1 && !this.cache.release.behaviours.scoresLoneNode) {
      result.node = feasible[0];
    } else if (framework.scoring.error) {
      result.error = { ...framework.scoring.error, at: 'score' };
    } else {
      result.scored = true;
      result.node = this.select(framework.scoring, feasible, attempt);
    }
    return result;
  }

  private prepare({ profile, pod }: Attempt): Framework {
    const { template } = pod;
    const { cache, frameworks } = this;
    cache.keepToBudget();
    if (this.generation !== cache.generation || (frameworks.get(profile)?.size ?? 0) > MOST_FRAMEWORKS) {
      frameworks.clear();
      this.generation = cache.generation;
    }
    if (this.feasible.length < cache.nodes.capacity) {
      this.feasible = new Int32Array(cache.nodes.capacity);
      this.prefixes.clear();
    }
    const byTemplate = getOrCreate(frameworks, profile, () => new Map());
    const frameworkFor = (one: Template): Framework =>
      one.unpinned
        ? new Framework(cache, profile, one, frameworkFor(one.unpinned))
        : getOrCreate(byTemplate, one, () => new Framework(cache, profile, one));
    const shared = template.sibling && cache.isLikeSibling(template) ? frameworkFor(template.sibling) : null;
    const framework = shared?.servesSiblings ? shared : frameworkFor(template);
    framework.refresh();
    if (framework.perPod) framework.select(pod);
    return framework;
  }

  private search(framework: Framework, attempt: Attempt): ScheduleResult {
    const { pod, profile, nominatedNode, start } = attempt;
    const { nodes, release } = this.cache;
    const { length } = framework.candidates;
    const result: ScheduleResult = {
      framework,
      node: -1,
      feasible: NO_NODES,
      scored: false,
      examined: 0,
      keptNomination: false,
      error: null,
    };
    if (framework.podRejection || (framework.unknownNode && release.behaviours.narrowingFailsOnUnknownNode))
      return result;

    const nominated =
      nominatedNode && release.behaviours.triesNominatedNodeFirst ? nodes.slotOf(nominatedNode) : undefined;
    if (nominated !== undefined && !framework.firstFailure(pod, nominated)) {
      return { ...result, feasible: Int32Array.of(nominated), keptNomination: true };
    }

    const wanted = start === null ? length : nodesToFind(length, profile, release.behaviours);
    if (framework.canFilterBatch) this.searchShortlist(result, pod, (start ?? 0) % length, wanted);
    else this.searchOneByOne(result, pod, (start ?? 0) % length, wanted);
    return result;
  }

  private searchOneByOne(result: ScheduleResult, pod: SchedulerPod, from: number, wanted: number): void {
    const { framework } = result;
    const { candidates } = framework;
    let [found, examined] = [0, 0];
    while (examined < candidates.length && found < wanted) {
      const slot = candidates[(from + examined++) % candidates.length];
      const failure = framework.firstFailure(pod, slot);
      const error = failure && (failure.error ?? failure.filter.errorOn?.(slot));
      if (error) return void (result.error = { ...error, at: 'filter' });
      if (!failure) this.feasible[found++] = slot;
    }
    result.feasible = this.firstFeasible(found);
    result.examined = examined;
  }

  /** Gives what `searchOneByOne` gives: the nodes that the shortlist passes over count as examined. */
  private searchShortlist(result: ScheduleResult, pod: SchedulerPod, from: number, wanted: number): void {
    const { candidates, shortlist } = result.framework;
    const { length } = candidates;
    if (shortlist.length === length) return this.searchInBatches(result, pod, candidates, from, wanted);
    const { ranks } = this.cache.nodes;
    this.searchInBatches(result, pod, shortlist, firstFrom(shortlist, ranks, from), wanted);
    const { feasible } = result;
    result.examined = feasible.length < wanted ? length : ((ranks[feasible[wanted - 1]] - from + length) % length) + 1;
  }

  /** What a batch finds beyond the last wanted node does not count. */
  private searchInBatches(
    result: ScheduleResult,
    pod: SchedulerPod,
    candidates: Int32Array,
    from: number,
    wanted: number,
  ): void {
    const { feasible } = this;
    const { framework } = result;
    let found = 0;
    let examined = 0;
    while (examined < candidates.length && found < wanted) {
      const at = (from + examined) % candidates.length;
      const size = Math.min(Math.max(wanted - found, SMALLEST_BATCH), candidates.length - Math.max(at, examined));
      const batch = found === 0 ? feasible : feasible.subarray(found);
      batch.set(size === candidates.length ? candidates : candidates.subarray(at, at + size));
      found += framework.filterBatch(pod, batch, size);
      let used = size;
      if (found >= wanted) while (candidates[at + used - 1] !== feasible[wanted - 1]) used--;
      examined += used;
    }
    result.feasible = this.firstFeasible(Math.min(found, wanted));
    result.examined = examined;
  }

  private firstFeasible(count: number): Int32Array {
    return getOrCreate(this.prefixes, count, () => this.feasible.subarray(0, count));
  }

  private select(scoring: Scoring, feasible: Int32Array, { draw, turn }: Attempt): number {
    const { nodes, release } = this.cache;
    const tieBreak = tieBreakOf(release.behaviours, draw);
    if (tieBreak === 'random') return scoring.best(feasible, draw);
    if (tieBreak === 'inOrder') return scoring.topOfHeap(feasible);
    const totals = scoring.totals(feasible);
    const best = totals.reduce((a, b) => Math.max(a, b));
    const tied = feasible.filter((_, index) => totals[index] === best);
    return tied.sort((a, b) => compareText(nodes.nameAt(b), nodes.nameAt(a)))[turn % tied.length];
  }
}
