import { expect, test } from 'vitest';
import { consoleOn, node, workload } from './console';

const start = (kind, spec = {}) =>
  consoleOn([node('n1'), workload(kind, 'web', kind === 'DaemonSet' ? spec : { replicas: 2, ...spec })]);
const IMAGES = 'k get pods -o jsonpath={.items[*].spec.containers[0].image}';

test.each(['Deployment', 'StatefulSet', 'DaemonSet'])('undo takes a %s back, and back again', (kind) => {
  const { read } = start(kind);
  const after = (command) => read(`k ${command} && ${IMAGES}`).split(/\s/).at(-1);
  read(`k set image ${kind}/web main=app:2`);
  expect(after(`set image ${kind}/web main=app:3`)).toBe('app:3');
  expect(after(`rollout undo ${kind}/web`)).toBe('app:2');
  expect(after(`rollout undo ${kind}/web`)).toBe('app:3');
  expect(after(`rollout undo ${kind}/web --to-revision=1`)).toBe('app:1');
});

test.each([
  ['Deployment', 'Waiting for deployment "web" rollout to finish: 1 out of 2 new replicas have been updated...'],
  ['StatefulSet', 'Waiting for 1 pods to be ready...'],
  ['DaemonSet', 'Waiting for daemon set "web" rollout to finish: 0 of 1 updated pods are available...'],
])('the status of a stalled %s fails, and stops its line', (kind, output) => {
  const { read, run } = start(kind);
  read(`k set resources ${kind}/web --requests=cpu=9`);
  expect(run(`k rollout status ${kind}/web && k get pods`)).toMatchObject({
    output,
    error: expect.stringContaining('kubectl would keep waiting'),
    step: null,
  });
});

test('status waits for a change on its own line', () =>
  expect(start('Deployment').read('k rollout restart deploy/web && k rollout status deploy/web')).toMatch(
    /successfully rolled out$/,
  ));

test('a partitioned rollout is complete at its partition', () => {
  const { read } = start('StatefulSet', { updateStrategy: { rollingUpdate: { partition: 1 } } });
  read('k set image sts/web main=app:2');
  expect(read('k rollout status sts/web')).toBe('partitioned roll out complete: 1 new pods have been updated...');
  expect(read(IMAGES)).toBe('app:1 app:2');
});

test('a paused Deployment rolls out on resume', () => {
  const { read } = start('Deployment');
  expect(read(`k rollout pause deploy/web\nk set image deploy/web main=app:2\n${IMAGES}`)).toBe('app:1 app:1');
  expect(read(`k rollout resume deploy/web\n${IMAGES}`)).toBe('app:2 app:2');
});
