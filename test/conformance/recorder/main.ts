import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { Command, Option } from 'commander';
import { recordConfigurations } from './configurations';
import { ControlPlane } from './controlPlane';
import { Draft } from './draft';
import { SCENES } from './families';
import type { Fields } from './manifest';
import { playTwice } from './play';
import { recordSampling } from './sampling';

const RECORDINGS = fileURLToPath(new URL('../recordings', import.meta.url));
const TABLES = { sampling: recordSampling, configurations: recordConfigurations };

const command = new Command('npm run conformance:record --')
  .description('Records what a real kube-scheduler does.')
  .requiredOption('--binaries <dir>', 'a folder with etcd, kube-apiserver and kube-scheduler')
  .requiredOption('--release <release>', 'their release, such as 1.34')
  .addOption(new Option('--table <table>', 'record a table instead of decisions').choices(Object.keys(TABLES)))
  .addOption(new Option('--family <family...>', 'only these').choices([...new Set(SCENES.map((s) => s.family))]))
  .option('--seed <seed>', 'any text', 'a')
  .option('--cases <n>', 'cases per scene', '1')
  .option('--out <file>', 'default: the committed recording')
  .parse();
const options = command.opts<{
  binaries: string;
  release: string;
  table?: keyof typeof TABLES;
  family?: string[];
  seed: string;
  cases: string;
  out?: string;
}>();
const { binaries, release, table } = options;
const minor = Number(release.slice(2));
const scenes = SCENES.filter(
  ({ family, since = 0, until = Infinity }) =>
    since <= minor && minor <= until && (options.family?.includes(family) ?? true),
);

if (!/^1\.\d+$/.test(release)) command.error(`--release must look like 1.34, not ${release}`);
if (!/^[1-9]\d*$/.test(options.cases)) command.error(`--cases must be a positive whole number, not ${options.cases}`);
if (scenes.length === 0) command.error(`${release} has no cases of ${options.family?.join(' or ')}`);
if (options.family && !options.out) command.error('--family needs --out, or it would replace the whole recording');
for (const program of ['etcd', 'kube-apiserver', 'kube-scheduler']) {
  if (!existsSync(join(binaries, program))) command.error(`${binaries} has no ${program}`);
}
// Exiting runs the handlers that stop the control plane and delete its files.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

function save(file: string, content: string | Buffer): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

async function recordDecisions(plane: ControlPlane, file: string): Promise<void> {
  const lines: string[] = [];
  const count = Number(options.cases);
  for (const { family, name: scene, write } of scenes) {
    for (let i = 0; i < count; i++) {
      const name = `${family}-${scene}-${options.seed}${i}`;
      const draft = new Draft(minor, `${release} ${name}`);
      write(draft);
      try {
        const decisions = await playTwice(plane, draft);
        lines.push(
          `${JSON.stringify({ name, family, release, config: draft.config, objects: draft.objects, decisions })}\n`,
        );
      } catch (error) {
        console.error(`${release} ${name} left out: ${(error as Error).message}`);
      }
    }
  }
  if (lines.length === 0) throw new Error('No case was kept.');
  save(file, gzipSync(lines.join(''), { level: 9 }));
  console.log(`${release}: ${lines.length} of ${scenes.length * count} cases kept`);
}

/** A table holds every release, a row a line. This replaces one release's rows. */
function saveRows(rows: Fields[], file: string): void {
  const before = existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as { release: string }[]) : [];
  const all = [...before.filter((row) => row.release !== release), ...rows.map((row) => ({ release, ...row }))];
  all.sort((a, b) => a.release.localeCompare(b.release, 'en', { numeric: true }));
  save(file, `[\n${all.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`);
  console.log(`${release}: ${rows.length} rows of ${table}`);
}

try {
  const plane = await ControlPlane.start(binaries, minor);
  if (table) saveRows(await TABLES[table](plane), options.out ?? join(RECORDINGS, `${table}.json`));
  else await recordDecisions(plane, options.out ?? join(RECORDINGS, 'extended', `${release}.jsonl.gz`));
  await plane.stop();
} catch (error) {
  command.error((error as Error).message);
}
