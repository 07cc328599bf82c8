import { among, HOST, ZONE, ZONES, type Draft, type Scene } from '../draft';
import type { Fields, Metadata } from '../manifest';

const DRIVER = 'disk.example.com';

const mounting = (...sources: Fields[]): Fields => ({
  volumes: sources.map((source, i) => ({ name: `volume-${i}`, ...source })),
});
const pinnedTo = (key: string, value: string): Fields => ({
  nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [among(key, value)] }] } },
});
const csi = (volumeHandle: string, driver = DRIVER): Fields => ({ csi: { driver, volumeHandle } });
const ebs = (volumeID: string, readOnly = false): Fields => ({ awsElasticBlockStore: { volumeID, readOnly } });
const gce = (pdName: string, readOnly = false): Fields => ({ gcePersistentDisk: { pdName, readOnly } });
const azure = (diskName: string): Fields => ({
  azureDisk: {
    kind: 'Managed',
    diskName,
    diskURI: `/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/disks/${diskName}`,
  },
});

/** Adds a claim, and returns the volume source that mounts it. */
function claim(d: Draft, spec: Fields, metadata: Partial<Metadata> = {}, phase = 'Pending'): Fields {
  const name = metadata.name ?? `claim-${d.objects.length}`;
  const whole = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec };
  d.add('v1', 'PersistentVolumeClaim', { name, ...metadata }, { spec: whole, status: { phase } });
  return { persistentVolumeClaim: { claimName: name } };
}

function volume(d: Draft, metadata: Metadata, spec: Fields, phase = 'Available'): void {
  const whole = { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, ...spec };
  d.add('v1', 'PersistentVolume', metadata, { spec: whole, status: { phase } });
}

function boundClaim(d: Draft, name: string, spec: Fields = csi(name), metadata: Partial<Metadata> = {}): Fields {
  const { accessModes = ['ReadWriteOnce'] } = spec;
  volume(d, { name }, { ...spec, claimRef: { namespace: 'default', name } }, 'Bound');
  const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
  return claim(d, { volumeName: name, accessModes }, { name, annotations, ...metadata }, 'Bound');
}

export function exclusiveClaim(d: Draft, name: string): Fields {
  return mounting(boundClaim(d, name, { ...csi(name), accessModes: ['ReadWriteOncePod'] }));
}

function waitingClass(d: Draft, name: string, provisioner: string, rest: Fields = {}): Fields {
  d.add('storage.k8s.io/v1', 'StorageClass', name, { provisioner, volumeBindingMode: 'WaitForFirstConsumer', ...rest });
  return { storageClassName: name };
}

function csiNode(d: Draft, metadata: Metadata, driver: string, count?: number): void {
  const allocatable = count === undefined ? undefined : { count };
  d.add('storage.k8s.io/v1', 'CSINode', metadata, {
    spec: { drivers: [{ name: driver, nodeID: metadata.name, allocatable }] },
  });
}

/** 1.25.3 crashes on an inline cloud disk if a node has no CSINode. */
function driverlessCsiNodes(d: Draft, names: string[]): void {
  if (d.minor === 25) for (const name of names) d.add('storage.k8s.io/v1', 'CSINode', name, { spec: { drivers: [] } });
}

export const volumeScenes: Scene[] = [
  {
    family: 'read-write-once-pod',
    name: 'shared',
    since: 27,
    write(d) {
      d.nodes(4, (i) => (i === 3 ? { spec: { unschedulable: true } } : {}));
      const [held, leaving, free] = ['held', 'leaving', 'free'].map((name) => exclusiveClaim(d, name));
      const ordinary = mounting(boundClaim(d, 'ordinary'));
      d.running('old', held);
      d.running('old', ordinary);
      d.running('old', leaving, { deletionTimestamp: '2024-01-01T12:00:00Z' });
      for (const spec of [held, leaving, free, free, ordinary]) d.submit('new', spec);
    },
  },
  {
    family: 'first-consumer',
    name: 'static',
    since: 18,
    write(d) {
      d.nodes(5);
      const local = waitingClass(d, 'local', 'kubernetes.io/no-provisioner');
      const disk = (
        name: string,
        node: number,
        storage: string,
        rest: Fields = {},
        labels?: Metadata['labels'],
      ): void =>
        volume(
          d,
          { name, labels },
          {
            ...local,
            local: { path: `/mnt/${name}` },
            capacity: { storage },
            ...pinnedTo(HOST, `node-${node}`),
            ...rest,
          },
        );
      d.times(6, (i) => disk(`disk-${i}`, i % 4, `${2 + 3 * i}Gi`));
      disk('fast', 4, '1500Mi', {}, { speed: 'fast' });
      disk('block', 3, '40Gi', { volumeMode: 'Block' });
      disk('many', 2, '1200Mi', { accessModes: ['ReadWriteMany'] });
      disk('promised', 1, '3Gi', { claimRef: { namespace: 'default', name: 'heir' } });
      const sized = (storage: string): Fields => claim(d, { ...local, resources: { requests: { storage } } });
      const wishes = [
        [sized('30Gi')],
        [claim(d, { ...local, selector: { matchLabels: { speed: 'fast' } } })],
        [claim(d, { ...local, volumeMode: 'Block' })],
        [claim(d, { ...local, accessModes: ['ReadWriteMany'] })],
        [claim(d, local, { name: 'heir' })],
        [sized('1Gi'), sized('10Gi')],
        ...['7Gi', '4Gi', '1Gi', '1Gi', '1Gi'].map((size) => [sized(size)]),
      ];
      for (const sources of wishes) d.submit('new', mounting(...sources));
    },
  },
  {
    family: 'first-consumer',
    name: 'provisioned',
    since: 18,
    write(d) {
      d.nodes(6);
      const within = (...values: string[]): Fields => ({
        allowedTopologies: [{ matchLabelExpressions: [{ key: ZONE, values }] }],
      });
      const anywhere = waitingClass(d, 'anywhere', DRIVER);
      const two = waitingClass(d, 'two-zones', DRIVER, within(...ZONES.slice(0, 2)));
      const nowhere = waitingClass(d, 'nowhere', DRIVER, within('zone-z'));
      d.add('storage.k8s.io/v1', 'StorageClass', 'immediate', { provisioner: DRIVER });
      const selected = (node: string): Partial<Metadata> => ({
        annotations: { 'volume.kubernetes.io/selected-node': node },
      });
      const inZoneC = boundClaim(d, 'in-zone-c', { ...csi('in-zone-c'), ...pinnedTo(ZONE, 'zone-c') });
      const wishes = [
        [claim(d, anywhere)],
        [claim(d, two)],
        [claim(d, nowhere)],
        [claim(d, anywhere, selected('node-4'))],
        [claim(d, two, selected('node-2'))],
        [claim(d, anywhere, selected('absent'))],
        [claim(d, two), inZoneC],
        [claim(d, anywhere), inZoneC],
        [claim(d, anywhere), claim(d, { storageClassName: 'immediate' })],
        [claim(d, { storageClassName: 'absent' })],
        [claim(d, { ...anywhere, volumeName: 'absent' })],
      ];
      for (const sources of wishes) d.submit('new', mounting(...sources));
    },
  },
  {
    family: 'attach-limits',
    name: 'csi',
    since: 18,
    write(d) {
      d.nodes(5);
      [1, 2, 3, undefined].forEach((count, i) => csiNode(d, { name: `node-${i}` }, DRIVER, count));
      const disks = Array.from({ length: 7 }, (_, i) => boundClaim(d, `disk-${i}`));
      const foreign = boundClaim(d, 'foreign', csi('foreign', 'other.example.com'));
      const unbound = claim(d, waitingClass(d, 'later', DRIVER));
      d.running('old', { ...mounting(disks[0], disks[1]), nodeName: 'node-0' });
      d.running('old', { ...mounting(disks[2], foreign), nodeName: 'node-1' });
      const limited = {
        requiredDuringSchedulingIgnoredDuringExecution: {
          nodeSelectorTerms: [{ matchExpressions: [among(HOST, 'node-0', 'node-1', 'node-2')] }],
        },
      };
      for (const sources of [[disks[0]], [foreign], [{ csi: { driver: DRIVER } }], disks.slice(3)])
        d.submit('new', mounting(...sources));
      d.times(7, () =>
        d.submit('new', {
          ...mounting(...new Set([d.pick(...disks), d.pick(...disks)])),
          affinity: { nodeAffinity: limited },
        }),
      );
      d.submit('new', mounting(unbound));
    },
  },
  {
    family: 'attach-limits',
    name: 'in-tree',
    write(d) {
      d.nodes(
        5,
        (i) =>
          [
            {},
            {
              labels: {
                'beta.kubernetes.io/instance-type': 'm5.large',
                'node.kubernetes.io/instance-type': 'm5.large',
              },
            },
            { allocatable: { 'attachable-volumes-aws-ebs': '2', 'attachable-volumes-gce-pd': '1' } },
          ][i] ?? {},
      );
      if (d.minor >= 18) {
        const annotations = { 'storage.alpha.kubernetes.io/migrated-plugins': 'kubernetes.io/aws-ebs' };
        csiNode(d, { name: 'node-3', annotations }, 'ebs.csi.aws.com', 1);
      }
      driverlessCsiNodes(d, d.nodeNames.toSpliced(3, 1));
      let serial = 0;
      const many = (source: (id: string) => Fields, count: number): Fields =>
        mounting(...Array.from({ length: count }, () => source(`vol-${serial++}`)));
      d.submit('claimed', mounting(...['vol-a', 'vol-b', 'vol-c'].map((name) => boundClaim(d, name, ebs(name)))));
      for (const count of [40, 26, 2, 14]) d.submit('ebs', many(ebs, count));
      for (const count of [17, 16, 1]) d.submit('gce', many(gce, count));
      for (const count of [17, 16, 1]) d.submit('azure', many(azure, count));
    },
  },
  {
    family: 'disk-conflicts',
    name: 'inline',
    write(d) {
      d.nodes(3);
      driverlessCsiNodes(d, d.nodeNames);
      const sources = [
        (readOnly: boolean) => ebs('vol-1', readOnly),
        (readOnly: boolean) => gce('disk', readOnly),
        (readOnly: boolean) => ({
          iscsi: { targetPortal: '192.0.2.1:3260', iqn: 'iqn.2001-04.com.example:disk', lun: d.pick(0, 1), readOnly },
        }),
        (readOnly: boolean) => ({
          rbd: { monitors: d.pick(['a', 'b'], ['b'], ['c']), image: 'disk', ...d.pick({}, { pool: 'rbd' }), readOnly },
        }),
      ];
      for (const source of sources) {
        for (const readOnly of [true, true, false, true, false]) d.submit('new', mounting(source(readOnly)));
      }
    },
  },
  {
    family: 'deleted-claim',
    name: 'protected',
    write(d) {
      d.nodes(3);
      const share = { nfs: { server: 'files.example.com', path: '/' } };
      const going = { deletionTimestamp: '2024-01-01T12:00:00Z', finalizers: ['kubernetes.io/pvc-protection'] };
      const [deleted, sound, unbound] = [
        boundClaim(d, 'deleted', share, going),
        boundClaim(d, 'sound', share),
        claim(d, {}),
      ];
      const missing = { persistentVolumeClaim: { claimName: 'missing' } };
      const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
      const orphan = claim(d, { volumeName: 'gone' }, { name: 'orphan', annotations }, 'Bound');
      const lost = claim(d, { volumeName: 'gone-too' }, { name: 'lost', annotations }, 'Lost');
      for (const sources of [
        [deleted],
        [sound],
        [unbound, deleted],
        [deleted, missing],
        [missing, deleted],
        [orphan],
        [lost],
      ]) {
        d.submit('new', mounting(...sources));
      }
    },
  },
];
