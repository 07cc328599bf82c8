import type { Excerpt } from './excerpt';

const BATCH_LENGTH = 2 ** 18;

const ANCHOR_OR_DIRECTIVE = /(?:[:,[{-] +|\n *)&\w|\n%/;
const LIST_HEAD = /^\s*(?:---\n)?apiVersion: v1\nitems:\n(?=- )/;
const LIST_TAIL = /^kind: List(?:\nmetadata:.*(?:\n {2}(?:resourceVersion|selfLink): .*)*)?\s*$/;

function splitBefore(excerpt: Excerpt, line: string): Excerpt[] {
  const parts = [];
  for (let start = 0; start < excerpt.text.length;) {
    const end = excerpt.text.indexOf(`\n${line}`, start + BATCH_LENGTH) + 1 || excerpt.text.length;
    parts.push(excerpt.slice(start, end));
    start = end;
  }
  return parts;
}

/** The items of a List as kubectl prints it, as several plain sequences. */
function splitList(excerpt: Excerpt): Excerpt[] {
  const head = LIST_HEAD.exec(excerpt.text)?.[0];
  if (!head) return [excerpt];
  const body = excerpt.slice(head.length);
  const end = body.text.search(/\n[^-\s#]|\n---/) + 1;
  // Without its tail the list was cut short, and the head is kept so that this gets said.
  if (end === 0) return [excerpt.slice(0, head.length), ...splitBefore(body, '- ')];
  return LIST_TAIL.test(body.text.slice(end)) ? splitBefore(body.slice(0, end), '- ') : [excerpt];
}

/** Cuts long YAML into parts that hold the same objects: parsing takes twenty times a text's size in memory. */
export function batchesOf(excerpt: Excerpt): Excerpt[] {
  if (excerpt.text.length <= BATCH_LENGTH || ANCHOR_OR_DIRECTIVE.test(excerpt.text)) return [excerpt];
  return splitBefore(excerpt, '---\n').flatMap(splitList);
}
