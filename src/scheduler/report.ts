import type { ScorerEntry } from './config/profile';
import type { Attempt, Cycle, Outcome } from './cycle';

export interface ScorerReport {
  entry: ScorerEntry;
  /** Weighted, in the order of the feasible nodes. Null when the scorer sat the decision out. */
  scores: number[] | null;
  evidence(slot: number): string;
}

/** A decision with its score table, which `Cycle.run` alone does not keep. */
export interface Report extends Omit<Outcome, 'feasible' | 'totals'> {
  outcome: Outcome;
  feasible: number[];
  totals: number[] | null;
  scorers: ScorerReport[];
}

export function report(cycle: Cycle, attempt: Attempt): Report {
  const outcome = cycle.run(attempt);
  const { feasible, totals, framework } = outcome;
  const scores = new Int32Array(feasible.length);
  const scorers = (totals ? framework.scoring.scorers : []).map(({ entry, scorer }): ScorerReport => {
    if (!scorer?.score(feasible, scores))
      return { entry, scores: null, evidence: () => 'has nothing to say about this pod' };
    return { entry, scores: Array.from(scores, (score) => score * entry.weight), evidence: scorer.evidence };
  });
  return { ...outcome, outcome, feasible: [...feasible], totals: totals && [...totals], scorers };
}
