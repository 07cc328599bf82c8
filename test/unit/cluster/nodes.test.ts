import { describe, expect, test } from 'vitest';
import { describeEvent } from '../../../src/cluster/events';
import { explain } from '../../../src/scenario/why/explain';
import {
  budget,
  deployment,
  dumped,
  HOSTNAME,
  node,
  onePer,
  play,
  pod,
  priorityClass,
  threeZones,
  workload,
} from '../builders';

const messages = ({ cluster }, reason) =>
  cluster.events.items
    .map((event) => describeEvent(event, cluster.release.wording))
    .filter((text) => text.reason === reason)
    .map(({ message }) => message);

describe('a NoExecute taint', () => {
  const TAINT = 'kubectl taint node node-a bad:NoExecute';
  const tolerating = (tolerationSeconds) => ({
    tolerations: [{ key: 'bad', operator: 'Exists', effect: 'NoExecute', tolerationSeconds }],
  });

  test.each([
    ['an intolerant pod at once', {}, [], 0],
    ['no pod before its time', tolerating(60), [{ wait: '59s' }], 1],
    ['a pod when its time is up', tolerating(60), [{ wait: '30s' }, { wait: '30s' }], 0],
    ['no pod that tolerates it for good', tolerating(undefined), [{ wait: '24h' }], 1],
    ['no pod once it is removed', tolerating(60), [{ wait: '30s' }, `${TAINT}-`, { wait: '5m' }], 1],
  ])('evicts %s', (_, spec, steps, left) => {
    const result = play([node('node-a'), pod('web', spec), budget('web', { minAvailable: 1 })], [TAINT, ...steps]);
    expect(result.pods).toHaveLength(left);
    expect(messages(result, 'TaintManagerEviction')).toEqual(left ? [] : ['Marking for deletion Pod default/web']);
  });

  test('that keeps evicting replacements ends with a reason', () => {
    const { notices } = play([node('node-a'), deployment('web', 1, tolerating(0))], [TAINT]);
    expect(notices.join()).toContain('a real cluster would replace them for ever');
  });
});

describe.each(['1.9', '1.34'])('a failed node on %s', (release) => {
  const fault = (type) => ({ fault: { type, nodes: ['node-a'] } });
  const after = (kind, ...steps) =>
    play([node('node-a'), workload(kind, 'web')], [{ apply: [node('node-b')] }, fault('nodeFailure'), ...steps], {
      release,
    }).nodesOf('web');

  test('keeps its pods for five minutes', () => {
    expect([after('Deployment', { wait: '299s' }), after('Deployment', { wait: '300s' })]).toEqual([
      ['node-a'],
      ['node-b'],
    ]);
  });

  test('keeps them for good if it recovers in time', () => {
    expect(after('Deployment', { wait: '4m' }, fault('nodeRecovery'), { wait: '1h' })).toEqual(['node-a']);
  });

  test("holds a StatefulSet's pod until the node is deleted", () => {
    expect([
      after('StatefulSet', { wait: '1h' }),
      after('StatefulSet', { wait: '1h' }, 'kubectl delete node node-a'),
    ]).toEqual([[], ['node-b']]);
  });
});

describe('the kubelet', () => {
  const taints = (effect) => ({ taints: [{ key: 'x', effect }] });

  test.each([
    [
      '1.34',
      {},
      { cpu: '5' },
      "Pod was rejected: Node didn't have enough resource: cpu, requested: 5000, used: 0, capacity: 4000",
    ],
    ['1.25', {}, { nodeSelector: { disk: 'ssd' } }, 'Pod Predicate NodeAffinity failed'],
    [
      '1.31',
      {},
      { nodeSelector: { disk: 'ssd' } },
      "Pod was rejected: Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector",
    ],
    ['1.29', taints('NoExecute'), {}, 'Pod was rejected: Predicate TaintToleration failed'],
    ['1.34', taints('NoSchedule'), {}, undefined],
  ])('of %s on a node with %j answers a pod with %j', (release, fields, spec, message) => {
    const { cluster } = play([node('node-a', fields), pod('web', { nodeName: 'node-a', ...spec })], [], { release });
    expect(cluster.pods.find('default/web').rejection?.message).toBe(message);
  });

  test('cannot make a Deployment spin for ever', () => {
    expect(play([node('node-a'), deployment('web', 2, { nodeName: 'node-a', cpu: '3' })]).notices.join()).toMatch(
      /for ever \(Pod was rejected/,
    );
  });
});

describe('preemption', () => {
  const objects = [node('node-a'), priorityClass('high', 100), deployment('low', 4, { cpu: '1' })];
  const urgent = { apply: [pod('urgent', { cpu: '2', priorityClassName: 'high' })] };

  test('evicts just enough, holds the room, and names the victims', () => {
    const result = play(objects, [urgent]);
    expect([result.nodesOf('urgent'), result.nodesOf('low')]).toEqual([
      ['node-a'],
      ['Pending', 'Pending', 'node-a', 'node-a'],
    ]);
    const { preemption, headline } = explain(result.cluster, 'default/urgent');
    expect([preemption.victims.length, messages(result, 'Preempted').length, headline]).toEqual([
      2,
      2,
      'It made room on node-a.',
    ]);
  });

  test('does not exist on 1.9, which says that it ignores the class', () => {
    const { nodesOf, notices } = play(objects, [urgent], { release: '1.9' });
    expect([nodesOf('urgent'), notices]).toEqual([
      ['Pending'],
      ['Kubernetes 1.9 ignores priorityClassName: all pods rank alike.'],
    ]);
  });
});

describe('a Pending pod', () => {
  const objects = [node('node-a'), node('node-b'), pod('large', { cpu: '8' })];
  const message = (steps, release = '1.34') => play(objects, steps, { release }).pods[0].message;

  test.each([
    [{ apply: [node('node-c', { cpu: '8' })] }, 'node-c'],
    [{ resize: { nodes: ['node-b'], allocatable: { cpu: '8' } } }, 'node-b'],
  ])('starts after %j', (step, expected) => {
    expect(play(objects, [step]).nodesOf('large')).toEqual([expected]);
  });

  test('keeps its message after a change that cannot help, until it has been parked for five minutes', () => {
    const cordon = 'kubectl cordon node-a';
    expect(message([cordon])).toBe(message([]));
    expect(play(objects, [cordon]).pods[0].summary).toContain('The cluster has changed since');
    expect(message([cordon, { wait: '5m' }])).toContain('1 node(s) were unschedulable');
    expect(message([cordon], '1.20')).toContain('1 node(s) were unschedulable');
  });

  test.each([
    [{ schedulerName: 'other' }, 'asks for the scheduler other'],
    [{ schedulingGates: [{ name: 'example.com/quota' }] }, 'scheduling gate example.com/quota'],
  ])('with %j is never tried, and says why', (spec, why) => {
    const [{ node: placed, summary }] = play([node('node-a'), pod('web', spec)]).pods;
    expect([placed, summary]).toEqual([null, expect.stringContaining(why)]);
  });

  test('is placed once its gate is removed', () => {
    const open = `kubectl patch pod web --type=json -p '[{"op":"remove","path":"/spec/schedulingGates"}]'`;
    expect(play([node('node-a'), pod('web', { schedulingGates: [{ name: 'wait' }] })], [open]).nodesOf('web')).toEqual([
      'node-a',
    ]);
  });
});

describe('faults', () => {
  test('two schedulers break a required rule for some seeds, and one never does', () => {
    const guards = { apply: [deployment('guard', 3, onePer(HOSTNAME, 'guard'))] };
    const doubled = (steps) =>
      Array.from(
        { length: 20 },
        (_, seed) => new Set(play(threeZones(), steps, { seed }).nodesOf('guard')).size < 3,
      ).filter(Boolean).length;
    expect(doubled([guards])).toBe(0);
    expect(doubled([{ fault: { type: 'secondScheduler' } }, guards])).toSatisfy((count) => count > 0 && count < 20);
  });

  test('a node that the scheduler has lost is neither used nor listed, until a restart', () => {
    const steps = [
      { fault: { type: 'nodeUnseen', nodes: ['node-c'] } },
      { apply: [pod('web', { nodeSelector: { [HOSTNAME]: 'node-c' } })] },
    ];
    expect(play(threeZones(), steps, { release: '1.3' }).pods[0].message).toBe(
      'pod (web) failed to fit in any node\nfit failure on node (node-a): MatchNodeSelector\nfit failure on node (node-b): MatchNodeSelector\n',
    );
    expect(
      play(threeZones(), [...steps, { fault: { type: 'schedulerRestart' } }], { release: '1.3' }).nodesOf('web'),
    ).toEqual(['node-c']);
  });

  test("a zone outage moves that zone's pods after five minutes", () => {
    const { nodesOf } = play(
      [...threeZones(), deployment('web', 3)],
      [{ fault: { type: 'zoneOutage', zone: 'a' } }, { wait: '5m' }],
    );
    expect(nodesOf('web')).toEqual(Array(3).fill(expect.stringMatching(/node-[bc]/)));
  });
});

test.each([
  ['starts', {}, ['Running']],
  ['ends', { deletionTimestamp: '2026-03-01T10:05:00Z' }, []],
])('a dumped pod that is on its way %s, also on a node that had been at rest', (_, metadata, phases) => {
  const starting = dumped('web', 'node-a');
  const apply = [{ ...starting, metadata: { ...starting.metadata, ...metadata }, status: { phase: 'Pending' } }];
  const { cluster } = play(threeZones(), [{ apply }, { wait: '1m' }]);
  expect(cluster.pods.all().map(({ phase }) => phase)).toEqual(phases);
});
