import { expect, test } from 'vitest';
import { budget, deployment, node, play, threeZones, workload } from '../builders';

const IGNORE_DISRUPTIONS = { rules: [{ action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget' }] }] };
const DELETE = 'kubectl delete pods --all';

test.each([
  [{ backoffLimit: 0 }, [DELETE], 0],
  [{ backoffLimit: 1 }, [DELETE], 1],
  [{ backoffLimit: 1 }, [DELETE, DELETE], 0],
  [{ backoffLimit: 0, podFailurePolicy: IGNORE_DISRUPTIONS }, ['kubectl drain n1', 'kubectl uncordon n1'], 1],
  [{ backoffLimit: 0 }, [{ mode: 'what-if' }, 'kubectl label node n1 a=b', { mode: 'live' }], 1],
  [{ backoffLimit: 0, parallelism: 3 }, [`kubectl patch job once -p '{"spec":{"parallelism":1}}'`], 1],
  [
    { suspend: true, activeDeadlineSeconds: 60 },
    [{ wait: '5m' }, `kubectl patch job once -p '{"spec":{"suspend":false}}'`],
    1,
  ],
  [{ activeDeadlineSeconds: 60 }, [{ wait: '5m' }], 0],
])('a Job with %j, after %j, has %i pods', (fields, steps, count) => {
  expect(play([node('n1'), workload('Job', 'once', fields)], steps).pods).toHaveLength(count);
});

test.each([
  ['200m', 1],
  ['201m', 0],
])('at a ratio of 2, a limit of %s on a request of 100m gives %i pods', (cpu, count) => {
  const limits = [{ type: 'Container', default: { cpu }, maxLimitRequestRatio: { cpu: 2 } }];
  const range = { kind: 'LimitRange', metadata: { name: 'ratio' }, spec: { limits } };
  expect(play([node('n1'), range, deployment('web', 1)]).pods).toHaveLength(count);
});

test.each([
  ['policy/v1', true],
  ['policy/v1beta1', false],
])('a budget of %s with an empty selector blocks a drain: %s', (apiVersion, blocks) => {
  const all = { ...budget('web', { selector: {}, minAvailable: 3 }), apiVersion };
  expect(play([...threeZones(), all, deployment('web', 3)], ['kubectl drain node-a']).steps[0].error !== null).toBe(
    blocks,
  );
});

test('a namespace’s node selector is said not to apply', () => {
  const annotations = { 'scheduler.alpha.kubernetes.io/node-selector': 'team=a' };
  const { cluster } = play([
    node('n1'),
    { kind: 'Namespace', metadata: { name: 'default', annotations } },
    deployment('web', 1),
  ]);
  expect(cluster.pods.all()[0].caveats).toEqual([expect.stringContaining('PodNodeSelector')]);
});
