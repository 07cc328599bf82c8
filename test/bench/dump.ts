import { nodes, REPLICAS, workloads } from './clusters';

const CREATED = '2026-01-01T00:00:00Z';
const PODS_PER_NODE = 20;
/** Indented as kubectl prints it, one pod with its share of nodes and owners takes about this much. */
const BYTES_PER_POD = 6800;

function runningPod(set, index, nodeName) {
  const { metadata, spec } = set.spec.template;
  const name = `${set.metadata.name}-${index}`;
  const token = `kube-api-access-${index}`;
  const container = {
    ...spec.containers[0],
    env: Array.from({ length: 12 }, (_, at) => ({ name: `SETTING_${at}`, value: `a value of ordinary length ${at}` })),
    ports: [{ containerPort: 8080, protocol: 'TCP' }],
    readinessProbe: { httpGet: { path: '/ready', port: 8080 }, periodSeconds: 10 },
    volumeMounts: [{ name: token, mountPath: '/var/run/secrets/kubernetes.io/serviceaccount', readOnly: true }],
  };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      ...metadata,
      name,
      namespace: 'default',
      uid: `uid-of-${name}`,
      creationTimestamp: CREATED,
      ownerReferences: [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: set.metadata.name, controller: true }],
    },
    spec: {
      nodeName,
      containers: [container],
      tolerations: ['not-ready', 'unreachable'].map((state) => ({
        key: `node.kubernetes.io/${state}`,
        operator: 'Exists',
        effect: 'NoExecute',
        tolerationSeconds: 300,
      })),
      volumes: [{ name: token, projected: { sources: [{ serviceAccountToken: { path: 'token' } }] } }],
    },
    status: {
      phase: 'Running',
      startTime: CREATED,
      conditions: ['Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map((type) => ({
        type,
        status: 'True',
        lastTransitionTime: CREATED,
      })),
      containerStatuses: [
        { name: container.name, ready: true, restartCount: 0, state: { running: { startedAt: CREATED } } },
      ],
    },
  };
}

/** What `kubectl get nodes,rs,pods -A -o json` prints for a cluster of about that size. */
export function dumpOf(megabytes) {
  const count = REPLICAS * Math.round((megabytes * 1e6) / BYTES_PER_POD / REPLICAS);
  const hosts = nodes(count / PODS_PER_NODE);
  const sets = workloads(count);
  const pods = Array.from({ length: count }, (_, index) =>
    runningPod(sets[Math.floor(index / REPLICAS)], index, hosts[index % hosts.length].metadata.name),
  );
  return {
    pods: count,
    text: JSON.stringify({ apiVersion: 'v1', items: [...hosts, ...sets, ...pods], kind: 'List' }, null, 4),
  };
}
