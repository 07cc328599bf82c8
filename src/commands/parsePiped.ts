import type { ApiKind } from '../model/objects';
import { CommandError, usageError } from './errors';
import { GLOBAL_FLAGS, parseFlags } from './flags';
import { findVerb, parseCommand, type Parsed } from './parseCommand';
import { attempting } from './resources/edit';
import { EVENTS, pluralOf } from './resources/names';
import { parseSelection } from './resources/targets';
import { parseXargs } from './shell/xargs';
import type { Runner } from './verb';

const NO_OBJECTS = '{"apiVersion": "v1", "kind": "List", "items": []}';
/** Skipped commands that would print only objects which no pod notices. */
const PRINTS_INERT_OBJECTS = /^(kubectl create|the type) /;

/** It is checked now without any objects, and parsed again once they are known. */
function parseWithManifests(words: string[]): Parsed {
  const parsed = parseCommand(words, NO_OBJECTS, true);
  if (parsed.invocation?.flags.text('filename') === undefined)
    usageError('kubectl takes piped text only with -f -, or through xargs');
  return { ...parsed, runner: (shell) => parseCommand(words, shell.input ?? '', true).runner(shell) };
}

/** The one kind whose objects a command lists, if there is just one. */
function kindListedBy({ name, invocation }: Parsed): ApiKind | undefined {
  if (name !== 'get' || !invocation || EVENTS.test(invocation.args[0])) return undefined;
  const kinds = parseSelection(invocation.args, invocation.flags, { bareTypeMeansAll: true }).wanted.map(
    ({ kind }) => kind,
  );
  return new Set(kinds).size === 1 ? kinds[0] : undefined;
}

/** It is checked and pruned now with a name that stands in, bare or after its type. */
function parseThroughXargs(stage: string[], source: Parsed): Parsed {
  const { xargs, command, commandsFor } = parseXargs(stage);
  const standingIn = (name: string): Parsed => parseCommand(commandsFor(name, true)[0], null);
  const kind = kindListedBy(source);
  let parsed: Parsed;
  let takesType = true;
  try {
    parsed = standingIn(`${pluralOf(kind ?? 'Node')}/name`);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    [parsed, takesType] = [standingIn('name'), false];
  }
  // Which of a patch's fields are kept depends on the kind.
  if (takesType && !kind && parsed.verb?.prune)
    usageError('through xargs, this command takes the objects of one "kubectl get" of one type');
  const found = findVerb(command.slice(1));
  if (!parsed.invocation || !found) return parsed;
  const { tokens } = parseFlags(found.rest, { ...found.verb.flags, ...GLOBAL_FLAGS }, found.name);
  const runner: Runner = (shell) => {
    for (const words of commandsFor(shell.input ?? ''))
      attempting(shell, () => parseCommand(words, null).runner(shell));
  };
  return { ...parsed, xargs, tokens, invocation: { ...parsed.invocation, tokens }, runner };
}

/** A command that takes the output of `source`. */
export function parsePiped(words: string[], source: Parsed): Parsed {
  if (!source.skipped) return words[0] === 'xargs' ? parseThroughXargs(words, source) : parseWithManifests(words);
  return PRINTS_INERT_OBJECTS.test(source.skipped)
    ? { ...source, runner() {} }
    : usageError('only what kubectl prints here can be piped into kubectl; give manifests as a heredoc');
}
