import { outcomeOf } from '../scenario/outcome';
import { Replay } from '../scenario/replay';
import { verify } from '../scenario/verify';
import { loadInputs, type Options } from './inputs';
import { formatOutcome } from './reports';

const EXPECTATION_FAILED = 1;
const DRIFTED = 'This link was made by another release of schedlab, which placed its pods differently.';

export async function run(inputs: string[], options: Options & { summary?: boolean }): Promise<void> {
  const { scenario, digest, notices } = await loadInputs(inputs, options);
  const replay = new Replay(scenario);
  const outcome = outcomeOf(replay);
  outcome.notices.unshift(...notices, ...(digest && digest !== replay.digest() ? [DRIFTED] : []));
  const expectations = verify(replay);
  if (expectations.some(({ holds }) => !holds)) process.exitCode = EXPECTATION_FAILED;
  const json = { ...outcome, pods: options.summary ? undefined : outcome.pods, expectations };
  console.log(
    options.output === 'json' ? JSON.stringify(json) : formatOutcome(outcome, expectations, !!options.summary),
  );
}
