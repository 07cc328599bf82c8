import { isPublic } from '../../commands/pruning/vocabulary';
import { WORD } from '../../commands/pruning/words';
import type { Rename } from '../../manifests/renameFields';
import { getOrCreate } from '../../model/maps';
import { compareText } from '../../model/words';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
/** Longer numbers may be a PIN, an address, or a telephone, account or identity number. */
const MOST_DIGITS_KEPT = 3;
const FIRST_NUMBER = 10 ** MOST_DIGITS_KEPT;
const UNKNOWN = 'x';

const NUMBER = String.raw`\d+(?:[-._]\d+)*(?![A-Za-z0-9\P{ASCII}])`;
/** Texts that Kubernetes itself reads, though they have numbers. */
const FIXED = String.raw`hugepages-\d+[KMG]i|0\.0\.0\.0(?!\d)`;
/** Groups of digits are one number, whatever joins them. */
const TOKEN = new RegExp(`(${FIXED})|(${NUMBER})|${WORD.source}`, 'gu');
/** The last word and number of a text, as in `db-2024`. */
const ENDING = /[A-Za-z][A-Za-z0-9]*[-._]\d+(?:[-._]\d+)*$/;

const isShort = (number: string): boolean => number.replace(/\D/g, '').length <= MOST_DIGITS_KEPT;
const isNumber = (token: string): boolean => /^[-._\d]+$/.test(token);

/** In order of value, for `Gt` and `Lt`. */
function numberStandIns(numbers: string[]): [string, string][] {
  const sorted = numbers.toSorted((a, b) => a.length - b.length || compareText(a, b));
  return sorted.map((number, index) => [number, String(FIRST_NUMBER + index)]);
}

/** Each sorts among the words that stay as its own word does, since some ties are broken by name. */
function wordStandIns(words: string[], kept: string[], first: number): [string, string][] {
  const width = Math.max(2, String(first + words.length).length);
  const bounds = kept.filter((word) => /^[a-z][a-z0-9]*$/.test(word)).sort(compareText);
  let [next, least] = [0, 'a'];
  return words.toSorted(compareText).map((word, index) => {
    while (bounds[next] < word) next++;
    const [below = '', above = '~'] = [bounds[next - 1], bounds[next]];
    const number = String(first + index).padStart(width, '0');
    const fitting = LETTERS.filter((one) => one >= least && one + number > below && one + number < above);
    const spread = LETTERS[Math.floor((index * LETTERS.length) / words.length)];
    least = fitting.findLast((one) => one <= spread) ?? fitting.at(0) ?? below;
    return [word, least + number];
  });
}

/** Gives each private word and number in the texts one stand-in, so that whatever matched still does. */
export function standInsFor(texts: Set<string>, first = 1): Rename {
  const endings = new Set([...texts].flatMap((text) => ENDING.exec(text)?.[0] ?? []));
  const replace = (text: string, change: Rename): string =>
    text.replace(TOKEN, (token, fixed?: string, number?: string, at = 0) => {
      if (fixed) return token;
      // The pods of `db-2024` are `db-2024-0` and so on, and have to follow its name.
      const [, stem, last] = /^(.+)-(\d+)$/.exec(number ?? '') ?? [];
      const follows = stem && endings.has(ENDING.exec(text.slice(0, at) + stem)?.[0] ?? '');
      return follows ? `${change(stem)}-${change(last)}` : change(token);
    });

  const tokens = new Set<string>();
  for (const text of texts) replace(text, (token) => (tokens.add(token), token));
  const stays = (token: string): boolean => (isNumber(token) ? isShort(token) : isPublic(token));
  const going = [...tokens].filter((token) => !stays(token));
  const words = going.filter((token) => !isNumber(token));
  const standIns = new Map([
    ...numberStandIns(going.filter(isNumber)),
    ...wordStandIns(words, [...tokens].filter(stays), first),
  ]);
  const done = new Map<string, string>();
  return (text) =>
    getOrCreate(done, text, () => replace(text, (token) => standIns.get(token) ?? (stays(token) ? token : UNKNOWN)));
}
