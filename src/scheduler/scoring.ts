import type { Cache } from './cache/cache';
import type { RememberedScores } from './cache/rememberedScores';
import type { ScorerEntry } from './config/profile';
import type { Breakdown, Scorer } from './plugin';

export interface ReadyScorer {
  entry: ScorerEntry;
  scorer: Scorer | null;
  breakdown: Breakdown | null;
}

function addWeighted(totals: Float64Array, scores: Int32Array, weight: number): void {
  for (let index = 0; index < totals.length; index++) totals[index] += weight * scores[index];
}

/** One profile's scorers, made ready for one template. */
export class Scoring {
  readonly breakdown: Breakdown | null;
  /** The sum over the scorers that look at one node at a time. */
  private readonly base: RememberedScores;
  private readonly others: { scorer: Scorer; weight: number }[];

  constructor(
    cache: Cache,
    readonly scorers: ReadyScorer[],
  ) {
    this.breakdown = scorers.find(({ breakdown }) => breakdown)?.breakdown ?? null;
    const active = scorers.flatMap(({ scorer, entry: { weight } }) => (scorer ? { scorer, weight } : []));
    const constant = active.reduce((sum, { scorer, weight }) => sum + weight * (scorer.constant ?? 0), 0);
    const locals = active.flatMap(({ scorer: { local }, weight }) => (local ? { ...local, weight } : []));
    this.base = cache.remembered(`${constant} ${locals.map(({ key, weight }) => [key, weight])}`, (node) => {
      let sum = constant;
      for (let index = 0; index < locals.length; index++) sum += locals[index].weight * locals[index].rate(node);
      return sum;
    });
    this.others = active.filter(({ scorer }) => scorer.constant === undefined && !scorer.local);
  }

  /** `scores` is scratch space. */
  total(nodes: Int32Array, scores: Int32Array, totals: Float64Array): void {
    this.base.recall(nodes, totals, scores);
    for (const { scorer, weight } of this.others) {
      if (scorer.addTo) scorer.addTo(nodes, totals, weight);
      else if (scorer.score(nodes, scores)) addWeighted(totals, scores, weight);
    }
  }
}
