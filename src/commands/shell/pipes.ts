import { compareText } from '../../model/words';
import { parseFlags, SWITCH, VALUE, type Flags, type FlagTable } from '../flags';
import { formatTable } from '../output/table';
import { grep } from './grep';
import type { Pipe } from './pipe';
import { echo, own, usageError } from '../errors';

export const PIPE_PROGRAMS = "grep, wc -l, sort, uniq, head, tail, cut, tr, column -t, xargs and awk '{print $N}'";

const fieldsOf = (line: string): string[] => line.trim().split(/\s+/);

function flagsOf(program: string, words: string[], table: FlagTable): Flags {
  const { args, trailing, flags } = parseFlags(words, table, program);
  return args.length + trailing.length ? usageError(echo`there are no files here for ${program} to read`) : flags;
}

function sort(words: string[]): Pipe {
  const flags = flagsOf('sort', words, {
    reverse: { ...SWITCH, short: 'r' },
    'numeric-sort': { ...SWITCH, short: 'n' },
    unique: { ...SWITCH, short: 'u' },
    key: { ...VALUE, short: 'k' },
  });
  const from = Math.max(1, flags.integer('key') ?? 1) - 1;
  const keyOf = (line: string): string => fieldsOf(line).slice(from).join(' ');
  const compare = flags.on('numeric-sort')
    ? (a: string, b: string): number => (parseFloat(a) || 0) - (parseFloat(b) || 0)
    : compareText;
  return (lines) => {
    const keyed = lines.map((line) => ({ line, key: keyOf(line) }));
    const unique = flags.on('unique');
    const sorted = keyed
      .sort((a, b) => compare(a.key, b.key) || (unique ? 0 : compareText(a.line, b.line)))
      .filter(({ key }, at) => !unique || at === 0 || compare(keyed[at - 1].key, key) !== 0)
      .map(({ line }) => line);
    return flags.on('reverse') ? sorted.reverse() : sorted;
  };
}

function uniq(words: string[]): Pipe {
  const counts = flagsOf('uniq', words, { count: { ...SWITCH, short: 'c' } }).on('count');
  return (lines) => {
    const starts = [...lines.keys()].filter((at) => lines[at] !== lines[at - 1]);
    const countAt = (run: number): string => `${(starts[run + 1] ?? lines.length) - starts[run]} `.padStart(8);
    return starts.map((at, run) => (counts ? countAt(run) : '') + lines[at]);
  };
}

function cutting(program: 'head' | 'tail', words: string[]): Pipe {
  const spelled = words.map((word, at) => (at === 0 ? word.replace(/^-(?=\d)/, '-n') : word));
  const flags = flagsOf(program, spelled, { lines: { ...VALUE, short: 'n' } });
  const count = flags.integer('lines') ?? 10;
  if (program === 'head') return (lines) => lines.slice(0, count);
  const fromLine = flags.text('lines')?.startsWith('+');
  return (lines) => lines.slice(Math.max(0, fromLine ? count - 1 : lines.length - Math.abs(count)));
}

function awk(words: string[]): Pipe {
  const [, skipped = '0', list] =
    /^(?:NR ?(?:> ?|!= ?(?=1\b))(\d{1,3}) ?)?\{ ?print ?(\$(?:[1-9]\d*|NF)(?: ?, ?\$(?:[1-9]\d*|NF))*);? ?\}$/.exec(
      words.join(' ').trim(),
    ) ?? usageError("awk can only pick columns here, as in awk '{print $1, $7}'");
  const columns = list.split(',').map((column) => (column.includes('NF') ? -1 : Number(column.trim().slice(1)) - 1));
  return (lines) =>
    lines.slice(Number(skipped)).map((line) => columns.map((column) => fieldsOf(line).at(column) ?? '').join(' '));
}

function cut(words: string[]): Pipe {
  const flags = flagsOf('cut', words, {
    delimiter: { ...VALUE, short: 'd' },
    fields: { ...VALUE, short: 'f' },
    characters: { ...VALUE, short: 'c' },
  });
  const [fields, characters, delimiter = '\t'] = ['fields', 'characters', 'delimiter'].map((flag) => flags.text(flag));
  if (delimiter.length !== 1) usageError('cut: the delimiter must be a single character');
  if (!fields === !characters) usageError('cut: you must specify a list of characters or fields');
  const ranges = (fields ?? characters ?? '').split(',').map((range) => {
    const [, from, dash, to] =
      /^(?=.*\d)([1-9]\d{0,2})?(?:(-)([1-9]\d{0,2})?)?$/.exec(range) ?? usageError('cut: give positions such as 1,3-5');
    return [Number(from ?? 1), dash ? Number(to ?? Infinity) : Number(from)];
  });
  const sign = fields ? delimiter : '';
  const isChosen = (_: string, at: number): boolean => ranges.some(([from, to]) => at + 1 >= from && at < to);
  return (lines) => lines.map((line) => (line.includes(sign) ? line.split(sign).filter(isChosen).join(sign) : line));
}

/** It takes no letters or digits, so that a step can store its words as they are. */
function tr(words: string[]): Pipe {
  const [, option] = /^-([ds])$/.exec(words[0] ?? '') ?? [];
  const sets = words.slice(option ? 1 : 0).map((set) => set.replaceAll('\\n', '\n').replaceAll('\\t', '\t'));
  const [from, to] = sets;
  const counts = { d: [1], s: [1, 2] }[option] ?? [2];
  if (!counts.includes(sets.length) || sets.some((set) => !/^[\s!-/:-@[\]^_`{-~]{1,8}$/.test(set) || /.-./.test(set)))
    usageError("tr can only swap, squeeze or delete spaces and punctuation here, as in tr ',' '\\n'");
  const swapped = (sign: string): string => {
    if (!from.includes(sign)) return sign;
    return option === 'd' ? '' : sets.length > 1 ? to[Math.min(from.indexOf(sign), to.length - 1)] : sign;
  };
  const squeezed = option === 's' ? sets[sets.length - 1] : '';
  return (lines) => {
    const signs = [...lines.join('\n')].map(swapped);
    const text = signs.filter((sign, at) => !squeezed.includes(sign) || sign !== signs[at - 1]).join('');
    return lines.length > 0 ? text.split('\n') : [];
  };
}

/** Those that take no arguments but these. */
const PLAIN_PIPES = new Map<string, Pipe>([
  ...['wc -l', 'wc --lines'].map((name): [string, Pipe] => [name, (lines) => [String(lines.length)]]),
  ...['cat', 'less', 'more'].map((name): [string, Pipe] => [name, (lines) => lines]),
  ['column -t', (lines) => (lines.length > 0 ? formatTable(lines.map(fieldsOf)).split('\n') : [])],
  ['xargs', (lines) => [lines.flatMap(fieldsOf).filter(Boolean).join(' ')]],
]);

export function parsePipe([program, ...words]: string[]): Pipe {
  if (program === 'grep' || program === 'egrep') return grep(program === 'egrep' ? ['-E', ...words] : words);
  if (program === 'head' || program === 'tail') return cutting(program, words);
  if (program === 'sort') return sort(words);
  if (program === 'uniq') return uniq(words);
  if (program === 'awk') return awk(words);
  if (program === 'cut') return cut(words);
  if (program === 'tr') return tr(words);
  return (
    PLAIN_PIPES.get([program, ...words].join(' ')) ??
    usageError(echo`output can be piped into ${own(PIPE_PROGRAMS)}, but not into "${[program, ...words].join(' ')}"`)
  );
}
