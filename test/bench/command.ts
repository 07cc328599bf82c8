import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const BIN = process.env.SCHEDLAB_BIN ?? 'dist/cli/schedlab.js';
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The medians of whole runs of the built command on one input, and its last output. */
export function timeCommand(verb, input, flags, runs = 5) {
  const folder = mkdtempSync(join(tmpdir(), 'schedlab-bench-'));
  const file = join(folder, 'input.json');
  writeFileSync(file, typeof input === 'string' ? input : JSON.stringify(input));
  try {
    const results = Array.from({ length: runs }, () => {
      const start = performance.now();
      const words = ['--import', REPORT_MEMORY, BIN, verb, file, '-o', 'json', ...flags];
      const { status, stdout, stderr } = spawnSync(process.execPath, words, { encoding: 'utf8', maxBuffer: 2 ** 28 });
      if (status !== 0) throw new Error(`schedlab ${verb} failed: ${stderr}`);
      const kilobytes = Number(stderr.trim().split('\n').at(-1));
      return { seconds: (performance.now() - start) / 1000, megabytes: kilobytes / 1024, stdout };
    });
    return {
      seconds: median(results.map(({ seconds }) => seconds)),
      megabytes: median(results.map(({ megabytes }) => megabytes)),
      output: JSON.parse(results.at(-1).stdout),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A fast run counts only if it placed every pod. */
export function timeRun(input, pods, runs?) {
  const result = timeCommand('run', input, ['--summary'], runs);
  const placed = result.output.nodes.reduce((sum, node) => sum + node.pods, 0);
  if (placed !== pods) throw new Error(`${placed} of ${pods} pods were placed`);
  return result;
}
