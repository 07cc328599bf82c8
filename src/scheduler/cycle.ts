import { mix } from '../model/hash';
import { getOrCreate } from '../model/maps';
import { compareText } from '../model/words';
import type { Cache } from './cache/cache';
import type { Profile } from './config/profile';
import { Framework, type Breakdown, type ReadyScorer } from './framework';
import { nodesToFind } from './sampling';
import type { SchedulerPod, Template } from './template';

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

export interface Outcome {
  framework: Framework;
  /** -1 when the pod found no node. */
  node: number;
  /** These two are overwritten by the next decision. */
  feasible: Int32Array;
  totals: Float64Array | null;
  examined: number;
  /** The nominated node fitted, so no other was looked at. */
  keptNomination: boolean;
  breakdown: (Breakdown & { at: 'filter' | 'score' }) | null;
}

/** Hears each scorer's normalised scores, in the order of the feasible nodes. */
export type ScoreListener = (scorer: ReadyScorer, scores: Int32Array | null) => void;

const MOST_FRAMEWORKS = 2000;

export class Cycle {
  private readonly frameworks = new Map<Profile, Map<Template, Framework>>();
  private generation = -1;
  private feasible = new Int32Array(0);
  private scores = new Int32Array(0);
  private totals = new Float64Array(0);

  constructor(private readonly cache: Cache) {}

  run(attempt: Attempt, onScores?: ScoreListener): Outcome {
    const framework = this.prepare(attempt);
    const outcome = this.search(framework, attempt);
    const { feasible } = outcome;
    if (feasible.length === 0) return outcome;
    if (feasible.length === 1 && !this.cache.release.behaviours.scoresLoneNode)
      return { ...outcome, node: feasible[0] };

    const broken = framework.scorers.find(({ breakdown }) => breakdown)?.breakdown;
    if (broken) return { ...outcome, breakdown: { ...broken, at: 'score' } };
    const totals = this.score(framework, feasible, onScores);
    return { ...outcome, totals, node: this.select(feasible, totals, attempt) };
  }

  private prepare({ profile, pod: { template } }: Attempt): Framework {
    const { cache, frameworks } = this;
    cache.keepToBudget();
    if (this.generation !== cache.generation || (frameworks.get(profile)?.size ?? 0) > MOST_FRAMEWORKS) {
      frameworks.clear();
      this.generation = cache.generation;
    }
    if (this.feasible.length < cache.nodes.capacity) {
      this.feasible = new Int32Array(cache.nodes.capacity);
      this.scores = new Int32Array(cache.nodes.capacity);
      this.totals = new Float64Array(cache.nodes.capacity);
    }
    const byTemplate = getOrCreate(frameworks, profile, () => new Map());
    const framework = getOrCreate(byTemplate, template, () => new Framework(cache, profile, template));
    framework.refresh();
    return framework;
  }

  private search(framework: Framework, { pod, profile, nominatedNode, start }: Attempt): Outcome {
    const { nodes, release } = this.cache;
    const { feasible } = this;
    const { candidates } = framework;
    const nothing = {
      framework,
      node: -1,
      feasible: feasible.subarray(0, 0),
      totals: null,
      examined: 0,
      keptNomination: false,
      breakdown: null,
    };
    if (framework.podRejection || (framework.unknownNode && release.behaviours.narrowingFailsOnUnknownNode))
      return nothing;

    const nominated =
      nominatedNode && release.behaviours.triesNominatedNodeFirst ? nodes.slotOf(nominatedNode) : undefined;
    if (nominated !== undefined && !framework.firstFailure(pod, nominated)) {
      return { ...nothing, feasible: Int32Array.of(nominated), keptNomination: true };
    }

    const wanted = start === null ? candidates.length : nodesToFind(candidates.length, profile, release.behaviours);
    let found = 0;
    let examined = 0;
    for (let at = (start ?? 0) % candidates.length; examined < candidates.length && found < wanted; examined++) {
      const slot = candidates[at];
      const failure = framework.firstFailure(pod, slot);
      if (!failure) feasible[found++] = slot;
      else if (failure.breakdown) return { ...nothing, breakdown: { ...failure.breakdown, at: 'filter' } };
      if (++at === candidates.length) at = 0;
    }
    return { ...nothing, feasible: feasible.subarray(0, found), examined };
  }

  private score(framework: Framework, feasible: Int32Array, onScores?: ScoreListener): Float64Array {
    const { scores } = this;
    const totals = this.totals.subarray(0, feasible.length).fill(0);
    for (const ready of framework.scorers) {
      const took = ready.scorer?.score(feasible, scores);
      const { weight } = ready.entry;
      if (took) for (let index = 0; index < totals.length; index++) totals[index] += weight * scores[index];
      onScores?.(ready, took ? scores.subarray(0, totals.length) : null);
    }
    return totals;
  }

  private select(feasible: Int32Array, totals: Float64Array, { draw, turn }: Attempt): number {
    const { nodes, release } = this.cache;
    // Each tied node draws its own lot, so that a node that comes or goes does not change how the others rank.
    let best = 0;
    let bestLot = mix(draw, feasible[0]);
    for (let index = 1; index < feasible.length; index++) {
      if (totals[index] < totals[best]) continue;
      const lot = mix(draw, feasible[index]);
      if (totals[index] > totals[best] || lot > bestLot) {
        best = index;
        bestLot = lot;
      }
    }
    if (release.behaviours.ties === 'random') return feasible[best];
    const tied = feasible.filter((_, index) => totals[index] === totals[best]);
    return tied.sort((a, b) => compareText(nodes.nameAt(b), nodes.nameAt(a)))[turn % tied.length];
  }
}
