import type { Clock } from '../cluster/clock';
import type { Cluster } from '../cluster/cluster';
import type { Compiled } from './compile';
import { attempting } from './resources/edit';
import { NO_MATCH } from './shell/grep';
import type { Pipe } from './shell/pipe';
import type { Runner, Shell } from './verb';

export interface Transcript {
  output: string;
  error: string | null;
}

type Outcome = Transcript & { stdout: string[]; stderr: string[] };

function outcomeOf(cluster: Cluster, clock: Clock, runner: Runner, pipes: Pipe[] | null, input?: string): Outcome {
  const [printed, warned, failed]: string[][] = [[], [], []];
  const shell: Shell = {
    cluster,
    clock,
    input,
    print: (line) => void printed.push(line),
    warn: (line) => void (pipes ? warned : printed).push(line),
    fail: (line) => void failed.push(line),
  };
  attempting(shell, () => runner(shell));
  let lines = printed.flatMap((text) => text.split('\n'));
  for (const [at, pipe] of (pipes ?? []).entries()) {
    // A pipeline ends as its last program does.
    if (at + 1 === pipes?.length && failed.length === 0 && pipe.failsOn?.(lines)) failed.push(NO_MATCH);
    lines = pipe(lines);
  }
  return {
    output: [...warned, ...lines].join('\n'),
    error: failed.join('\n') || null,
    stdout: lines,
    stderr: warned,
  };
}

export function perform(cluster: Cluster, clock: Clock, runner: Runner): Transcript {
  const { output, error } = outcomeOf(cluster, clock, runner, null);
  return { output, error };
}

export function joinTranscripts(transcripts: Transcript[]): Transcript {
  const join = (texts: (string | null)[]): string => texts.filter(Boolean).join('\n');
  return {
    output: join(transcripts.map(({ output }) => output)),
    error: join(transcripts.map(({ error }) => error)) || null,
  };
}

const asOutput = ({ output, error }: Transcript): Transcript => ({
  output: [output, error].filter(Boolean).join('\n'),
  error: null,
});

export function execute(cluster: Cluster, clock: Clock, { commands }: Compiled): Transcript {
  const transcripts: Transcript[] = [];
  let [passed, runs, unsettled, waited, input] = [true, true, false, false, ''];
  // The transcripts from here on are of the commands since the last `;`.
  let chain = 0;
  for (const [at, { runner, pipes, operator, reads, waits }] of commands.entries()) {
    if (operator !== '|') runs = operator === ';' || passed === (operator === '&&');
    if (!runs) continue;
    if (operator === ';') chain = transcripts.length;
    // A failure that `||` provides for is shown, and is not the line's.
    if (operator === '||') transcripts.push(...transcripts.splice(chain).map(asOutput));
    // Changes on one line land together, but whoever looks afterwards sees what came of them.
    if (unsettled && (reads || waited)) clock.settle();
    const { head } = cluster.journal;
    const feeds = commands.at(at + 1)?.operator === '|';
    const outcome = outcomeOf(cluster, clock, runner, feeds || pipes.length > 0 ? pipes : null, input);
    if (feeds && outcome.error === NO_MATCH) outcome.error = null;
    unsettled = cluster.journal.head > head || (unsettled && !reads);
    [waited, passed, input] = [waits, outcome.error === null, outcome.stdout.join('\n')];
    transcripts.push(feeds ? { ...outcome, output: outcome.stderr.join('\n') } : outcome);
  }
  return joinTranscripts(transcripts);
}
