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
  const scorers: ScorerReport[] = [];
  const outcome = cycle.run(attempt, ({ entry, scorer }, scores) => {
    scorers.push({
      entry,
      scores: scores && Array.from(scores, (score) => score * entry.weight),
      evidence: (slot) => (scores && scorer ? scorer.evidence(slot) : 'has nothing to say about this pod'),
    });
  });
  const { feasible, totals } = outcome;
  return { ...outcome, outcome, feasible: [...feasible], totals: totals && [...totals], scorers };
}
