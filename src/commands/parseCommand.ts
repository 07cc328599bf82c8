import { allVerbs } from './allVerbs';
import { generalHelp, verbHelp } from './console/help';
import { echo, NotSimulated, own, usageError } from './errors';
import { GLOBAL_FLAGS, parseFlags, unsupported, type Token } from './flags';
import { PROGRAM } from './shell/prompts';
import type { Operator } from './shell/script';
import { skippedCall, skippedProgram } from './shell/skipped';
import type { Invocation, Runner, Verb } from './verb';

/** One command, in the words that were understood. */
export interface Call {
  /** Empty for a verb that stands alone. */
  program: string;
  /** The verb's, as it was spelt. */
  name: string;
  /** Both are absent when it only asks for help, or is skipped. */
  verb?: Verb;
  invocation?: Invocation;
  tokens: Token[];
  /** The programs that its output is piped into. */
  filters: string[][];
  operator: Operator;
  /** The words of the `xargs` that runs it. */
  xargs?: string[];
  /** What the user is told of a command that is not simulated. It then stands as `true`, with none of its words. */
  skipped?: string;
  reads: boolean;
}

/** A command by itself, without what joins it to others. */
export interface Parsed extends Omit<Call, 'filters' | 'operator'> {
  runner: Runner;
  waits: boolean;
}

const LEADING_FLAGS = ['-n', '--namespace', '-l', '--selector', '-o', '--output'];

const plainPositions = (words: string[]): number[] =>
  [...words.keys()].filter((at) => !words[at].startsWith('-') && !LEADING_FLAGS.includes(words[at - 1]));

export const plainWords = (words: string[]): string[] => plainPositions(words).map((at) => words[at]);

/** The verb may follow a flag, as in `kubectl -n shop get pods`. */
export function findVerb(words: string[]): { verb: Verb; name: string; rest: string[] } | undefined {
  const positions = plainPositions(words);
  for (const length of [3, 2, 1]) {
    const taken = positions.slice(0, length);
    const name = taken.map((at) => words[at]).join(' ');
    const verb = allVerbs().find(({ names }) => names.includes(name));
    if (verb) return { verb, name, rest: words.filter((_, at) => !taken.includes(at)) };
  }
  return undefined;
}

function refuseVerb(words: string[]): never {
  const [first] = words[0].split('=');
  if (first.startsWith('-') && !LEADING_FLAGS.includes(first)) unsupported(first, 'kubectl', GLOBAL_FLAGS);
  const plain = plainWords(words);
  const family = allVerbs()
    .flatMap(({ names }) => names)
    .filter((name) => name.startsWith(`${plain[0]} `));
  const known = family.length ? family : allVerbs().map(({ names }) => names[0]);
  return usageError(
    echo`unknown or unsupported command "${plain.slice(0, family.length ? 2 : 1).join(' ')}"\nThese work: ${own(known.join(', '))}`,
  );
}

function skipping(what: string): Parsed {
  const skipped = `${what} is not simulated, so the command was skipped`;
  const runner: Runner = ({ warn }) => warn(`Warning: ${skipped}`);
  return { program: '', name: 'true', tokens: [], skipped, runner, reads: true, waits: false };
}

export function parseCommand([program, ...words]: string[], stdin: string | null, piped = false): Parsed {
  const client = PROGRAM.exec(program)?.[1] === 'oc' ? 'oc' : 'kubectl';
  const printing = (text: string, name = ''): Parsed => ({
    program: client,
    name,
    tokens: [{ flag: 'help', spelling: '--help', value: 'true' }],
    runner: ({ print }) => print(text),
    reads: true,
    waits: false,
  });
  if (findVerb([program])?.verb.standalone) return parseCommand(['kubectl', program, ...words], stdin);
  if (program === 'watch' && words.some((word) => PROGRAM.test(word))) return parseWatched(words);
  const skipped = PROGRAM.test(program) ? skippedCall(client, plainWords(words), words) : skippedProgram(program);
  if (skipped) return skipping(skipped);
  if (program !== 'help' && !PROGRAM.test(program))
    usageError(echo`"${program}" is not a command here. Start with kubectl, oc or k, or type help`);
  const asksHelp = program === 'help' || words[0] === 'help' || words.every((word) => ['-h', '--help'].includes(word));
  const found = findVerb(words[0] === 'help' ? words.slice(1) : words);
  if (asksHelp) return printing(found ? verbHelp(found.verb) : generalHelp(), found?.name);
  const { verb, name, rest } = found ?? refuseVerb(words);
  const judged = verb.hasSubcommands && /^\w/.test(rest[0] ?? '') ? rest.slice(0, 1) : rest;
  const invocation = { ...parseFlags(judged, { ...verb.flags, ...GLOBAL_FLAGS }, name), stdin, piped };
  if (invocation.flags.on('help')) return printing(verbHelp(verb), name);
  if (!verb.takesCommand) invocation.args.push(...invocation.trailing);
  let runner: Runner;
  try {
    runner = verb.parse(invocation);
  } catch (error) {
    if (error instanceof NotSimulated && (verb.reads === true || !error.bearsOnPods)) return skipping(error.type);
    throw error;
  }
  return {
    program: verb.standalone ? '' : client,
    name,
    verb,
    invocation,
    tokens: invocation.tokens,
    runner,
    reads: typeof verb.reads === 'function' ? verb.reads(invocation) : !!verb.reads,
    waits: !!verb.waits?.(invocation.flags),
  };
}

/** The cluster changes only when a step is taken, so one look shows all. */
function parseWatched(words: string[]): Parsed {
  const parsed = parseCommand(words.slice(words.findIndex((word) => PROGRAM.test(word))), null);
  return parsed.reads ? parsed : usageError('watch works only with a command that reads');
}
