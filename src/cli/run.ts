import { judgedOutcome } from '../scenario/load';
import { Replay } from '../scenario/replay';
import { loadInputs, type Options } from './inputs';
import { formatOutcome } from './reports';

const EXPECTATION_FAILED = 1;

export async function run(inputs: string[], options: Options & { summary?: boolean }): Promise<void> {
  const loaded = await loadInputs(inputs, options);
  const outcome = judgedOutcome(new Replay(loaded.scenario), loaded);
  const { pods, expectations } = outcome;
  if (expectations.some(({ holds }) => !holds)) process.exitCode = EXPECTATION_FAILED;
  console.log(
    options.output === 'json'
      ? JSON.stringify({ ...outcome, pods: options.summary ? undefined : pods })
      : formatOutcome(outcome, expectations, !!options.summary),
  );
}
