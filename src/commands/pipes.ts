import { parseFlags, SWITCH, VALUE } from './flags';
import { usageError } from './verb';

export type Pipe = (lines: string[]) => string[];

const GREP_FLAGS = {
  'invert-match': { ...SWITCH, short: 'v' },
  'ignore-case': { ...SWITCH, short: 'i' },
  count: { ...SWITCH, short: 'c' },
  'word-regexp': { ...SWITCH, short: 'w' },
  'extended-regexp': { ...SWITCH, short: 'E' },
  'fixed-strings': { ...SWITCH, short: 'F' },
  regexp: { ...VALUE, short: 'e' },
  'after-context': { ...VALUE, short: 'A' },
  'before-context': { ...VALUE, short: 'B' },
};

/** In a basic expression these characters are plain, and mean something only after a backslash. */
const fromBasic = (pattern: string): string =>
  pattern.replace(/\\?[|(){}+?]/g, (sign) => (sign.length === 2 ? sign[1] : `\\${sign}`));

function compile(source: string, ignoreCase: boolean): RegExp {
  try {
    return new RegExp(source, ignoreCase ? 'i' : '');
  } catch {
    return usageError(`grep: ${source} is not a valid expression`);
  }
}

function grep(words: string[]): Pipe {
  const { args, trailing, flags } = parseFlags(words, GREP_FLAGS, 'grep');
  const plain = [...args, ...trailing];
  const patterns = [...flags.all('regexp'), ...plain];
  if (patterns.length === 0 || plain.length > 1) usageError('grep takes one pattern, and no file');
  const source = patterns
    .map((one) =>
      flags.on('fixed-strings') ? one.replace(/[^\w\s]/g, '\\$&') : flags.on('extended-regexp') ? one : fromBasic(one),
    )
    .join('|');
  const expression = compile(
    flags.on('word-regexp') ? `(?<!\\w)(?:${source})(?!\\w)` : source,
    flags.on('ignore-case'),
  );
  const [before, after] = [flags.integer('before-context') ?? 0, flags.integer('after-context') ?? 0];
  return (lines) => {
    const hits = lines.map((line) => expression.test(line) !== flags.on('invert-match'));
    if (flags.on('count')) return [String(hits.filter(Boolean).length)];
    return lines.filter((_, index) => hits.slice(Math.max(0, index - after), index + before + 1).includes(true));
  };
}

export function parsePipe([program, ...words]: string[]): Pipe {
  if (program === 'grep' || program === 'egrep') return grep(program === 'egrep' ? ['-E', ...words] : words);
  if (program === 'wc' && ['-l', '--lines'].includes(words.join(' '))) return (lines) => [String(lines.length)];
  return usageError(`output can be piped into grep and wc -l, but not into "${[program, ...words].join(' ')}"`);
}
