import type { Locate, Path } from '../entry';
import { InputError } from '../problem';

/** A stretch of a file's text. */
export class Excerpt {
  constructor(
    readonly file: string,
    private readonly whole: string,
    private readonly start = 0,
    readonly text = whole,
  ) {}

  slice(start: number, end?: number): Excerpt {
    return new Excerpt(this.file, this.whole, this.start + start, this.text.slice(start, end));
  }

  lineAt(offset: number): number {
    const end = this.start + offset;
    let line = 1;
    for (let at = this.whole.indexOf('\n'); at >= 0 && at < end; at = this.whole.indexOf('\n', at + 1)) line++;
    return line;
  }

  fail(offset: number, message: string): never {
    throw new InputError({ message, file: this.file, line: this.lineAt(offset) });
  }
}

/** A value in a syntax tree that is built only as far as it is asked for. */
export interface Outline {
  /** Of its key, if it has one. */
  offset: number;
  spelling?: string;
  block?: boolean;
  children(): Map<string | number, Outline>;
}

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

export function locateIn(excerpt: Excerpt, root: () => Outline): Locate {
  return (path: Path) => {
    let outline = root();
    for (const key of path) {
      const child = outline.children().get(key);
      if (!child) return { file: excerpt.file, line: excerpt.lineAt(outline.offset) };
      outline = child;
    }
    return {
      file: excerpt.file,
      line: excerpt.lineAt(outline.offset),
      spelling: outline.spelling,
      block: outline.block,
    };
  };
}
