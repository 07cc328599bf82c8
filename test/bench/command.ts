import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const BIN = process.env.SCHEDLAB_BIN ?? 'dist/cli/schedlab.js';
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
const LONGEST_SECONDS = 120;
/** An input that takes this long is run only once. */
const ENOUGH_SECONDS = 5;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const whole = (number) => Math.round(number).toLocaleString('en');
export const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${whole(megabytes)} MB`;

/** One whole run of the built command. `read` takes its output, and a clock that started with it. */
export async function timeOnce(verb, input, flags, read: (stdout, elapsed) => Promise<unknown> = text) {
  const folder = mkdtempSync(join(tmpdir(), 'schedlab-bench-'));
  const file = join(folder, 'input.json');
  writeFileSync(file, typeof input === 'string' ? input : JSON.stringify(input));
  try {
    const start = performance.now();
    const elapsed = () => (performance.now() - start) / 1000;
    const words = ['--import', REPORT_MEMORY, BIN, verb, file, ...flags];
    const child = spawn(process.execPath, words, { timeout: LONGEST_SECONDS * 1000 });
    const [output, errors, [status, signal]] = await Promise.all([
      read(child.stdout, elapsed),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (signal) throw new Error(`schedlab ${verb} was ended by ${signal} after ${whole(elapsed())} s`);
    const kilobytes = Number(errors.trim().split('\n').at(-1));
    return { seconds: elapsed(), megabytes: kilobytes / 1024, status, output, errors };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function succeeded(result) {
  if (result.status !== 0) throw new Error(`schedlab failed: ${result.errors}`);
  return result;
}

/** The medians of up to `runs` runs, and the last one's JSON. */
export async function timeCommand(verb, input, flags, runs = 5) {
  const results = [];
  while (results.length < runs && !(results[0]?.seconds > ENOUGH_SECONDS))
    results.push(succeeded(await timeOnce(verb, input, ['-o', 'json', ...flags])));
  return {
    seconds: median(results.map(({ seconds }) => seconds)),
    megabytes: median(results.map(({ megabytes }) => megabytes)),
    output: JSON.parse(results.at(-1).output),
  };
}

/** A fast run counts only if every step worked and it ends with that many pods placed. */
export async function timeRun(input, pods, runs?) {
  const result = await timeCommand('run', input, ['--summary'], runs);
  const { nodes, steps } = result.output;
  const failure = steps.find(({ error }) => error);
  if (failure) throw new Error(`${failure.text} failed: ${failure.error}`);
  const placed = nodes.reduce((sum, node) => sum + node.pods, 0);
  if (placed !== pods) throw new Error(`${placed} pods were placed, not ${pods}`);
  return result;
}
