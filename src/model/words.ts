import { getOrCreate } from './maps';

export function plural(count: number, noun: string): string {
  return `${count < 1000 ? count : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c", or "a, b, c and 4 more". */
export function listInWords(items: readonly string[], most = 3): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** Orders by code unit, as Go orders these strings, and the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const kindsInWords = new Map<string, string>();

/** As in `daemon set`. */
export const kindInWords = (kind: string): string =>
  getOrCreate(kindsInWords, kind, () => kind.replace(/\B[A-Z]/g, ' $&').toLowerCase());

/** "a, b and 4 more, in the/folder": the folder that they share is said once. */
export function pathsInWords(paths: readonly string[], most = 3): string {
  let [folder] = /^.*\/|/.exec(paths[0] ?? '') ?? [''];
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  if (paths.length < 2 || folder.length < 2) return listInWords(paths, most);
  const names = paths.map((path) => path.slice(folder.length));
  return `${listInWords(names, most)}, in ${folder.slice(0, -1)}`;
}
