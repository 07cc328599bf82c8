import { AMOUNT, formatTokens, mapTokens, OPTIONAL, parseFlags, SWITCH, VALUE } from '../flags';
import { echo, usageError } from '../errors';
import type { Pipe } from './pipe';

/** The real one says nothing, and only its exit code tells. */
export const NO_MATCH = '# grep found no match.';

const FLAGS = {
  'invert-match': { ...SWITCH, short: 'v' },
  'ignore-case': { ...SWITCH, short: 'i' },
  count: { ...SWITCH, short: 'c' },
  'line-number': { ...SWITCH, short: 'n' },
  'only-matching': { ...SWITCH, short: 'o' },
  quiet: { ...SWITCH, short: 'q' },
  'max-count': { ...AMOUNT, short: 'm' },
  color: OPTIONAL,
  'word-regexp': { ...SWITCH, short: 'w' },
  'extended-regexp': { ...SWITCH, short: 'E' },
  'fixed-strings': { ...SWITCH, short: 'F' },
  regexp: { ...VALUE, short: 'e', repeats: true },
  'after-context': { ...VALUE, short: 'A' },
  'before-context': { ...VALUE, short: 'B' },
  context: { ...VALUE, short: 'C' },
};

const CLASSES = new Map(
  Object.entries({
    space: '\\s',
    blank: ' \\t',
    digit: '\\d',
    alpha: 'a-zA-Z',
    alnum: 'a-zA-Z\\d',
    lower: 'a-z',
    upper: 'A-Z',
  }),
);
const MOST_REPEATS = 4;

/** In a basic expression these characters are plain, and mean something only after a backslash. */
const fromBasic = (pattern: string): string =>
  pattern.replace(/\\.|[|(){}+?]/g, (sign) => (sign.length === 1 ? `\\${sign}` : sign.replace(/\\([|(){}+?])/, '$1')));

const fromPosix = (pattern: string): string =>
  pattern
    .replace(/\\[<>]/g, '\\b')
    .replace(
      /\[:(\w+):\]/g,
      (whole, name: string) => CLASSES.get(name) ?? usageError(echo`grep: ${whole} is not supported`),
    );

/** JavaScript backtracks where grep does not, and could take for ever over these. */
function refuseCostly(source: string): string {
  const signs = source.replace(/\\.|\[[^\]]*\]/g, 'x');
  const branches = signs.includes('(') ? [signs] : signs.split('|');
  if (/\)[*+{]/.test(signs) || branches.some((branch) => branch.split(/[*+?{(]/).length - 1 > MOST_REPEATS))
    usageError(echo`grep: a pattern here may repeat no group, and have at most ${MOST_REPEATS} groups and repeats`);
  return source;
}

function compile(source: string, ignoreCase: boolean): RegExp {
  try {
    return new RegExp(source, ignoreCase ? 'i' : '');
  } catch {
    return usageError(echo`grep: ${source} is not a valid expression`);
  }
}

/** A filter's words, with other patterns if it is grep. */
export function withPatterns(
  [program, ...words]: string[],
  change: (pattern: string, hasAlternatives: boolean) => string,
): string[] {
  if (!program.endsWith('grep')) return [program, ...words];
  const { tokens, flags } = parseFlags(words, FLAGS, 'grep');
  const or = program === 'egrep' || flags.on('extended-regexp') ? '|' : '\\|';
  const changed = (pattern: string): string => change(pattern, !flags.on('fixed-strings') && pattern.includes(or));
  return [program, ...formatTokens(mapTokens(mapTokens(tokens, null, changed), 'regexp', changed))];
}

export function grep(words: string[]): Pipe {
  const { args, trailing, flags } = parseFlags(words, FLAGS, 'grep');
  const plain = [...args, ...trailing];
  const patterns = [...flags.all('regexp'), ...plain];
  if (plain.length !== (flags.all('regexp').length ? 0 : 1)) usageError('grep takes one pattern, and no file');
  const translate = (pattern: string): string =>
    flags.on('fixed-strings')
      ? pattern.replace(/[^\w\s]/g, '\\$&')
      : refuseCostly(fromPosix(flags.on('extended-regexp') ? pattern : fromBasic(pattern)));
  const source = patterns.map(translate).join('|');
  const expression = compile(
    flags.on('word-regexp') ? `(?<!\\w)(?:${source})(?!\\w)` : source,
    flags.on('ignore-case'),
  );
  const context = flags.integer('context') ?? 0;
  const [before, after] = ['before-context', 'after-context'].map((flag) => flags.integer(flag) ?? context);
  if (before < 0 || after < 0) usageError('grep: invalid context length argument');
  if (!/^(auto|always|never|true)$/.test(flags.text('color') ?? 'auto'))
    usageError('grep: --color is auto, always or never');
  const most = flags.integer('max-count');
  const numbered = (text: string, at: number, sign = ':'): string =>
    flags.on('line-number') ? `${at + 1}${sign}${text}` : text;

  const hitsIn = (lines: string[]): number[] =>
    [...lines.keys()].filter((at) => expression.test(lines[at]) !== flags.on('invert-match')).slice(0, most);

  const filter = (lines: string[]): string[] => {
    const hits = hitsIn(lines);
    if (flags.on('quiet')) return hits.length > 0 ? [''] : [];
    if (flags.on('count')) return [String(hits.length)];
    if (flags.on('only-matching')) {
      const every = new RegExp(expression, `${expression.flags}g`);
      return hits.flatMap((at) => (lines[at].match(every) ?? []).filter(Boolean).map((text) => numbered(text, at)));
    }
    const found = new Set(hits);
    const shown: string[] = [];
    let next = 0;
    for (const hit of hits) {
      if (before + after > 0 && next > 0 && hit - before > next) shown.push('--');
      for (next = Math.max(next, hit - before); next <= hit + after && next < lines.length; next++)
        shown.push(numbered(lines[next], next, found.has(next) ? ':' : '-'));
    }
    return shown;
  };
  return Object.assign(filter, { failsOn: (lines: string[]) => hitsIn(lines).length === 0 });
}
