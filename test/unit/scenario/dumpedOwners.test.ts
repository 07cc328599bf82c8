import { describe, expect, test } from 'vitest';
import {
  deployment,
  dumped,
  HOSTNAME,
  node,
  play,
  podSpec,
  priorityClass,
  table,
  threeZones,
  workload,
  ZONE,
} from '../builders';

const image = (tag) => ({ containers: [{ ...podSpec().containers[0], image: `app:${tag}` }] });
const images = ({ cluster }) =>
  cluster.pods
    .all()
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map(({ template }) => template.spec.containers[0].image.at(-1))
    .join('');
const webPod = (nodeName, spec = {}, labels = {}, hash = 'abc') =>
  dumped(`web-${hash}-${nodeName}`, nodeName, {
    owner: { kind: 'ReplicaSet', name: `web-${hash}` },
    labels: { app: 'web', 'pod-template-hash': hash, ...labels },
    spec,
  });
const specsOfNew = ({ cluster }) =>
  cluster.pods.all().flatMap(({ imported, template }) => (imported ? [] : template.spec));
const patching = (spec) => `kubectl patch deploy web -p '${JSON.stringify({ spec: { template: { spec } } })}'`;
const SCALE = 'kubectl scale deploy web --replicas=2';

describe('an owner rebuilt from its pods', () => {
  const high = { priorityClassName: 'high', priority: 1000, preemptionPolicy: 'PreemptLowerPriority' };

  test.each([
    [{ priority: 0 }, [{ apply: [priorityClass('top', 5)] }, patching({ priorityClassName: 'top' })], 5],
    [{ priority: 0 }, [{ apply: [{ ...priorityClass('usual', 5), globalDefault: true }] }, SCALE], 5],
    [high, [SCALE], 1000],
    [high, [patching({ priorityClassName: null })], 0],
    [high, ['kubectl delete priorityclass high', { apply: [priorityClass('high', 7)] }, SCALE], 7],
    [{ priority: 77 }, [SCALE], 77],
  ])('of %j, after %j, makes a pod of priority %i', (spec, steps, priority) => {
    const result = play([...threeZones(), webPod('node-a', spec)], steps);
    expect(specsOfNew(result).map((one) => one.priority ?? 0)).toEqual([priority]);
  });

  const folded = (topologyKey) => ({
    topologyKey,
    matchLabelKeys: ['pod-template-hash'],
    labelSelector: {
      matchLabels: { app: 'web' },
      matchExpressions: [{ key: 'pod-template-hash', operator: 'In', values: ['abc'] }],
    },
  });

  test.each([
    [{ affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [folded(HOSTNAME)] } } }],
    [{ topologySpreadConstraints: [{ ...folded(ZONE), maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }] }],
  ])('of %j keeps the pods of its next revision apart', (spec) => {
    const steps = ['kubectl cordon node-b node-c', 'kubectl rollout restart deploy web', SCALE];
    const objects = [...threeZones(), webPod('node-a', spec)];
    const { nodesOf } = play(objects, steps);
    expect(nodesOf('web')).toEqual(['Pending', 'node-a']);
  });

  test.each([
    ['1.35', undefined],
    ['1.34', 'a'],
  ])('on %s gives a new pod the zone label %s of its first', (release, zone) => {
    const { pods } = play([...threeZones(), webPod('node-a', {}, { [ZONE]: 'a' })], [SCALE], { release });
    expect(pods.map(({ labels }) => labels[ZONE])).toEqual(['a', zone]);
  });

  test('keeps the scheduler’s name', () => {
    const result = play(
      [...threeZones(), webPod('node-a', { schedulerName: 'mine' })],
      ['kubectl rollout restart deploy web'],
    );
    expect(specsOfNew(result)).toMatchObject([{ schedulerName: 'mine' }]);
  });

  test('follows its project’s node selector when that changes', () => {
    const project = {
      kind: 'Namespace',
      metadata: { name: 'default', annotations: { 'openshift.io/node-selector': `${ZONE}=a` } },
    };
    const steps = [`kubectl annotate ns default openshift.io/node-selector=${ZONE}=b --overwrite`, SCALE];
    const objects = [...threeZones(), project, webPod('node-a', { nodeSelector: { [ZONE]: 'a' } })];
    expect(play(objects, steps, { release: 'ocp-4.21' }).nodesOf('web')).toEqual(['node-a', 'node-b']);
  });
});

test.each([
  [{ replicas: 1 }, '0'],
  [{ replicas: 1, updatedReplicas: 1 }, '1'],
])('a paused Deployment with the status %j, dumped without its ReplicaSets, has %s up to date', (status, count) => {
  const objects = [...threeZones(), { ...deployment('web', 1, image(2), { paused: true }), status }, webPod('node-a')];
  expect(table(play(objects), 'deploy', 'UP-TO-DATE')).toEqual([count]);
});

describe('a StatefulSet dumped in mid-rollout', () => {
  const member = (index, tag, nodeName = 'node-a', spec = {}) =>
    dumped(`db-${index}`, nodeName, {
      owner: { kind: 'StatefulSet', name: 'db' },
      labels: { app: 'db', 'controller-revision-hash': `db-r${tag}` },
      spec: { ...image(tag), ...spec },
    });
  const members = [member(0, 1), member(1, 1), member(2, 2)];
  const set = (updateStrategy, status = { currentRevision: 'db-r1', updateRevision: 'db-r2' }) => ({
    ...workload('StatefulSet', 'db', { replicas: 3, updateStrategy }, image(2)),
    status,
  });
  const partitioned = set({ rollingUpdate: { partition: 2 } });
  const OPEN = `kubectl patch sts db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}'`;
  const GO_ON = { wait: '1s' };

  test.each([
    [[set({})], [GO_ON], '222', 2],
    [[set({}, {})], [GO_ON], '222', 2],
    [[partitioned], [GO_ON], '112', 0],
    [[partitioned], ['kubectl delete pod db-0'], '112', 1],
    [[partitioned], [OPEN], '222', 2],
    [[partitioned], ['kubectl set image sts/db main=app:1', OPEN], '111', 1],
    [[set({ type: 'OnDelete' })], ['kubectl delete pod db-0'], '212', 1],
    [[], ['kubectl delete pod db-0'], '112', 1],
    [[], [OPEN], '222', 2],
  ])('as %j, after %j, runs %s with %i new pods', (owners, steps, tags, made) => {
    const result = play([...threeZones(), ...owners, ...members], steps);
    expect([images(result), specsOfNew(result).length]).toEqual([tags, made]);
  });

  test('is not complete, and says so', () => {
    const { notices, steps } = play(
      [...threeZones(), set({}), member(0, 1), member(1, 1), member(2, 2, null, { nodeSelector: { a: 'b' } })],
      ['kubectl rollout status sts db'],
    );
    expect(notices).toContainEqual(expect.stringContaining('Pods of db are of an older revision'));
    expect(steps[0].error).toContain('0 of 3 new pods run, and 2 old ones remain');
  });

  test('goes on without its owner once its Pending pod fits', () => {
    const pods = [member(0, 1), member(1, 1), member(2, 2, null, { nodeSelector: { a: 'b' } })];
    expect(images(play([...threeZones(), ...pods], ['kubectl label node node-b a=b']))).toBe('222');
  });

  test('tells revisions apart that differ in nothing that is read', () => {
    const pods = [member(0, 1, 'node-a', image(2)), member(1, 1, 'node-a', image(2)), member(2, 2)];
    expect(specsOfNew(play([...threeZones(), set({}), ...pods], [GO_ON]))).toHaveLength(2);
  });
});

describe('a DaemonSet from a dump', () => {
  const member = (zone, tag, generation = tag) =>
    dumped(`agent-${zone}`, `node-${zone}`, {
      owner: { kind: 'DaemonSet', name: 'agent' },
      labels: { app: 'agent', 'controller-revision-hash': `r${tag}`, 'pod-template-generation': String(generation) },
      spec: image(tag),
    });
  const set = (tag, updatedNumberScheduled) => ({
    ...workload('DaemonSet', 'agent', { updateStrategy: { type: 'OnDelete' } }, image(tag)),
    status: { currentNumberScheduled: 3, updatedNumberScheduled },
  });
  const ROLL = `kubectl patch ds agent -p '{"spec":{"updateStrategy":{"type":"RollingUpdate"}}}'`;

  test.each([
    ['none', [set(2, undefined)], [1, 1, 1], '0', '222'],
    ['one', [set(2, 1)], [2, 1, 1], '1', '222'],
    ['all', [set(2, 3)], [2, 2, 2], '3', '222'],
    ['two, after an undo,', [set(1, 2)], [2, 1, 1], '2', '111'],
    ['one, without the owner,', [], [2, 1, 1], '1', '222'],
  ])('with %s updated counts them so, and rolls the rest', (_, owners, tags, count, end) => {
    const objects = [...threeZones(), ...owners, ...tags.map((tag, at) => member('abc'[at], tag))];
    expect(table(play(objects), 'ds', 'UP-TO-DATE')).toEqual([count]);
    const rolled = play(objects, [ROLL]);
    expect([images(rolled), specsOfNew(rolled).length]).toEqual([end, 3 - Number(count)]);
  });

  test.each([[[set(2, 3)]], [[]]])('rolls out its next template, whatever generation its pods have: %j', (owners) => {
    const objects = [...threeZones(), ...owners, ...['a', 'b', 'c'].map((zone) => member(zone, 2))];
    const steps = [ROLL, 'kubectl set image ds/agent main=app:3', { apply: [node('node-d')] }];
    expect(images(play(objects, steps))).toBe('3333');
  });
});
