import type { Clock } from '../cluster/clock';
import type { Cluster } from '../cluster/cluster';
import { attempting } from './edit';
import { GLOBAL_FLAGS, parseFlags } from './flags';
import { generalHelp, verbHelp } from './help';
import { parsePipe, type Pipe } from './pipes';
import { PROGRAM, type Line, type Pipeline } from './script';
import { CommandError, usageError, type Action, type Shell, type Verb } from './verb';
import { VERBS } from './verbs';

export interface Transcript {
  output: string;
  error: string | null;
}

interface Command {
  action: Action;
  pipes: Pipe[];
  conditional: boolean;
  reads: boolean;
}

/** A line that has parsed. */
export interface Compiled {
  commands: Command[];
  reads: boolean;
}

/** The verb may follow a namespace, as in `kubectl -n shop get pods`. */
export function findVerb(words: string[]): { verb: Verb; name: string; rest: string[] } | undefined {
  const positions = [...words.keys()].filter(
    (at) => !words[at].startsWith('-') && !['-n', '--namespace'].includes(words[at - 1]),
  );
  for (const length of [3, 2, 1]) {
    const taken = positions.slice(0, length);
    const name = taken.map((at) => words[at]).join(' ');
    const verb = VERBS.find(({ names }) => names.includes(name));
    if (verb) return { verb, name, rest: words.filter((_, at) => !taken.includes(at)) };
  }
  return undefined;
}

function parseCommand([program, ...words]: string[], stdin: string | null): Pick<Command, 'action' | 'reads'> {
  const printing = (text: string): Pick<Command, 'action' | 'reads'> => ({
    action: ({ print }) => print(text),
    reads: true,
  });
  if (program === 'sleep') return parseCommand(['kubectl', program, ...words], stdin);
  if (program !== 'help' && !PROGRAM.test(program))
    usageError(`"${program}" is not a command here. Start with kubectl, oc or k, or type help`);
  const asksHelp = program === 'help' || words[0] === 'help' || words.every((word) => ['-h', '--help'].includes(word));
  const found = findVerb(words[0] === 'help' ? words.slice(1) : words);
  if (asksHelp) return printing(found ? verbHelp(found.verb) : generalHelp());
  if (!found) {
    const family = VERBS.flatMap(({ names }) => names).filter((name) => name.startsWith(`${words[0]} `));
    const known = family.length ? family : VERBS.map(({ names }) => names[0]);
    throw new CommandError(
      `error: unknown or unsupported command "${words.slice(0, family.length ? 2 : 1).join(' ')}"\nThese work: ${known.join(', ')}`,
    );
  }
  const { verb, name, rest } = found;
  const invocation = { ...parseFlags(rest, { ...verb.flags, ...GLOBAL_FLAGS }, name), stdin };
  return invocation.flags.on('help')
    ? printing(verbHelp(verb))
    : { action: verb.parse(invocation), reads: !!verb.reads };
}

function compilePipeline({ stages: [first, ...filters], stdin, conditional }: Pipeline): Command {
  return { ...parseCommand(first, stdin), pipes: filters.map(parsePipe), conditional };
}

/** Throws a CommandError for what does not parse. */
export function compile({ pipelines }: Line): Compiled {
  const commands = pipelines.map(compilePipeline);
  return { commands, reads: commands.every(({ reads }) => reads) };
}

export function perform(cluster: Cluster, clock: Clock, action: Action, pipes: Pipe[] = []): Transcript {
  const [printed, warned, failed]: string[][] = [[], [], []];
  const shell: Shell = {
    cluster,
    clock,
    print: (line) => void printed.push(line),
    warn: (line) => void (pipes.length ? warned : printed).push(line),
    fail: (line) => void failed.push(line),
  };
  attempting(shell, () => action(shell));
  const lines = pipes.reduce(
    (input, pipe) => pipe(input),
    printed.flatMap((text) => text.split('\n')),
  );
  return { output: [...warned, ...lines].join('\n'), error: failed.join('\n') || null };
}

export function joinTranscripts(transcripts: Transcript[]): Transcript {
  const join = (texts: (string | null)[]): string => texts.filter(Boolean).join('\n');
  return {
    output: join(transcripts.map(({ output }) => output)),
    error: join(transcripts.map(({ error }) => error)) || null,
  };
}

export function execute(cluster: Cluster, clock: Clock, { commands }: Compiled): Transcript {
  const transcripts: Transcript[] = [];
  for (const { action, pipes, conditional } of commands) {
    if (!conditional || !transcripts.at(-1)?.error) transcripts.push(perform(cluster, clock, action, pipes));
  }
  return joinTranscripts(transcripts);
}
