import { mix } from '../model/hash';
import type { Cache } from './cache/cache';
import type { ScoreCache, Scores } from './cache/scoreCache';
import type { ScorerEntry } from './config/profile';
import type { PluginError, Scorer } from './plugin';
import { nextInHeap } from './ties';

export interface ReadyScorer {
  entry: ScorerEntry;
  scorer: Scorer | null;
  error: PluginError | null;
}

interface Weighted {
  scorer: Scorer;
  weight: number;
  /** The most that it can add in this decision. */
  ceiling: number;
}

/** The best node so far. */
interface Lead {
  node: number;
  total: number;
  lot: number;
}

/** A node's lot, as a fraction of a point. */
const lotOf = (draw: number, node: number): number => mix(draw, node) / 2 ** 32;

/**
 * The hottest loop of all. It writes nothing, which lets it compile to far less, and with the lot in the sum its one
 * branch is seldom taken even where most nodes tie.
 */
function nextReaching(bar: number, scores: Scores, nodes: Int32Array, from: number, draw: number): number {
  let index = from;
  for (const { length } = nodes; index < length; index++) {
    const node = nodes[index];
    if (scores[node] + lotOf(draw, node) >= bar) break;
  }
  return index;
}

/** One profile's scorers, made ready for one template. */
export class Scoring {
  readonly error: PluginError | null;
  /** The sum over the scorers that look at one node at a time. */
  private readonly base: ScoreCache;
  /** What every node gets alike. */
  private readonly constant: number = 0;
  private readonly others: Weighted[] = [];

  constructor(
    cache: Cache,
    readonly scorers: ReadyScorer[],
  ) {
    this.error = scorers.find(({ error }) => error)?.error ?? null;
    const locals: Weighted[] = [];
    for (const { scorer, entry } of scorers) {
      if (scorer?.constant !== undefined) this.constant += entry.weight * scorer.constant;
      else if (scorer) (scorer.localKey ? locals : this.others).push({ scorer, weight: entry.weight, ceiling: 0 });
    }
    const key = locals.map(({ scorer, weight }) => `${scorer.localKey} ${weight}`).join();
    const highest = locals.reduce((sum, { weight }) => sum + weight * cache.release.behaviours.maxScore, 0);
    this.base = cache.scoreCache(key, highest, (nodes, count, sums) => {
      for (let index = 0; index < locals.length; index++) {
        const { scorer, weight } = locals[index];
        if (scorer.addScores) scorer.addScores(nodes, count, weight, sums);
        else for (let at = 0; at < count; at++) sums[at] += weight * scorer.score(nodes[at]);
      }
    });
  }

  totals(nodes: Int32Array): number[] {
    this.base.update(nodes);
    const headroom = this.preScore(nodes);
    return Array.from(nodes).map((node) => this.constant + this.totalOf(node, headroom, 0));
  }

  /**
   * The node with the highest total. Each tied node draws its own lot, so that a node that comes or goes does not change
   * how the others rank. A total is left unfinished once full marks from the remaining scorers could not make it win.
   */
  best(nodes: Int32Array, draw: number): number {
    const { base } = this;
    const { scores, unknown, stale } = base;
    const headroom = this.preScore(nodes);
    const lead = { node: -1, total: -1, lot: 0 };
    let count = 0;
    base.forgetChanged();
    // An unknown score reaches any bar, so the one pass also finds the nodes that must be scored again.
    for (let index = 0; index < nodes.length;) {
      const node = nodes[index];
      if (scores[node] === unknown) stale[count++] = node;
      else this.challenge(lead, node, headroom, draw);
      index = nextReaching(lead.total - headroom + lead.lot, scores, nodes, index + 1, draw | 0);
    }
    base.fillIn(count);
    for (let index = 0; index < count; index++) this.challenge(lead, stale[index], headroom, draw);
    return lead.node;
  }

  /** As `best`, but a tie goes to the node that a heap of the totals would have on top. */
  topOfHeap(nodes: Int32Array): number {
    this.base.update(nodes);
    const headroom = this.preScore(nodes);
    const { scores } = this.base;
    let best = -1;
    let bestTotal = -1;
    let at = 0;
    do {
      const node = nodes[at];
      const total = scores[node] + headroom > bestTotal ? this.totalOf(node, headroom, bestTotal + 1) : -1;
      if (total > bestTotal) {
        best = node;
        bestTotal = total;
      }
    } while ((at = nextInHeap(at, nodes.length)));
    return best;
  }

  private challenge(lead: Lead, node: number, headroom: number, draw: number): void {
    const lot = lotOf(draw, node);
    const needed = lot > lead.lot ? lead.total : lead.total + 1;
    const total = this.totalOf(node, headroom, needed);
    if (total < needed) return;
    lead.node = node;
    lead.total = total;
    lead.lot = lot;
  }

  /** Gives the most that a node can get beyond its base. */
  private preScore(nodes: Int32Array): number {
    const { others } = this;
    let headroom = 0;
    for (let index = 0; index < others.length; index++) {
      const other = others[index];
      headroom += other.ceiling = other.weight * (other.scorer.preScore(nodes) ?? 0);
    }
    return headroom;
  }

  /** Without the constant. Exact from `needed` up, and otherwise some number below that. */
  private totalOf(node: number, headroom: number, needed: number): number {
    const { others } = this;
    let most = this.base.scores[node] + headroom;
    for (let index = 0; index < others.length && most >= needed; index++) {
      const { scorer, weight, ceiling } = others[index];
      if (ceiling > 0) most += weight * scorer.score(node) - ceiling;
    }
    return most;
  }
}
