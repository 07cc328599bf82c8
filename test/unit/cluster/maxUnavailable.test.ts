import { expect, test } from 'vitest';
import { duringStep, node, play, workload } from '../builders';

const set = (rollingUpdate, podManagementPolicy = 'OrderedReady', spec = {}) =>
  workload(
    'StatefulSet',
    'db',
    { replicas: 5, serviceName: 'db', podManagementPolicy, updateStrategy: { rollingUpdate } },
    spec,
  );
const UPDATE = 'kubectl set image sts/db main=app:2';
const patch = (value) =>
  `kubectl patch sts db -p '${JSON.stringify({ spec: { updateStrategy: { rollingUpdate: { maxUnavailable: value } } } })}'`;
const tags = ({ cluster }) =>
  [0, 1, 2, 3, 4]
    .map((index) => cluster.pods.named('default', `db-${index}`).template.spec.containers[0].image.at(-1))
    .join('');

test.each([
  ['1.37', { maxUnavailable: 3 }, 'OrderedReady', 3, '22222'],
  ['1.37', { maxUnavailable: 3 }, 'Parallel', 3, '22222'],
  ['1.37', { maxUnavailable: '50%' }, 'Parallel', 2, '22222'],
  ['1.37', { maxUnavailable: '10%' }, 'Parallel', 1, '22222'],
  ['1.37', { maxUnavailable: 3, partition: 3 }, 'Parallel', 2, '11122'],
  ['1.37', {}, 'Parallel', 1, '22222'],
  ['1.36', { maxUnavailable: 3 }, 'Parallel', 1, '22222'],
  ['1.35', { maxUnavailable: 3 }, 'OrderedReady', 1, '22222'],
])('on %s a StatefulSet with %j, %s, has up to %i pods down', (release, limits, policy, most, end) => {
  const played = play([node('a'), set(limits, policy)], [UPDATE], { release });
  const down = duringStep(played, 1, ({ pods }) => 5 - pods.replicaCountsOf('StatefulSet/default/db').available);
  expect([Math.max(...down), tags(played)]).toEqual([most, end]);
  expect(played.notices.join().includes('MaxUnavailableStatefulSet')).toBe(release !== '1.37');
});

test.each([
  ['1.37', {}, '11222'],
  ['1.37', { partition: 3 }, '11122'],
  ['1.36', {}, '11112'],
])('on %s, with %j, outdated pods that are down count, and may go', (release, limits, end) => {
  const stuck = set(limits, 'Parallel', { cpu: '2' });
  expect(tags(play([node('a'), stuck], [UPDATE], { release }))).toBe(end);
});

test.each([
  ['1.37', 0, 'cannot be 0'],
  ['1.37', '0%', 'cannot be 0'],
  ['1.37', '150%', '100%'],
  ['1.37', 'pruned', null],
  ['1.36', 0, null],
])('on %s a patch to %j is refused with %j', (release, value, error) => {
  const { steps } = play([node('a'), set({})], [patch(value)], { release });
  expect(steps[0].error ?? null).toEqual(error && expect.stringContaining(error));
});
