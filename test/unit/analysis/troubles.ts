import fc from 'fast-check';
import { DISTRIBUTIONS } from '../../../src/scheduler/releases';
import { budget, HOSTNAME, node, onePer, pod, podSpec, priorityClass, scenario, workload, ZONE } from '../builders';

const pick = fc.constantFrom;
const mostly = (usual, ...rare) => pick(usual, usual, usual, ...rare);
const NODES = ['node-0', 'node-1', 'node-2', 'node-3', 'node-4'];
const APPS = ['red', 'green', 'blue'];
const [anyNode, anyApp, anyKey] = [pick(...NODES), pick(...APPS), pick(HOSTNAME, ZONE)];

export const claim = (name, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec },
});

export const zonalVolume = (name, zone) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name },
  spec: {
    accessModes: ['ReadWriteOnce'],
    capacity: { storage: '1Gi' },
    storageClassName: '',
    nodeAffinity: {
      required: { nodeSelectorTerms: [{ matchExpressions: [{ key: ZONE, operator: 'In', values: [zone] }] }] },
    },
  },
});

export const mounting = (claimName) => ({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] });
export const onHostPort = {
  containers: [{ ...podSpec().containers[0], ports: [{ containerPort: 80, hostPort: 80 }] }],
};
export const requesting = (requests) => ({
  containers: [{ name: 'main', image: 'app:1', resources: { requests, limits: requests } }],
});
export const spreadBy = (topologyKey, app, more = {}) => ({
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey, whenUnsatisfiable: 'DoNotSchedule', labelSelector: { matchLabels: { app } }, ...more },
  ],
});
export const near = (key, app) => ({ affinity: { podAffinity: onePer(key, app).affinity.podAntiAffinity } });
export const needing = (term) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [term] } } },
});

const rule = (app) =>
  fc.oneof(
    pick({ disk: 'ssd' }, { disk: 'sdd' }, { [ZONE]: 'z' }, { [HOSTNAME]: 'node-1' }).map((nodeSelector) => ({
      nodeSelector,
    })),
    pick(
      needing({ matchExpressions: [{ key: ZONE, operator: 'NotIn', values: ['a', 'b'] }] }),
      needing({ matchExpressions: [{ key: 'cores', operator: 'Gt', values: ['8'] }] }),
      needing({ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['node-4'] }] }),
    ),
    anyKey.map((key) => onePer(key, app)),
    fc.tuple(anyKey, anyApp, pick(onePer, near)).map(([key, other, make]) => make(key, other)),
    fc
      .tuple(pick(HOSTNAME, ZONE, 'rack'), mostly({}, { minDomains: 4 }))
      .map(([key, more]) => spreadBy(key, app, more)),
    pick(onHostPort, requesting({ 'nvidia.com/gpu': '1' }), requesting({ memory: '10Gi' }), requesting({ cpu: '64' })),
    pick('zonal', 'unbound', 'absent').map(mounting),
    pick(
      { priorityClassName: 'high' },
      { tolerations: [{ key: 'special', operator: 'Exists' }] },
      { schedulerName: 'other' },
      { schedulingGates: [{ name: 'quota' }] },
    ),
  );

const anyWorkload = (app) =>
  fc
    .record({
      kind: mostly(
        'Deployment',
        'StatefulSet',
        'StatefulSet',
        'DaemonSet',
        'Job',
        'ReplicaSet',
        'DeploymentConfig',
        'Pod',
      ),
      size: fc.integer({ min: 1, max: 6 }),
      cpu: pick('100m', '500m', '1500m'),
      rules: fc.array(rule(app), { maxLength: 2 }),
    })
    .map(({ kind, size, cpu, rules }) => {
      const spec = Object.assign({ cpu }, ...rules);
      if (kind === 'Pod') return pod(app, spec);
      const fields = { DaemonSet: {}, Job: { parallelism: size } }[kind] ?? { replicas: size };
      return { ...workload(kind, app, fields, spec), metadata: { name: app, labels: { app } } };
    });

const nodeFields = fc.record({
  zone: pick('a', 'a', 'b', 'b', 'c', undefined),
  cpu: pick('2', '4'),
  pods: mostly('110', '4'),
  labels: pick({}, { disk: 'ssd' }),
  taints: mostly(undefined, [{ key: 'special', effect: 'NoSchedule' }]),
});

const step = fc.oneof(
  anyApp.map((app) => `kubectl rollout restart deploy,sts,ds,dc -l app=${app}`),
  anyApp.map((app) => `kubectl set resources deploy,sts -l app=${app} --requests=cpu=3`),
  anyApp.map((app) => `kubectl delete pod -l app=${app}`),
  fc
    .tuple(pick('cordon', 'delete node', 'drain --ignore-daemonsets'), anyNode)
    .map((words) => `kubectl ${words.join(' ')}`),
  anyNode.map((name) => `kubectl taint node ${name} broken:NoExecute`),
  fc.tuple(pick('nodeFailure', 'nodeUnseen'), anyNode).map(([type, name]) => ({ fault: { type, nodes: [name] } })),
  pick({ wait: '6m' }, { profile: 'HighNodeUtilization' }),
);

/** Small clusters in which pods are Pending for any reason, often several at once. */
export const troubles = fc
  .record({
    release: fc.oneof(fc.constant('1.34'), pick(...DISTRIBUTIONS.map(({ id }) => id))),
    seed: fc.nat(1000),
    mode: mostly('live', 'what-if'),
    nodes: fc.array(nodeFields, { minLength: 2, maxLength: NODES.length }),
    workloads: fc.tuple(...APPS.map(anyWorkload)),
    count: fc.integer({ min: 1, max: APPS.length }),
    steps: fc.array(step, { maxLength: 3 }),
  })
  .map(({ nodes, workloads, count, steps, ...head }) =>
    scenario(
      [
        ...nodes.map((fields, index) => node(NODES[index], fields)),
        priorityClass('high', 100),
        budget('red', { maxUnavailable: 1 }),
        zonalVolume('disk', 'c'),
        claim('zonal', { volumeName: 'disk', storageClassName: '' }),
        claim('unbound', { storageClassName: 'fast' }),
        ...workloads.slice(0, count),
      ],
      steps,
      head,
    ),
  );
