import { compile } from '../../commands/compile';
import { execute, joinTranscripts, type Transcript } from '../../commands/execute';
import { parseScript } from '../../commands/shell/script';
import type { Replay } from '../replay';

/** Runs commands that only read, at the replay's position. */
export function runReading({ cluster, clock }: Replay, commands: string): Transcript {
  return joinTranscripts(parseScript(commands).map((line) => execute(cluster, clock, compile(line))));
}
