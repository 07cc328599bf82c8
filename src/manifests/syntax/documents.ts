import { onDemand } from '../../model/onDemand';
import { reportProgress } from '../../model/progress';
import type { Entry } from '../entry';
import { ContextReader, type FileContext } from '../fileContext';
import { MAX_INPUT_BYTES, TOO_LARGE } from '../inputLimits';
import { InputError } from '../problem';
import type { Warnings } from '../warnings';
import { batchesOf } from './batches';
import { Excerpt } from './excerpt';
import { parseJson, refuseRepeatedKeys } from './json';
import { refuseWrongInput } from './mistakes';

const encodings = onDemand(() => import('@exodus/bytes/encoding-lite.js'));
const yaml = onDemand(() => import('./yaml'));

export interface InputFile extends FileContext {
  name: string;
  content: Uint8Array | string;
}

const PROMPT = String.raw`(?![\s#"'{-])(?:(?!: ).){0,100}?[$#%>❯➜]`;
const IDLE_PROMPT = String.raw`(?=\[?[\w.-]+@|PS |\w*sh-)${PROMPT} *|[$%❯]`;
const COMMAND = String.raw`(?:sudo )?(?:kubectl|oc|k|cat|helm|kustomize|curl)(?:\.exe)? .*`;
const HTTP_HEAD = String.raw`(?:[A-Z]+ \S+ )?HTTP/\d.*(?:\n[\w-]+: .*)*`;
const HELM_REPORT = String.raw`(?:NAME|LAST DEPLOYED|NAMESPACE|STATUS|REVISION|DESCRIPTION|TEST SUITE|Pulled|Digest): .*|HOOKS:|MANIFEST:|NOTES:(?:\n(?!---).*)*`;
/** What a terminal shows around the output. None of it can start a line of a manifest. */
const TERMINAL_LINE = new RegExp(
  `^(?:(?:${PROMPT} *)?${COMMAND}|${IDLE_PROMPT}|[$%❯] .*|EOF|Warning: .*|${HTTP_HEAD}|${HELM_REPORT})$`,
  'gm',
);
const FENCE = /^```.*/gm;

const NOT_UTF8 =
  'this is not text in UTF-8: unpack it if it is an archive, or save it as UTF-8 if it has another encoding, such as Windows-1252';

const JSON_START = /^[\s[]*(?:\{\s*["/]|\[\s*[[\]])/;
/** Longer JSON comes from a program, and is spared the slow checks for slips of the hand. */
const HANDWRITTEN_LENGTH = 2 ** 20;

function splitAt(lines: RegExp, excerpt: Excerpt): Excerpt[] {
  const parts = [];
  let start = 0;
  for (const { index, 0: line } of excerpt.text.matchAll(lines)) {
    parts.push(excerpt.slice(start, index));
    start = index + line.length;
  }
  return [...parts, excerpt.slice(start)];
}

/** Leaves out the prose around Markdown's code blocks, but never a manifest whose opening fence was not copied. */
function withoutProse(excerpt: Excerpt): Excerpt[] {
  const parts = splitAt(FENCE, excerpt);
  return parts.length === 1
    ? parts
    : parts.filter(({ text }, index) => index % 2 || /^[ "-]*(kind|version)"?:/m.test(text));
}

function parseExcerpt(excerpt: Excerpt): Entry[] {
  const { text } = excerpt;
  if (JSON_START.test(text.slice(0, 1000))) {
    const json = parseJson(excerpt);
    const handwritten = text.length <= HANDWRITTEN_LENGTH;
    if (Array.isArray(json)) {
      if (handwritten) refuseRepeatedKeys(excerpt);
      return json;
    }
    // JSON with `---` between documents, `#` comments or trailing commas is still YAML.
    if (!text.includes('\n---') && (!handwritten || json.certain)) excerpt.fail(json.offset, json.message);
  }
  refuseWrongInput(excerpt);
  return batchesOf(excerpt).flatMap((batch, index, { length }) => {
    reportProgress('reading', index, length);
    return yaml().parseYaml(batch);
  });
}

/** The documents of a text that are not empty. */
export function parseText(file: string, text: string): Entry[] {
  // Files joined with `cat` keep a byte order mark each.
  const plain = text.replace(/\r+\n?/g, '\n').replace(/^\ufeff/gm, '');
  return withoutProse(new Excerpt(file, plain))
    .flatMap((part) => splitAt(TERMINAL_LINE, part))
    .flatMap(parseExcerpt)
    .filter(({ value }) => value !== null);
}

export function textOf({ name, content }: InputFile): string {
  if (typeof content === 'string') return content;
  const { getBOMEncoding, TextDecoder } = encodings();
  try {
    return new TextDecoder(getBOMEncoding(content) ?? 'utf-8', { fatal: true }).decode(content);
  } catch {
    const [readable] = headOf({ name, content }, Infinity).split('\ufffd', 1);
    throw new InputError({ message: NOT_UTF8, file: name, line: readable.split('\n').length });
  }
}

/** Enough of a file to tell what it is. The cut may split a character, so nothing here is refused. */
export function headOf({ content }: InputFile, length = 4096): string {
  return typeof content === 'string'
    ? content.slice(0, length)
    : encodings().legacyHookDecode(content.subarray(0, length));
}

export type Parse = (file: string, text: string, warnings: Warnings) => Entry[];

export function parseFiles(files: InputFile[], warnings: Warnings, parse: Parse = parseText): Entry[] {
  let size = 0;
  for (const { name, content } of files) {
    size += content.length;
    if (size > MAX_INPUT_BYTES) throw new InputError({ message: TOO_LARGE, file: name });
  }
  const reader = new ContextReader(warnings);
  const documents = files.flatMap((file) => {
    const { name } = file;
    const own = reader.read(file, textOf(file), (text) => parse(name, text, warnings));
    if (own.length === 0) warnings.add('empty file', () => ({ message: 'this file holds nothing', file: name }));
    return own;
  });
  if (documents.length) return documents;
  throw new InputError({
    message: 'there is nothing to read: no manifest and no scenario',
    file: files[0]?.name,
    line: 1,
  });
}
