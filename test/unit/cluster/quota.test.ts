import { describe, expect, test } from 'vitest';
import { simulate } from '../../../src/library';
import { runReading } from '../../../src/scenario/checks/runReading';
import { deployment, dumped, node, play, pod, priorityClass, quota, table, threeZones, workload } from '../builders';

const containers = (...all) => ({
  containers: all.map((resources, at) => ({ name: `c${at}`, image: 'a', resources })),
});
const byClass = (operator, values) => ({
  scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator, values }] },
});
const limitRange = {
  kind: 'LimitRange',
  metadata: { name: 'defaults' },
  spec: { limits: [{ type: 'Container', default: { cpu: '500m' } }] },
};
const claim = (name, storage, storageClassName = 'fast') => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage } } },
});

test.each([
  [{ pods: '3' }, {}, {}, 3],
  [{ 'count/pods': '3' }, {}, {}, 3],
  [{ cpu: '250m' }, {}, {}, 2],
  [{ 'requests.cpu': '1' }, {}, containers({ limits: { cpu: '500m' } }), 2],
  [{ 'limits.cpu': '1' }, {}, {}, 0],
  [{ 'limits.memory': '1Gi' }, {}, containers({ limits: { memory: '300Mi' } }), 3],
  [{ 'limits.memory': '1Gi' }, {}, containers({ limits: { memory: '1Mi' } }, {}), 0],
  [{ 'requests.ephemeral-storage': '1Gi' }, {}, {}, 5],
  [{ 'requests.nvidia.com/gpu': '2' }, {}, containers({ limits: { 'nvidia.com/gpu': '1' } }), 2],
  [{ cpu: '1' }, {}, { initContainers: [{ name: 'i', image: 'i', resources: { requests: { cpu: '1' } } }] }, 1],
  [{ pods: '1' }, { scopes: ['BestEffort'] }, {}, 5],
  [{ pods: '1' }, { scopes: ['BestEffort'] }, containers({}), 1],
  [{ pods: '1' }, { scopes: ['NotBestEffort'] }, {}, 1],
  [{ pods: '1' }, { scopes: ['Terminating'] }, {}, 5],
  [{ pods: '1' }, { scopes: ['NotTerminating'] }, {}, 1],
  [{ pods: '1' }, byClass('In', ['high']), {}, 5],
  [{ pods: '1' }, byClass('In', ['high']), { priorityClassName: 'high' }, 1],
  [{ pods: '1' }, byClass('NotIn', ['high']), {}, 1],
  [{ 'count/replicasets.apps': '0' }, {}, {}, 0],
])('a quota of %j and %j lets in, of five pods with %j, %i', (hard, scopes, spec, count) => {
  const objects = [...threeZones(), priorityClass('high', 9), quota(hard, scopes), deployment('web', 5, spec)];
  const { pods, notices } = play(objects);
  expect(pods).toHaveLength(count);
  expect(notices.some((notice) => notice.includes('the quota team'))).toBe(count < 5);
});

test.each([
  ['a quota', [quota({ pods: '1' })], 'pods "db-1" is forbidden'],
  ['pods with their names', [pod('db-1'), pod('db-2')], 'pods "db-1" already exists'],
])('a parallel StatefulSet comes to rest where %s refuses two pods of a batch', (_, objects, reason) => {
  const set = workload('StatefulSet', 'db', { replicas: 3, serviceName: 'db', podManagementPolicy: 'Parallel' });
  const { cluster } = play([...threeZones(), ...objects, set]);
  const failures = cluster.events.items.filter(({ payload }) => payload.reason === 'FailedCreate');
  expect(failures.map(({ payload }) => payload.message)).toEqual([expect.stringContaining(reason)]);
});

test('a LimitRange states what the quota wants stated', () => {
  expect(play([...threeZones(), limitRange, quota({ 'limits.cpu': '1' }), deployment('web', 5)]).pods).toHaveLength(2);
});

test.each([
  ['kubectl delete quota team', 4],
  [`kubectl patch quota team -p '{"spec":{"hard":{"pods":"4"}}}'`, 3],
  [`kubectl patch quota team -p '{"spec":{"hard":{"pods":"1"}}}'`, 2],
  ['kubectl delete pod single', 3],
])('after %s, web has %i pods', (step, count) => {
  const objects = [...threeZones(), quota({ pods: '3' }), pod('single')];
  expect(play(objects, [{ apply: [deployment('web', 4)] }, step]).podsOf('web')).toHaveLength(count);
});

test.each([
  [
    { pods: '1' },
    pod('second'),
    'pods "second" is forbidden: exceeded quota: team, requested: pods=1, used: pods=1, limited: pods=1',
  ],
  [
    { 'limits.cpu': '1' },
    pod('second'),
    'pods "second" is forbidden: failed quota: team: must specify limits.cpu for: main',
  ],
  [{ 'count/deployments.apps': '0' }, deployment('web', 1), 'deployments.apps "web" is forbidden: exceeded quota'],
  [{ 'requests.storage': '5Gi' }, claim('big', '6Gi'), 'requested: requests.storage=6Gi'],
  [{ 'fast.storageclass.storage.k8s.io/persistentvolumeclaims': '0' }, claim('one', '1Gi'), 'exceeded quota'],
  [{ 'slow.storageclass.storage.k8s.io/persistentvolumeclaims': '0' }, claim('one', '1Gi'), null],
])('with %j, applying %j says: %s', (hard, object, error) => {
  const { steps } = play([node('only'), pod('first')], [{ apply: [quota(hard)] }, { apply: [object] }]);
  expect(steps[1].error).toEqual(error && expect.stringContaining(error));
});

test.each([
  [{}, '3/3 0'],
  [{ maxUnavailable: 1 }, '3/3 3'],
])('a rollout with %j inside a full quota ends at %s', (rollingUpdate, row) => {
  const objects = [...threeZones(), quota({ pods: '3' }), deployment('web', 3, {}, { strategy: { rollingUpdate } })];
  expect(table(play(objects, ['kubectl set image deploy/web main=app:2']), 'deploy', 'READY', 'UP-TO-DATE')).toEqual([
    row,
  ]);
});

test('finished pods count as objects, and no longer as pods', () => {
  const job = {
    ...workload('Job', 'batch', { completions: 3 }),
    metadata: { name: 'batch', annotations: { 'schedlab/duration': '1m' } },
  };
  const after = (hard) => table(play([node('only'), quota(hard), job], [{ wait: '1h' }]), 'jobs', 'COMPLETIONS');
  expect([after({ pods: '1' }), after({ 'count/pods': '2' })]).toEqual([['3/3'], ['2/3']]);
});

test('the API server’s own Service counts in the default namespace', () => {
  const { steps } = play(
    [node('only'), quota({ services: '1' }), deployment('web', 1)],
    ['kubectl expose deploy web --port=80'],
  );
  expect(steps[0].error).toContain('used: services=1');
});

test('which node gets a DaemonSet’s only pod is a matter of chance', () => {
  const objects = [...threeZones(), quota({ pods: '1' }), workload('DaemonSet', 'agent')];
  const hosts = Array.from({ length: 12 }, (_, seed) =>
    play(objects, [], { seed: seed + 1 })
      .nodesOf('agent')
      .join(),
  );
  expect(new Set(hosts)).toEqual(new Set(['node-a', 'node-b', 'node-c']));
});

test('a dump’s pods stay although they exceed it, and are counted', () => {
  const { replay, pods } = play([node('only'), quota({ pods: '1' }), dumped('a', 'only'), dumped('b', 'only')]);
  expect(pods).toHaveLength(2);
  expect(runReading(replay, 'kubectl get quota').output).toContain('pods: 2/1');
});

describe('an expectation', () => {
  const judge = async (objects, expected, steps = []) =>
    (await simulate({ version: 1, release: '1.34', objects: [node('only'), ...objects], steps, expect: [expected] }))
      .expectations[0];
  const capped = [deployment('api', 1), quota({ pods: '3' }), deployment('web', 4)];

  test.each([
    [{ pending: 0 }, false],
    [{ pods: 'app=web', pending: 0 }, false],
    [{ pods: 'app=web', pending: { max: 1 } }, false],
    [{ pods: 'app=web', pending: { max: 2 } }, true],
    [{ pods: 'app=web', placed: { min: 1 }, pending: 0 }, false],
    [{ pods: 'app=web', placed: 2 }, true],
    [{ pods: 'app=web', placed: 2, pending: 0 }, true],
    [{ pods: 'app=api', pending: 0 }, true],
  ])('of %j, with two pods of web refused, holds: %s', async (expected, holds) => {
    const check = await judge(capped, expected);
    expect(check).toMatchObject({ holds, doubt: null });
    expect(check.found.includes('2 pods of web are refused: the quota team has no room')).toBe(!holds);
  });

  test('is not met by the old pods of a rollout whose new ones are refused', async () => {
    const steps = ['kubectl set image deploy/web main=app:2'];
    const check = await judge([quota({ pods: '2' }), deployment('web', 2)], { placed: 2, pending: 0 }, steps);
    expect(check).toMatchObject({ holds: false, found: expect.stringContaining('1 pod of web is refused') });
  });

  test.each([[{ pending: 0 }], [{ pods: 'app=web', pending: 0 }]])(
    'of %j names any other refusal too',
    async (expected) => {
      const check = await judge([deployment('api', 1), deployment('web', 2, { priorityClassName: 'none' })], expected);
      expect(check).toMatchObject({ holds: false, found: expect.stringContaining('no PriorityClass with name none') });
    },
  );
});
