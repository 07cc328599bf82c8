import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { encodeLink } from '../../../src/scenario/link';
import { readInputs } from '../../../src/scenario/read';
import { loadCel } from '../../../src/scheduler/devices/selectors';
import { LocalEngine } from '../../../src/worker/engine';
import { viewReader } from '../../../src/worker/protocol/viewPatches';

await loadCel();

const ROOT = join(import.meta.dirname, '../../..');
const FILES = ['src/lessons', 'test/conformance/stories', 'test/conformance/elastic'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => join(folder, file)),
);

const read = (name, content) => readInputs([{ name, content }]).scenario;

/** As in a worker that has just started: no module has loaded. */
async function coldServer() {
  vi.resetModules();
  const server = (await import('../../../src/worker/server')).createServer();
  const reader = viewReader();
  return {
    server,
    queries: await server.queries(),
    viewOf: (answer) => reader(answer.patch),
    open: ({ steps, ...start }, position) => server.sync({ start, keep: 0, steps }, position),
  };
}

async function expectAsOnWholeEngine(given, commands) {
  const link = await encodeLink(given, '');
  const whole = new LocalEngine();
  const linked = await whole.readLink(link);
  const { scenario } = linked;
  const end = scenario.steps.length;
  const { server, queries, viewOf, open } = await coldServer();

  expect(await queries.readLink(link)).toEqual(linked);
  expect(viewOf(await open(scenario, end))).toEqual(whole.open(scenario, end).view);
  expect(await queries.digest()).toBe(whole.digest());

  // The same replay goes on, now that all has loaded.
  expect(await queries.events()).toEqual(whole.events());
  expect(await queries.podHistory()).toEqual(whole.podHistory());
  expect(viewOf(await server.sync({ start: null, keep: end, steps: [] }, 0))).toEqual(whole.replay(end, [], 0));
  const after = viewOf(await server.sync({ start: null, keep: end, steps: commands }, Infinity));
  expect(after).toEqual(whole.replay(end, commands));
  return after;
}

test.each(FILES)('%s opens on demand as on the whole engine', async (file) => {
  await expectAsOnWholeEngine(read(basename(file), readFileSync(join(ROOT, file))), [{ wait: '11m' }]);
});

const PLAIN = `
version: 1
nodeGroups:
  - name: worker
    count: 2
    allocatable: { cpu: 2, memory: 8Gi, pods: 110 }
    labels: { eks.amazonaws.com/nodegroup: worker }
steps:
  - kubectl create deployment web --image=web --replicas=2
  - kubectl set resources deployment web --requests=cpu=1
`;
const overflow = 'kubectl scale deployment web --replicas=9';
const cronJob = {
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  metadata: { name: 'report' },
  spec: {
    schedule: '* * * * *',
    jobTemplate: { spec: { template: { spec: { restartPolicy: 'Never', containers: [{ name: 'c', image: 'c' }] } } } },
  },
};
const nodeCount = ({ nodes }) => nodes.length;

const LATE_NEEDS = [
  ['an HPA', ['kubectl autoscale deployment web --min=3 --max=5'], ({ pods }) => pods.length],
  ['a CronJob', [{ apply: [cronJob] }, { wait: '3m' }], ({ workloads }) => workloads.length],
  [
    'the cluster autoscaler',
    [{ pool: { name: 'worker', autoscaler: 'cluster-autoscaler', max: 9 } }, overflow],
    nodeCount,
  ],
  ['Karpenter', [{ pool: { name: 'burst', autoscaler: 'karpenter' } }, overflow], nodeCount],
  [
    'a price',
    ['kubectl label node worker-1 node.kubernetes.io/instance-type=m5.large'],
    ({ nodes }) => nodes[0].cost?.perHour ?? 0,
  ],
];

test.each(LATE_NEEDS)('%s may first be needed in a link’s last steps, or after it', async (_, steps, figure) => {
  const plain = read('plain', PLAIN);
  const before = figure(new LocalEngine().open(plain).view);
  const within = await expectAsOnWholeEngine({ ...plain, steps: [...plain.steps, ...steps] }, []);
  expect(figure(within)).toBeGreaterThan(before);
  expect(figure(await expectAsOnWholeEngine(plain, steps))).toBe(figure(within));
});

test('opening leaves unloaded what the scenario does not use, and its use is never silent', async () => {
  const plain = read('plain', PLAIN);
  const { open } = await coldServer();
  expect((await open(plain, 2)).ok).toBe(true);
  const { NotLoaded } = await import('../../../src/model/onDemand');
  const { Replay } = await import('../../../src/scenario/replay');
  for (const [, steps] of LATE_NEEDS.slice(0, -1))
    expect(() => new Replay({ ...plain, steps: [...plain.steps, ...steps] })).toThrow(NotLoaded);
});

test('work that catches the error of a missing module is still done again', async () => {
  const { onDemand, withModules } = await import('../../../src/model/onDemand');
  const module = onDemand(async () => ({ answer: 'loaded' }));
  const work = () => {
    try {
      return module().answer;
    } catch {
      return 'guessed';
    }
  };
  expect(await withModules(work)).toBe('loaded');
});
