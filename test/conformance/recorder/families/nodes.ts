import { among, asking, container, ZONE, type Scene } from '../draft';
import type { Fields } from '../manifest';

const ADDRESSES = [undefined, '0.0.0.0', '192.0.2.1', '192.0.2.2', '192.0.2.1', '::'];

export const nodeScenes: Scene[] = [
  {
    family: 'host-ips',
    name: 'addresses',
    write(d) {
      d.nodes(4);
      const listening = (): Fields => {
        const port = {
          hostPort: d.pick(80, 80, 443),
          hostIP: d.pick(...ADDRESSES),
          protocol: d.pick('TCP', 'TCP', 'UDP'),
        };
        return asking({ cpu: '100m' }, { ports: [{ containerPort: 8080, ...port }] });
      };
      d.times(4, () => d.running('old', listening()));
      d.times(20, () => d.submit('new', listening()));
    },
  },
  {
    family: 'host-ips',
    name: 'host-network-and-sidecars',
    write(d) {
      d.nodes(5);
      const ports = [{ containerPort: 53, hostPort: 53 }];
      const specs = [
        { initContainers: [container('init', { ports })] },
        { initContainers: [container('sidecar', { ports, restartPolicy: 'Always' })] },
        { hostNetwork: true, ...asking({}, { ports: [{ containerPort: 53 }] }) },
        asking({}, { ports: [{ containerPort: 53 }] }),
        asking({}, { ports }),
      ];
      specs.slice(0, 3).forEach((spec, i) => d.running('old', { ...spec, nodeName: `node-${i}` }));
      for (const spec of [...specs, ...specs]) d.submit('new', spec);
    },
  },
  {
    family: 'match-fields',
    name: 'names',
    since: 18,
    write(d) {
      d.nodes(5, (i) => (i === 4 ? { spec: { taints: [{ key: 'reserved', effect: 'NoSchedule' }] } } : {}));
      const is = (name: string): Fields => among('metadata.name', name);
      const fields = (...matchFields: Fields[]): Fields => ({ matchFields });
      const inZone = { matchExpressions: [among(ZONE, 'zone-a')] };
      const conflict = fields(is('node-0'), is('node-1'));
      const alternatives: Fields[][] = [
        [fields(is('node-1'))],
        [fields(is('node-4'))],
        [fields(is('node-0')), fields(is('node-2'))],
        [fields({ ...is('node-0'), operator: 'NotIn' })],
        [fields(is('node-1'), { ...is('node-1'), operator: 'NotIn' })],
        [conflict],
        [conflict, fields(is('node-2'))],
        [conflict, inZone],
        [fields(is('absent'))],
        [fields(is('absent')), fields(is('node-3'))],
        [{ ...fields(is('node-1')), ...inZone }],
        [fields(is('node-1')), inZone],
        [{}],
        [{}, fields(is('node-1'))],
      ];
      for (const nodeSelectorTerms of alternatives) {
        const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
        d.submit('small', { affinity });
        d.submit('huge', { affinity, ...asking({ cpu: '50' }) });
      }
      for (const preference of [fields(is('node-2')), {}]) {
        const terms = [
          { weight: 60, preference },
          { weight: 25, preference: inZone },
        ];
        d.submit('fond', { affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: terms } } });
      }
    },
  },
  {
    family: 'prefer-avoid',
    name: 'owners',
    write(d) {
      const owners = ['ReplicaSet', 'ReplicationController', 'StatefulSet'].map((kind, i) => ({
        apiVersion: kind === 'ReplicationController' ? 'v1' : 'apps/v1',
        kind,
        name: `owner-${i}`,
        uid: `00000000-0000-4000-8000-00000000000${i}`,
        controller: true,
      }));
      const avoiding = (podController: Fields): Record<string, string> => ({
        'scheduler.alpha.kubernetes.io/preferAvoidPods': JSON.stringify({
          preferAvoidPods: [{ podSignature: { podController }, reason: 'noisy' }],
        }),
      });
      d.nodes(4, (i) => ({ annotations: owners[i] && avoiding(owners[i]) }));
      const namesake = { ...owners[0], uid: '00000000-0000-4000-8000-000000000009' };
      for (const owner of [...owners, namesake, { ...owners[0], controller: false }]) {
        d.submit('new', {}, { ownerReferences: [owner] });
      }
    },
  },
  {
    family: 'gates',
    name: 'quota',
    write(d) {
      d.nodes(3);
      for (const schedulingGates of [[{ name: 'example.com/quota' }], []]) d.submit('new', { schedulingGates });
    },
  },
  {
    family: 'conditions',
    name: 'unhealthy',
    until: 11,
    write(d) {
      const ready = { type: 'Ready', status: 'True' };
      const troubles = ['MemoryPressure', 'DiskPressure', 'OutOfDisk', 'NetworkUnavailable', 'PIDPressure'];
      const conditions = [
        [ready],
        [],
        ...['False', 'Unknown'].map((status) => [{ ...ready, status }]),
        ...troubles.flatMap((type) => ['True', 'Unknown'].map((status) => [ready, { type, status }])),
        [{ ...ready, status: 'False' }, ...troubles.map((type) => ({ type, status: 'True' }))],
      ];
      d.nodes(conditions.length, (i) => ({ conditions: conditions[i] }));
      const initOnly = {
        ...asking({}),
        initContainers: [container('init', { resources: { requests: { cpu: '1' } } })],
      };
      for (const spec of [{}, asking({}), asking({ cpu: '0' }), initOnly, { tolerations: [{ operator: 'Exists' }] }]) {
        d.submit('new', spec);
        d.submit('lost', { ...spec, nodeSelector: { fits: 'nowhere' } });
      }
    },
  },
];
