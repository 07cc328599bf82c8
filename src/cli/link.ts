import { formatProblem } from '../manifests/problem';
import { encodeLink } from '../scenario/link';
import { Replay } from '../scenario/replay';
import { loadInputs, type Options } from './inputs';

export async function link(inputs: string[], options: Options): Promise<void> {
  const { scenario, notices } = await loadInputs(inputs, options);
  const replay = new Replay(scenario);
  const fragment = await encodeLink(replay.scenario, replay.digest());
  for (const message of notices) console.error(formatProblem({ message }));
  console.log(options.output === 'json' ? JSON.stringify({ fragment }) : fragment);
}
