// These three keep their extension, which Node's resolution needs in the published declarations.
import { InputError, type Problem } from '../manifests/problem.js';
import { loadAll } from '../model/onDemand';
import { seed as seedSchema } from '../model/schema';
import type { Explanation } from '../scenario/why/explanation.js';
import type { JudgedOutcome, PodOutcome } from '../scenario/outcomeFormat.js';
import { explain } from '../scenario/why/explain';
import { judgedOutcome, loadScenario } from '../scenario/load';
import { Replay } from '../scenario/replay';

export { InputError };
export type { Explanation, PodOutcome, Problem };

/** A scenario, a link, manifests or a dump: as text, as a file's bytes, or already parsed. */
export type Input = string | Uint8Array | object;

export interface Options {
  /** Such as `1.36` or `ocp-4.22`. */
  release?: string;
  /** Breaks ties. */
  seed?: number;
}

/** What `schedlab run -o json` prints, and the reason for each decision. */
export interface Simulation extends JudgedOutcome {
  /** Takes `namespace/name`, and gives null for a pod that does not exist. */
  explain(pod: string): Explanation | null;
}

/** Replays the inputs as `schedlab run` does. Rejects bad input with an `InputError`. */
export async function simulate(input: Input | Input[], options: Options = {}): Promise<Simulation> {
  if (!seedSchema.optional().safeParse(options.seed).success) {
    throw new InputError({ message: `the seed must be a whole number from 0 to ${seedSchema.maxValue}` });
  }
  if (typeof options.release === 'number') {
    throw new InputError({ message: 'the release must be text, since the number 1.30 is 1.3' });
  }
  const files = [input].flat().map((one, index) => ({
    name: `input ${index + 1}`,
    content: typeof one === 'string' || one instanceof Uint8Array ? one : JSON.stringify(one, null, 1),
  }));
  await loadAll();
  const loaded = await loadScenario(files, options);
  const replay = new Replay(loaded.scenario);
  return { ...judgedOutcome(replay, loaded), explain: (pod) => explain(replay.cluster, pod) };
}
