import type { Step } from '../scenario/format';

export type FindingKind =
  | 'all'
  | 'pending'
  | 'fragmented'
  | 'stalled'
  | 'missing'
  | 'lostNode'
  | 'selector'
  | 'spreadingOff'
  | 'crowded'
  | 'budget';

export interface Finding {
  /** Stays the same for as long as the finding holds. */
  id: string;
  kind: FindingKind;
  /** An `error` leaves a workload short now; a `warning` may later. */
  severity: 'error' | 'warning';
  title: string;
  /** What it means, in plain words. */
  explanation: string;
  /** Kubernetes' own text. */
  message: string | null;
  /** What it is about: rows by key, nodes by name, and a pod to ask "Why here?" of. */
  workloads: string[];
  nodes: string[];
  pod: string | null;
}

/** A change that a replay has shown to end a finding and to leave no other workload shorter of pods. */
export interface Fix {
  summary: string;
  tradeOff: string;
  /** To append to the scenario's. */
  steps: Step[];
  /** The steps as they would be typed. */
  commands: string;
  /** Pods still Pending afterwards, for other reasons. */
  pending: number;
  /** Running pods that it replaces; null in what-if mode, where every step replaces them all. */
  restarts: number | null;
}

export interface Fixes {
  /** Least invasive first. */
  fixes: Fix[];
  /** How many replays the search took. */
  trials: number;
  /** False when the search stopped at its limit, with changes left to try. */
  exhaustive: boolean;
}
