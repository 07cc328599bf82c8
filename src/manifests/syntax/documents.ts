import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Entry } from '../entry';
import { MAX_INPUT_BYTES, TOO_LARGE } from '../limits';
import { InputError } from '../problem';
import { Excerpt } from './excerpt';
import { parseJson } from './json';
import { refuseWrongInput } from './mistakes';
import { parseYaml } from './yaml';

export interface InputFile {
  name: string;
  content: Uint8Array | string;
}

const PROMPT = String.raw`(?![\s#"'{-])(?:(?!: ).){0,100}?[$#%>❯➜]`;
const COMMAND = String.raw`(?:sudo )?(?:kubectl|oc|k|cat|helm|kustomize|curl)(?:\.exe)? .*`;
const HTTP_HEAD = String.raw`(?:[A-Z]+ \S+ )?HTTP/\d.*(?:\n[\w-]+: .*)*`;
/** What a terminal shows around the output. None of it can start a line of a manifest. */
const TERMINAL_LINE = new RegExp(
  `^(?:(?:${PROMPT} *)?${COMMAND}|${PROMPT} *|[$%❯] .*|EOF|Warning: .*|${HTTP_HEAD})$`,
  'gm',
);
const FENCED_BLOCK = /^(```.*\n)([^]*?)^```/gm;

/** Below this size, JSON is also read as YAML, which is slower but knows a repeated key and places faults better. */
const HANDWRITTEN_LENGTH = 2 ** 17;

function withoutTerminalLines(excerpt: Excerpt): Excerpt[] {
  const parts = [];
  let start = 0;
  for (const { index, 0: line } of excerpt.text.matchAll(TERMINAL_LINE)) {
    parts.push(excerpt.slice(start, index));
    start = index + line.length;
  }
  return [...parts, excerpt.slice(start)];
}

function codeBlocks(excerpt: Excerpt): Excerpt[] {
  const blocks = excerpt.text.includes('```') ? [...excerpt.text.matchAll(FENCED_BLOCK)] : [];
  if (blocks.length === 0) return [excerpt];
  return blocks.map(({ index, 1: fence, 2: code }) =>
    excerpt.slice(index + fence.length, index + fence.length + code.length),
  );
}

function parseExcerpt(excerpt: Excerpt): Entry[] {
  if (/^\s*(?:\[\s*)*(?:\{\s*"|\[)/.test(excerpt.text.slice(0, 1000))) {
    const json = parseJson(excerpt);
    if (Array.isArray(json)) return json;
    // JSON documents between `---`, or with comments or trailing commas, are still YAML.
    if (excerpt.text.length > HANDWRITTEN_LENGTH && !excerpt.text.includes('\n---'))
      excerpt.fail(json.offset, json.message);
  }
  refuseWrongInput(excerpt);
  return parseYaml(excerpt);
}

/** The documents of a text that are not empty. */
export function parseText(file: string, text: string): Entry[] {
  // Files joined with `cat` keep a byte order mark each.
  const plain = text.replace(/\r+\n?/g, '\n').replace(/^\ufeff/gm, '');
  return codeBlocks(new Excerpt(file, plain))
    .flatMap(withoutTerminalLines)
    .flatMap(parseExcerpt)
    .filter(({ value }) => value !== null);
}

export function parseFiles(files: InputFile[]): Entry[] {
  let size = 0;
  for (const { name, content } of files) {
    size += content.length;
    if (size > MAX_INPUT_BYTES) throw new InputError({ message: TOO_LARGE, file: name });
  }
  const documents = files.flatMap(({ name, content }) =>
    parseText(name, typeof content === 'string' ? content : legacyHookDecode(content)),
  );
  if (documents.length) return documents;
  throw new InputError({
    message: 'there is nothing to read: no manifest and no scenario',
    file: files[0]?.name,
    line: 1,
  });
}
