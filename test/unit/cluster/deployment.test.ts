import { describe, expect, test } from 'vitest';
import { isActive, isAvailable } from '../../../src/cluster/state/podRecord';
import { deployment, duringStep, HOSTNAME, node, onePer, play, pod, threeZones, workload } from '../builders';

const SET_IMAGE = 'kubectl set image deploy/web main=app:2';
const images = ({ cluster }) =>
  cluster.pods
    .all()
    .map(({ template }) => template.spec.containers[0].image)
    .sort();
const sizes = ({ cluster }) => cluster.objects.all('ReplicaSet').map(({ object }) => object.spec.replicas);

describe('a rolling update', () => {
  test.each([
    { replicas: 10, limits: {}, most: 13, fewest: 8 },
    { replicas: 4, limits: { maxSurge: 0, maxUnavailable: 1 }, most: 4, fewest: 3 },
    { replicas: 4, limits: { maxSurge: 1, maxUnavailable: 0 }, most: 5, fewest: 4 },
    { replicas: 3, limits: { maxSurge: '0%', maxUnavailable: '10%' }, most: 3, fewest: 2 },
    { replicas: 6, limits: { maxSurge: '100%', maxUnavailable: '50%' }, most: 12, fewest: 3 },
  ])(
    'of $replicas with $limits has at most $most pods, and at least $fewest available',
    ({ replicas, limits, most, fewest }) => {
      const result = play(
        [...threeZones(), deployment('web', replicas, {}, { strategy: { rollingUpdate: limits } })],
        [SET_IMAGE],
      );
      const wanted = duringStep(result, 1, ({ objects }) =>
        objects.list('ReplicaSet').reduce((sum, { spec }) => sum + spec.replicas, 0),
      );
      const available = duringStep(result, 1, ({ pods }) => pods.all().filter(isAvailable).length);
      expect([Math.max(...wanted), Math.min(...available)]).toEqual([most, fewest]);
      expect(images(result)).toEqual(Array(replicas).fill('app:2'));
    },
  );

  test('stalls, and says so, when the surge pod fits nowhere', () => {
    const result = play([...threeZones(), deployment('web', 3, onePer(HOSTNAME, 'web'))], [SET_IMAGE]);
    expect(result.nodesOf('web')).toEqual(['Pending', 'node-a', 'node-b', 'node-c']);
    expect(result.notices).toEqual([
      'Deployment web: The rollout is stalled: 0 of 3 new pods run, and 3 old ones remain.',
    ]);
  });

  test('shares a change of size among the sets of a stalled rollout', () => {
    const web = deployment('web', 10, {}, { strategy: { rollingUpdate: { maxSurge: 3, maxUnavailable: 2 } } });
    const stall = 'kubectl set resources deploy/web --requests=cpu=50';
    expect(sizes(play([...threeZones(), web], [stall]))).toEqual([8, 5]);
    expect(sizes(play([...threeZones(), web], [stall, 'kubectl scale deploy/web --replicas=15']))).toEqual([11, 7]);
  });

  test('is undone into the earlier ReplicaSet', () => {
    const result = play([...threeZones(), deployment('web', 3)], [SET_IMAGE, 'kubectl rollout undo deploy/web']);
    expect(sizes(result)).toEqual([3, 0]);
    expect(images(result)).toEqual(['app:1', 'app:1', 'app:1']);
  });

  test('waits while the Deployment is paused', () => {
    const objects = [...threeZones(), deployment('web', 2)];
    const steps = ['kubectl rollout pause deploy/web', SET_IMAGE];
    expect(images(play(objects, steps))).toEqual(['app:1', 'app:1']);
    expect(images(play(objects, [...steps, 'kubectl rollout resume deploy/web']))).toEqual(['app:2', 'app:2']);
  });

  test('waits out minReadySeconds for each wave', () => {
    const seconds = (minReadySeconds) => {
      const { cluster } = play([...threeZones(), deployment('web', 2, {}, { minReadySeconds })], [SET_IMAGE]);
      return cluster.now - cluster.events.items.find(({ step }) => step === 1).at;
    };
    expect(seconds(30) - seconds(0)).toBe(60);
  });

  test('keeps only revisionHistoryLimit old sets', () => {
    const restarts = Array(4).fill('kubectl rollout restart deploy/web');
    expect(sizes(play([...threeZones(), deployment('web', 1, {}, { revisionHistoryLimit: 2 })], restarts))).toEqual([
      0, 0, 1,
    ]);
  });
});

test('Recreate starts no new pod while an old one is still terminating', () => {
  const result = play([...threeZones(), deployment('web', 3, {}, { strategy: { type: 'Recreate' } })], [SET_IMAGE]);
  expect(Math.max(...duringStep(result, 1, ({ pods }) => new Set(pods.all().map(({ owner }) => owner)).size))).toBe(1);
  expect(images(result)).toEqual(['app:2', 'app:2', 'app:2']);
});

test.each(['1.3', 'ocp-3.11', '1.34'])(
  'a DeploymentConfig rolls out through ReplicationControllers on %s',
  (release) => {
    const nodes = [node('node-a', { labels: { 'node-role.kubernetes.io/compute': 'true' } })];
    const result = play(
      [...nodes, workload('DeploymentConfig', 'web', { replicas: 2 })],
      ['oc set image dc/web main=app:2'],
      { release },
    );
    expect(result.podsOf('web').map(({ labels, node }) => [labels.deployment, node])).toEqual(
      Array(2).fill(['web-2', 'node-a']),
    );
  },
);

describe('a ReplicaSet', () => {
  const crowded = [node('node-a'), deployment('web', 3)];
  const grown = [
    { apply: [node('node-b')] },
    'kubectl scale deploy/web --replicas=4',
    'kubectl scale deploy/web --replicas=3',
  ];

  test.each([
    ['1.34', ['node-a', 'node-a', 'node-b']],
    ['1.9', ['node-a', 'node-a', 'node-a']],
  ])('on %s scales down to %j', (release, expected) => {
    expect(play(crowded, grown, { release }).nodesOf('web')).toEqual(expected);
  });

  test('gives up Pending pods first', () => {
    expect(
      play([node('node-a'), deployment('web', 5, { cpu: '1' })], ['kubectl scale deploy/web --replicas=4']).pending,
    ).toBe(0);
  });

  test.each([
    ['1.34', false],
    ['1.20', true],
  ])('on %s, keeps a pod with a low deletion cost: %s', (release, kept) => {
    const objects = [node('node-a'), deployment('web', 1)];
    const [{ name }] = play(objects, [], { release }).pods;
    const steps = [
      'kubectl scale deploy/web --replicas=2',
      `kubectl annotate pod ${name} controller.kubernetes.io/pod-deletion-cost=-5`,
      'kubectl scale deploy/web --replicas=1',
    ];
    expect(play(objects, steps, { release }).pods[0].name === name).toBe(kept);
  });

  test('adopts a matching pod, and lets go of one that is relabelled', () => {
    const objects = [
      node('node-a'),
      pod('stray', {}, { labels: { app: 'web' } }),
      workload('ReplicaSet', 'web', { replicas: 2 }),
    ];
    expect(play(objects).pods).toHaveLength(2);
    const released = play(objects, ['kubectl label pod stray app=debug --overwrite']);
    expect([released.podsOf('web').length, released.podsOf('debug').length]).toEqual([2, 1]);
  });

  test('takes its pods along when it is deleted, unless they are orphaned', () => {
    const left = (flag) =>
      play(crowded, [`kubectl delete deploy web ${flag}`])
        .cluster.pods.all()
        .filter(isActive).length;
    expect([left(''), left('--cascade=orphan')]).toEqual([0, 3]);
  });
});
