import { outcomeOf } from '../scenario/outcome';
import { Replay } from '../scenario/replay';
import { loadInputs, type Options } from './inputs';
import { formatOutcome } from './reports';

const DRIFTED = 'This link was made by another release of schedlab, which placed its pods differently.';

export async function run(inputs: string[], options: Options & { summary?: boolean }): Promise<void> {
  const { scenario, digest, notices } = await loadInputs(inputs, options);
  const replay = new Replay(scenario);
  const outcome = outcomeOf(replay);
  outcome.notices.unshift(...notices, ...(digest && digest !== replay.digest() ? [DRIFTED] : []));
  const json = { ...outcome, pods: options.summary ? undefined : outcome.pods };
  console.log(options.output === 'json' ? JSON.stringify(json) : formatOutcome(outcome, !!options.summary));
}
