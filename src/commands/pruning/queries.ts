import { PRUNED } from '../../manifests/marker';
import { onDemand } from '../../model/onDemand';
import { formatLine, type ParsedCall } from '../calls';
import type { Token } from '../flags';
import { withPatterns } from '../shell/grep';
import { WORD, wordsIn } from './words';

const vocabulary = onDemand(() => import('./vocabulary'));

// A pattern or a query may be any text. It is kept as far as it tells nothing that the scenario does not.

/** The scenario around a script. Each is asked for only when a query has words that are not Kubernetes' own. */
export interface Surroundings {
  /** The text of its objects and earlier steps. */
  text(): string;
  /** All that commands which only read would print, before any step and after each. */
  printed(script: string): string;
}

const QUERY_NOTE = 'words of a pattern or a query that occur nowhere in the scenario are not kept, and find nothing';
const REGEX_SYNTAX = /\\[A-Za-z]|\[[^\]]{1,12}\]\]?/g;

function unknownWords(text: string, sources: (() => string)[]): string[] {
  let words = wordsIn(text).filter((word) => !vocabulary().isPublic(word));
  for (const source of sources) {
    const known = words.length ? source().toLowerCase() : '';
    words = words.filter((word) => !known.includes(word.toLowerCase()));
  }
  return words;
}

export function pruneQueries(call: ParsedCall, { text }: Surroundings, warn: (message: string) => void): ParsedCall {
  const isKnown = (query: string): boolean => unknownWords(query, [text]).length === 0;
  const prune = (token: Token): Token => {
    const value = (token.flag && call.verb?.flags[token.flag]?.redact?.(token.value, isKnown)) ?? token.value;
    if (value !== token.value) warn(QUERY_NOTE);
    return { ...token, value };
  };
  return { ...call, tokens: call.tokens.map(prune) };
}

/** A word that is nowhere in grep's input matches nothing, and neither does the one that takes its place. */
export function prunePatterns(call: ParsedCall, around: Surroundings, warn: (message: string) => void): ParsedCall {
  const input = (): string => (call.reads ? around.printed(formatLine([{ ...call, filters: [] }])) : '');
  const prune = (pattern: string, hasAlternatives: boolean): string => {
    const unknown = unknownWords(pattern.replace(REGEX_SYNTAX, ' '), [around.text, input]);
    if (unknown.length === 0) return pattern;
    warn(QUERY_NOTE);
    if (!hasAlternatives) return PRUNED;
    const syntaxOrWord = new RegExp(`${REGEX_SYNTAX.source}|${WORD.source}`, 'gu');
    return pattern.replace(syntaxOrWord, (word) => (unknown.includes(word) ? PRUNED : word));
  };
  return { ...call, filters: call.filters.map((words) => withPatterns(words, prune)) };
}
