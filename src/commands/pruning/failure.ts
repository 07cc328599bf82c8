import { InputError } from '../../manifests/problem';
import { nearMiss } from '../../manifests/strayKeys';
import { onDemand } from '../../model/onDemand';
import { TAINT_EFFECTS } from '../../model/taints';
import { allVerbs } from '../allVerbs';
import { CommandError } from '../errors';
import { GLOBAL_FLAGS } from '../flags';
import { API_KINDS } from '../../model/objects';
import { spellingsOf } from '../resources/names';
import { wordsIn } from './words';

const vocabulary = onDemand(() => import('./vocabulary'));

/** All that is stored of a script that does not parse. */
export interface ParseFailure {
  /** Its first words. */
  command: string;
  error: string;
}

const LEFT_OUT = '…';

export const UNTOLD_FAILURE: ParseFailure = { command: LEFT_OUT, error: 'error: this step did not parse' };

/** What people type beside the commands that work here. An error may name these. */
const FAMILIAR = wordsIn(`helm kustomize docker ssh echo export cat jq yq base64 xargs tee curl bash watch less cut sed
  logs exec edit top wait login logout new expose process debug version explain port forward cp auth diff use
  secret secrets generic configmap configmaps cm route routes ingress quota serviceaccount sa
  context kubeconfig as token username password server side recursive resourcequota resourcequotas v p f u e R`);

function isTellable(typed: string): boolean {
  const grammar = [
    ...allVerbs()
      .flatMap(({ names, flags }) => [...names, ...Object.keys({ ...flags, ...GLOBAL_FLAGS })])
      .flatMap(wordsIn),
    ...API_KINDS.flatMap(spellingsOf),
    ...TAINT_EFFECTS,
  ];
  const isSlip = (word: string): boolean => /^[a-z]+$/i.test(word) && nearMiss(word, grammar) !== undefined;
  return (
    /^-{0,2}\w+([ ./-]\w+)*$/.test(typed) &&
    wordsIn(typed).every((word) => vocabulary().isPublic(word) || FAMILIAR.includes(word) || isSlip(word))
  );
}

function firstWords(script: string): string {
  const [line = ''] = /^\s*[^\s#].*/m.exec(script) ?? [];
  const words = line.trim().split(/\s+/);
  const end = words.findIndex((word, at) => at === 3 || word.startsWith('-') || !isTellable(word));
  return (end < 0 ? words : [...words.slice(0, end), LEFT_OUT]).join(' ');
}

/**
 * Of the user's text only Kubernetes' own words are left, and slips for them. `expected` are phrases that the scenario
 * holds anyway, since it expects them of an error: each that this error had, it still has.
 */
export function failureOf(script: string, { echo, message }: CommandError, expected: string[]): ParseFailure {
  const told = echo.format((typed) => (isTellable(typed) ? typed : LEFT_OUT));
  const lost = expected.filter((phrase) => message.includes(phrase) && !told.includes(phrase));
  return { command: firstWords(script), error: [told, ...lost.map((phrase) => `# It said: ${phrase}`)].join('\n') };
}

/** For whoever loads the script, and never stored. It also names what is shaped like a flag, and a manifest's fault. */
export function causeOf({ echo, cause }: CommandError): string {
  if (cause instanceof InputError) return cause.message;
  return echo.format((typed) => (/^--[a-z-]+$/.test(typed) || isTellable(typed) ? typed : LEFT_OUT)).split('\n')[0];
}
