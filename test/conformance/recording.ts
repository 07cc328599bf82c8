import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

const FOLDER = join(import.meta.dirname, 'recordings');

export function recordingsIn(set: string) {
  return readdirSync(join(FOLDER, set)).map((file) => ({
    name: `${set}/${file.replace('.jsonl.gz', '')}`,
    cases: () =>
      gunzipSync(readFileSync(join(FOLDER, set, file)))
        .toString()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  }));
}

export function table(name: string) {
  return JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8'));
}
