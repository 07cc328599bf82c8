export interface Progress {
  phase: 'reading' | 'placing';
  done: number;
  total: number;
}

let listener: ((progress: Progress) => void) | null = null;

/** One listener per thread: long work is deep in the engine, and whoever waits for it is at the top. */
export function followProgress(follow: typeof listener): void {
  listener = follow;
}

const MOST_REPORTS = 1000;

/** Cheap enough to call for every item. */
export function reportProgress(phase: Progress['phase'], done: number, total: number): void {
  if (listener && done % Math.ceil(total / MOST_REPORTS) === 0) listener({ phase, done, total });
}
