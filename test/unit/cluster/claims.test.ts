import { expect, test } from 'vitest';
import { deployment, onePer, play, threeZones, workload, ZONE } from '../builders';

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
