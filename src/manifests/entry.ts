import { isMapping } from '../model/mappings';
import { InputError, type Problem } from './problem';

export type Path = readonly (string | number)[];

export interface Place {
  file?: string;
  line?: number;
  /** A scalar as it was written, before `1.30` became a number. */
  spelling?: string;
  /** Whether it is a `|` scalar, whose lines are the file's next lines. */
  block?: boolean;
}

/** Finds a path in its file, or else its nearest ancestor. Slow: for problems only. */
export type Locate = (path: Path) => Place;

export { isMapping };

/** A parsed value that can say where it came from. */
export class Entry {
  constructor(
    readonly value: unknown,
    private readonly locate: Locate = () => ({}),
    private readonly path: Path = [],
  ) {}

  /** Null counts as absent. */
  get(key: string): unknown {
    return isMapping(this.value) && Object.hasOwn(this.value, key) ? (this.value[key] ?? undefined) : undefined;
  }

  keys(): string[] {
    return isMapping(this.value) ? Object.keys(this.value) : [];
  }

  child(key: string): Entry {
    return new Entry(this.get(key), this.locate, [...this.path, key]);
  }

  /** The items of a list, which may be absent. */
  items(): Entry[] {
    if (this.value === undefined) return [];
    if (!Array.isArray(this.value)) this.fail(`${this.path.at(-1)} must be a list, with "- " before each item`);
    return this.value.map((item, index) => new Entry(item, this.locate, [...this.path, index]));
  }

  /** Another value in the same place. */
  with(value: unknown): Entry {
    return new Entry(value, this.locate, this.path);
  }

  /** This document, as parsed from the text of `host`. */
  within(host: Entry): Entry {
    return new Entry(this.value, (path) => {
      const { file, line, block } = host.place();
      return { file, line: block && line ? line + (this.place(path).line ?? 0) : line };
    });
  }

  place(path: Path = []): Place {
    return this.locate([...this.path, ...path]);
  }

  problem(message: string, path: Path = []): Problem {
    const { file, line } = this.place(path);
    return { message, ...(file !== undefined && { file }), ...(line !== undefined && { line }) };
  }

  fail(message: string, path: Path = []): never {
    throw new InputError(this.problem(message, path));
  }
}

export const at = (entry: Entry, ...path: string[]): Entry => path.reduce((parent, key) => parent.child(key), entry);

/** For what is not checked, so that nothing in it is an error. */
export function listAt(entry: Entry, ...path: string[]): Entry[] {
  const value = at(entry, ...path).value ?? [];
  return (Array.isArray(value) ? value : [value]).map((item) => new Entry(item));
}

export function formatPath(path: Path): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : /^\w{1,80}$/.test(key) ? `.${key}` : `[${quote(key)}]`))
    .join('')
    .replace(/^\./, '');
}

/** A user's text inside a message: short, and free of control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

export function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  return Array.isArray(value) ? 'a list' : isMapping(value) ? 'a mapping' : String(value ?? 'empty');
}
