import { createInterface } from 'node:readline';
import { deployment, workload } from '../unit/builders';
import { cost, median, succeeded, timeOnce, timeRun, whole } from './command';
import { ordinaryDump } from './ordinaryDump';
import { onWorkers, SHAPES } from './shapes';

const USUAL_NODES = 30;
const GROWTH = 10;
const MOST_TIMES = 12;
const REPLICAS = 5000;
const DUMP_NODES = 500;

export const ALL_SHAPES = {
  ...SHAPES,
  healthy: { title: 'A healthy cluster’s dump', usual: 50, make: (nodes) => ordinaryDump(nodes, { troubled: false }) },
  dump: { title: 'A dump with Pending pods', usual: 50, make: ordinaryDump },
};

export async function* measureShapes({ shape: chosen = Object.keys(ALL_SHAPES) }) {
  for (const name of chosen) {
    const { title, usual = USUAL_NODES, unit = 'nodes', seconds = Infinity, perStep, make } = ALL_SHAPES[name];
    const time = ({ scenario, placed }) => timeRun(scenario, placed, seconds < Infinity ? 3 : 1);
    const [small, large] = [await time(make(usual)), await time(make(usual * GROWTH))];
    const steps = perStep ? large.output.steps.length / small.output.steps.length : 1;
    const ratios = [large.seconds / small.seconds / steps, large.megabytes / small.megabytes / steps];
    const each = perStep ? ' per step' : '';
    yield {
      benchmark: `${title} (${name}): ${whole(usual * GROWTH)} ${unit} against ${usual}`,
      measured: `${cost(large)}: ${ratios.map((one) => one.toFixed(1)).join(' and ')} times${each}`,
      target: `${MOST_TIMES} times${each}${seconds < Infinity ? `, ${seconds} s` : ''}`,
      met: Math.max(...ratios) <= MOST_TIMES && large.seconds < seconds,
    };
  }
}

export async function* measureRollouts({ replicas = REPLICAS }) {
  const strategy = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  for (const [what, object, steps] of [
    [
      'A rollout with a surge of 1',
      deployment('web', replicas, {}, { strategy }),
      ['kubectl rollout restart deploy/web'],
    ],
    ['An ordered StatefulSet', workload('StatefulSet', 'db', { replicas, serviceName: 'db' }), []],
  ]) {
    const { seconds } = await timeRun(onWorkers(replicas / 50, [object], steps), replicas, 3);
    yield {
      benchmark: `${what}, ${whole(replicas)} replicas`,
      measured: `${seconds.toFixed(2)} s`,
      target: '1.5 s',
      met: seconds < 1.5,
    };
  }
}

async function findingsIn(stdout, elapsed) {
  const found = { shownAt: [], fixes: 0 };
  for await (const line of createInterface(stdout)) {
    if (/^(ERROR|WARNING): /.test(line)) found.shownAt.push(elapsed());
    else if (/^ +Fix \d/.test(line)) found.fixes++;
  }
  return found;
}

export async function* measureDoctor({ nodes = DUMP_NODES }) {
  const [{ scenario }, runs] = [ordinaryDump(nodes), []];
  while (runs.length < 3) runs.push(succeeded(await timeOnce('doctor', scenario, [], findingsIn)));
  const [first, seconds] = [
    median(runs.map(({ output }) => output.shownAt[0])),
    median(runs.map((run) => run.seconds)),
  ];
  const { shownAt, fixes } = runs[0].output;
  if (fixes === 0) throw new Error('doctor found no fix');
  const benchmark = `doctor on a dump of ${nodes} nodes`;
  yield {
    benchmark: `${benchmark}: the first finding`,
    measured: `${first.toFixed(2)} s`,
    target: '3 s',
    met: first < 3,
  };
  yield {
    benchmark: `${benchmark}: all, with their fixes`,
    measured: `${seconds.toFixed(2)} s for ${shownAt.length} findings and ${fixes} fixes`,
    target: '10 s',
    met: seconds < 10,
  };
}

async function bytesIn(stdout) {
  let bytes = 0;
  for await (const chunk of stdout) bytes += chunk.length;
  return bytes;
}

export async function* measureAudit({ nodes = DUMP_NODES }) {
  const nodeName = (index) => `ip-10-${index >> 8}-${index % 256}-17.ap-southeast-2.compute.internal`;
  for (const [what, dump, format] of [
    [`${nodes} nodes, as a table`, ordinaryDump(nodes), 'table'],
    [`${nodes} nodes, as JSON`, ordinaryDump(nodes), 'json'],
    [`${nodes / 2} nodes with long names, as JSON`, ordinaryDump(nodes / 2, { nodeName }), 'json'],
  ]) {
    const result = succeeded(await timeOnce('audit', dump.scenario, ['-o', format], bytesIn));
    yield {
      benchmark: `audit of a dump of ${what}`,
      measured: `${cost(result)}; prints ${whole(result.output / 1e6)} MB`,
      target: '20 s, 1 GB',
      met: result.seconds < 20 && result.megabytes < 1000,
    };
  }
}
