import { expect, test } from 'vitest';
import { audit } from '../../../src/scenario/why/audit';
import { deployment, node, onePer, play, pod, scenario, threeZones, workload, ZONE } from '../builders';

const DEFAULT = 'storageclass.kubernetes.io/is-default-class';
const storageClass = (provisioner = 'disk.example.com', annotation = DEFAULT) => ({
  kind: 'StorageClass',
  metadata: { name: 'standard', annotations: { [annotation]: 'true' } },
  provisioner,
  volumeBindingMode: 'WaitForFirstConsumer',
});
const claimSpec = (mode = 'ReadWriteOnce') => ({ accessModes: [mode], resources: { requests: { storage: '1Gi' } } });
const database = (fields = {}) =>
  workload('StatefulSet', 'db', {
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec() }],
    ...fields,
  });
const claimsLeft = ({ cluster }) => cluster.objects.list('PersistentVolumeClaim').length;

test.each([
  ['ReadWriteMany', 0, 0],
  ['ReadWriteOnce', 2, 1],
])('a %s claim leaves %i of three zones’ pods Pending, with %i notices', (mode, pending, notices) => {
  const volumes = [{ name: 'files', persistentVolumeClaim: { claimName: 'files' } }];
  const outcome = play([
    ...threeZones(),
    storageClass('files.example.com'),
    { kind: 'PersistentVolumeClaim', metadata: { name: 'files' }, spec: claimSpec(mode) },
    deployment('web', 3, { volumes, ...onePer(ZONE, 'web') }),
  ]);
  expect(outcome.pending).toBe(pending);
  expect(outcome.notices).toHaveLength(notices);
});

test('the beta annotation makes a default class too', () => {
  const fallback = storageClass(undefined, 'storageclass.beta.kubernetes.io/is-default-class');
  expect(play([...threeZones(), fallback, database()]).pending).toBe(0);
});

test('an ephemeral volume does not tie a StatefulSet’s pod to its zone', () => {
  const volumes = [{ name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: claimSpec() } } }];
  const objects = [...threeZones(), storageClass(), workload('StatefulSet', 'db', {}, { volumes })];
  const [home] = play(objects).nodesOf('db');
  expect(play(objects, [`kubectl drain ${home}`]).nodesOf('db')).toEqual([expect.stringMatching(/^node-/)]);
});

test.each([
  [{}, 'kubectl scale sts db --replicas=1', 3],
  [{ whenScaled: 'Delete' }, 'kubectl scale sts db --replicas=1', 1],
  [{ whenScaled: 'Delete' }, 'kubectl delete sts db', 3],
  [{ whenDeleted: 'Delete' }, 'kubectl delete sts db', 0],
  [{ whenDeleted: 'Delete' }, 'kubectl delete sts db --cascade=orphan', 3],
])('with the retention policy %j, "%s" leaves %i claims', (persistentVolumeClaimRetentionPolicy, step, left) => {
  const objects = [...threeZones(), storageClass(), database({ replicas: 3, persistentVolumeClaimRetentionPolicy })];
  expect(claimsLeft(play(objects, [step]))).toBe(left);
});

test.each([
  ['Delete', 0],
  ['Retain', 1],
])('with whenDeleted: %s, a set whose pod was refused leaves %i claims', (whenDeleted, left) => {
  const quota = { kind: 'ResourceQuota', metadata: { name: 'none' }, spec: { hard: { pods: '0' } } };
  const objects = [
    ...threeZones(),
    storageClass(),
    quota,
    database({ persistentVolumeClaimRetentionPolicy: { whenDeleted } }),
  ];
  expect(claimsLeft(play(objects))).toBe(1);
  expect(claimsLeft(play(objects, ['kubectl delete sts db']))).toBe(left);
});

test('a claim is Lost while its volume is given to another', () => {
  const volume = {
    kind: 'PersistentVolume',
    metadata: { name: 'disk' },
    spec: { capacity: { storage: '9Gi' }, accessModes: ['ReadWriteOnce'], hostPath: { path: '/mnt' } },
  };
  const objects = [
    ...threeZones(),
    volume,
    { kind: 'PersistentVolumeClaim', metadata: { name: 'data' }, spec: claimSpec() },
  ];
  const giveTo = (name) => `kubectl patch pv disk -p '{"spec":{"claimRef":{"name":"${name}","uid":null}}}'`;
  const phaseAfter = (...names) =>
    play(objects, names.map(giveTo)).cluster.objects.list('PersistentVolumeClaim')[0].status.phase;
  expect([phaseAfter(), phaseAfter('other'), phaseAfter('other', 'data')]).toEqual(['Bound', 'Lost', 'Bound']);
});

const without = (point, version = 'v1') => [
  {
    apiVersion: `kubescheduler.config.k8s.io/${version}`,
    kind: 'KubeSchedulerConfiguration',
    profiles: [{ plugins: { [point]: { disabled: [{ name: 'VolumeBinding' }] } } }],
  },
];
const policyOf = (name) => [{ kind: 'Policy', predicates: [{ name }] }];
const waitingClaim = {
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'data' },
  spec: { ...claimSpec(), storageClassName: 'standard' },
};
const mounted = { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] };

test.each([
  ['runs', '1.34', [], true],
  ['is disabled only where it scores', '1.34', without('score'), true],
  ['is disabled', '1.34', without('multiPoint'), false],
  ['does not filter', '1.34', without('filter'), false],
  ['does not reserve', '1.34', without('reserve'), false],
  ['does not run at preBind', '1.34', without('preBind'), false],
  ['runs', '1.18', [], true],
  ['does not filter', '1.18', without('filter', 'v1alpha2'), false],
  ['runs', 'ocp-3.11', [], true],
  ['is in the Policy', '1.22', policyOf('CheckVolumeBinding'), true],
  ['comes with the predicates that the Policy leaves out', '1.22', [{ kind: 'Policy', priorities: [] }], true],
  ['is not in the Policy', '1.22', policyOf('PodFitsResources'), false],
])('where VolumeBinding %s in %s, a claim that waits for its pod is bound or not', (_, release, file, bound) => {
  const nodes = ['a', 'b'].map((zone) => node(zone, { zone, labels: { 'node-role.kubernetes.io/compute': 'true' } }));
  const { cluster, pending } = play([...nodes, ...file, storageClass(), waitingClaim, pod('db', mounted)], [], {
    release,
  });
  expect(pending).toBe(0);
  expect(cluster.objects.list('PersistentVolume')).toHaveLength(Number(bound));
  expect(!!cluster.objects.get('PersistentVolumeClaim', 'default', 'data').spec.volumeName).toBe(bound);
});

test('the audit reserves by the profile of the pod that it binds', () => {
  const second = { schedulerName: 'lax', plugins: without('multiPoint')[0].profiles[0].plugins };
  const file = { ...without('multiPoint')[0], profiles: [{ schedulerName: 'default-scheduler' }, second] };
  const feasibleAfter = (schedulerName) => {
    const pods = [pod('first', { ...mounted, nodeName: 'node-b', schedulerName }), pod('second', mounted)];
    const { objects } = scenario([...threeZones(), file, storageClass(), waitingClaim, ...pods]);
    return [...audit(objects, '1.34').decisions][1].feasible;
  };
  expect(feasibleAfter('default-scheduler')).toEqual(['node-b']);
  expect(feasibleAfter('lax')).toHaveLength(3);
});
