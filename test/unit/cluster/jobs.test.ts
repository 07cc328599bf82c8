import { expect, test } from 'vitest';
import { deployment, dumped, HOSTNAME, node, play, podSpec, table, threeZones } from '../builders';

const job = (fields, duration = undefined) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'batch', annotations: duration && { 'schedlab/duration': duration } },
  spec: { template: { metadata: { labels: { app: 'batch' } }, spec: podSpec({ restartPolicy: 'Never' }) }, ...fields },
});
const policy = (action, rule = { onPodConditions: [{ type: 'DisruptionTarget' }] }) => ({
  podFailurePolicy: { rules: [{ action, ...rule }] },
});
const indexed = (fields) => ({ completionMode: 'Indexed', completions: 3, parallelism: 3, ...fields });

const DELETE = 'kubectl delete pod -l app=batch';
const DRAIN = 'kubectl drain node-a; kubectl uncordon node-a';
const TAINT = 'kubectl taint node node-a x:NoExecute; kubectl taint node node-a x-';
const deleteIndex = (index) => `kubectl delete pod -l batch.kubernetes.io/job-completion-index=${index}`;

test.each([
  [{ backoffLimit: 1 }, [DRAIN], 'Running', 1],
  [{ backoffLimit: 1 }, [DRAIN, DELETE], 'Failed', 0],
  [{ backoffLimit: 0, ...policy('Ignore') }, [DRAIN, TAINT], 'Running', 1],
  [{ backoffLimit: 0, ...policy('Ignore') }, [DELETE], 'Failed', 0],
  [policy('FailJob'), [DRAIN], 'Failed', 0],
  [policy('FailJob'), [DELETE], 'Running', 1],
  [{ backoffLimit: 0, ...policy('Count') }, [DRAIN], 'Failed', 0],
  [policy('FailJob', { onExitCodes: { operator: 'In', values: [137] } }), [DELETE], 'Failed', 0],
  [policy('FailJob', { onExitCodes: { operator: 'In', values: [42] } }), [DELETE], 'Running', 1],
  [{ backoffLimit: 0 }, [`kubectl patch job batch -p '{"spec":{"suspend":true}}'`], 'Suspended', 0],
  [indexed({ backoffLimitPerIndex: 1 }), [deleteIndex(0), deleteIndex(1)], 'Running', 3],
  [indexed({ backoffLimitPerIndex: 1 }), [deleteIndex(0), deleteIndex(0)], 'Running', 2],
  [indexed({ backoffLimitPerIndex: 0, maxFailedIndexes: 1 }), [deleteIndex(0)], 'Running', 2],
  [indexed({ backoffLimitPerIndex: 0, maxFailedIndexes: 1 }), [deleteIndex(0), deleteIndex(2)], 'Failed', 0],
  [indexed({ backoffLimitPerIndex: 9, ...policy('FailIndex') }), [DRAIN], 'Failed', 0],
])('a Job with %j, after %j, is %s with %i pods', (fields, steps, status, pods) => {
  const result = play([node('node-a'), job(fields)], steps);
  expect([table(result, 'jobs', 'STATUS'), result.pods.length]).toEqual([[status], pods]);
});

test.each([
  [indexed({ parallelism: 1 }), [], ['Complete 3/3']],
  [indexed({ parallelism: 1, successPolicy: { rules: [{ succeededIndexes: '0' }] } }), [], ['Complete 1/3']],
  [indexed({ backoffLimitPerIndex: 0 }), [deleteIndex(1)], ['Failed 2/3']],
  [{ ttlSecondsAfterFinished: 60 }, [], []],
  [{ completions: 2100 }, [], ['Complete 2100/2100']],
])('a Job with %j, after %j and a day, is %j', (fields, steps, rows) => {
  const result = play([node('node-a'), job(fields, '10s')], [...steps, { wait: '24h' }]);
  expect(table(result, 'jobs', 'STATUS', 'COMPLETIONS')).toEqual(rows);
});

test.each([
  [undefined, 1],
  ['Failed', 0],
])('with the replacement policy %s, a pod that cannot terminate leaves %i', (podReplacementPolicy, count) => {
  const steps = [{ apply: [node('spare')] }, { fault: { type: 'nodeFailure', nodes: ['node-a'] } }, { wait: '10m' }];
  expect(play([node('node-a'), job({ podReplacementPolicy })], steps).pods).toHaveLength(count);
});

test('a wait that would take too long fails, and says where it stopped', () => {
  const { steps, notices } = play(
    [...threeZones(), deployment('web', 1), job({ completions: 60_000 }, '1s')],
    [{ wait: '24h' }],
  );
  expect(steps[0].error).toMatch(/The wait of \w+ stopped after 13h/);
  expect(notices).toContainEqual(expect.stringContaining('stopped after 13h'));
});

test('an Indexed Job’s pods are named by their index, and a dump’s failures count on', () => {
  const failedOnce = dumped('batch-0-abcde', 'node-a', {
    owner: { kind: 'Job', name: 'batch' },
    labels: { app: 'batch', 'batch.kubernetes.io/job-completion-index': '0' },
  });
  failedOnce.metadata['annotations'] = { 'batch.kubernetes.io/job-index-failure-count': '1' };
  const { pods } = play(
    [node('node-a'), job(indexed({ backoffLimitPerIndex: 1 })), failedOnce],
    [deleteIndex(0), deleteIndex(1)],
  );
  expect(pods.map(({ name }) => name.slice(0, -5)).sort()).toEqual(['batch-1-', 'batch-2-']);
});

const UID = 'batch.kubernetes.io/controller-uid';
const named = (name, fields = {}) => ({ ...job(fields), metadata: { name } });
const uidsOf = ({ podsOf }) => podsOf('batch').map(({ labels }) => labels[UID]);

test.each([
  ['a manifest', {}, ['app', UID, 'batch.kubernetes.io/job-name', 'controller-uid', 'job-name']],
  ['manualSelector', { manualSelector: true, selector: { matchLabels: { app: 'batch' } } }, ['app']],
])('the pods of a Job with %s get their labels', (_, fields, keys) => {
  expect(Object.keys(play([node('a'), job(fields)]).podsOf('batch')[0].labels).sort()).toEqual(keys);
});

test('a Job from a dump keeps its UID', () => {
  const template = { metadata: { labels: { app: 'batch', [UID]: 'real' } }, spec: podSpec() };
  expect(uidsOf(play([node('a'), job({ selector: { matchLabels: { [UID]: 'real' } }, template })]))).toEqual(['real']);
});

test('a Job that is made again has another UID, and leaves the pods of the last alone', () => {
  const played = play([node('a'), job({})], ['kubectl delete job batch --cascade=orphan', { apply: job({}) }]);
  expect(new Set(uidsOf(played)).size).toBe(2);
});

test.each([
  [UID, 2],
  ['controller-uid', 1],
])('once its pod has lost %s there are %i pods', (key, count) => {
  expect(play([node('a'), job({})], [`kubectl label pod --all ${key}-`]).podsOf('batch')).toHaveLength(count);
});

test.each([UID, 'controller-uid'])('matchLabelKeys by %s keep apart only the pods of one Job', (key) => {
  const term = { topologyKey: HOSTNAME, labelSelector: { matchLabels: { app: 'batch' } }, matchLabelKeys: [key] };
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
  const fields = { parallelism: 2, template: { metadata: { labels: { app: 'batch' } }, spec: podSpec({ affinity }) } };
  const { nodesOf } = play([node('a'), node('b'), named('one', fields), named('two', fields)]);
  expect(nodesOf('batch')).toEqual(['a', 'a', 'b', 'b']);
});
