export const ZONE = 'topology.kubernetes.io/zone';

export function node(name, { labels = {}, cpu = '4', taints = [] } = {}) {
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { 'kubernetes.io/hostname': name, ...labels } },
    spec: { taints },
    status: { allocatable: { cpu, memory: '16Gi', pods: '110' } },
  };
}

export function deployment(name, replicas, { cpu = '500m', ...spec } = {}) {
  const containers = [{ name: 'main', image: 'example.com/app:1', resources: { requests: { cpu, memory: '256Mi' } } }];
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name },
    spec: {
      replicas,
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: { containers, ...spec } },
    },
  };
}

export function list(items) {
  return JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 2);
}

export function scenario(objects, fields = {}) {
  return JSON.stringify({ version: 1, release: '1.34', mode: 'what-if', objects, steps: [], ...fields }, null, 2);
}

/** Three equal nodes in two zones; n3 alone has `disk=ssd`. */
export const NODES = [
  node('n1', { labels: { [ZONE]: 'east' } }),
  node('n2', { labels: { [ZONE]: 'east' } }),
  node('n3', { labels: { [ZONE]: 'west', disk: 'ssd' } }),
];

export function shop(fields = {}) {
  return scenario([...NODES, deployment('shop', 6)], fields);
}

export function pod(namespace, name, { cpu = '500m', nodeName = undefined, owner = undefined, message = undefined }) {
  const env = [{ name: 'PASSWORD', value: 'hunter2' }];
  const conditions = message && [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }];
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      namespace,
      name,
      creationTimestamp: '2024-05-01T10:00:00Z',
      labels: { app: owner?.name ?? name },
      ownerReferences: owner && [{ apiVersion: 'apps/v1', uid: owner.name, controller: true, ...owner }],
    },
    spec: {
      nodeName,
      containers: [{ name: 'main', image: 'acme.example/app:1', env, resources: { requests: { cpu } } }],
    },
    status: { phase: nodeName ? 'Running' : 'Pending', conditions },
  };
}

export const CLOUD_NODES = ['ip-10-0-131-24', 'ip-10-0-168-224'].map((host) => `${host}.eu-west-1.compute.internal`);
export const NO_CPU = '0/2 nodes are available: 2 Insufficient cpu.';
export const NO_MEMORY = '0/2 nodes are available: 2 Insufficient memory.';

/** Three namespaces and a DaemonSet. `ledger` waits for the reason recorded; `invoice` would fit. */
export function dump() {
  const agent = deployment('agent', undefined, { cpu: '100m' });
  const owner = { kind: 'DaemonSet', name: 'agent' };
  return list([
    ...CLOUD_NODES.map((name) => node(name, { labels: { [ZONE]: 'eu-west-1a' } })),
    { ...agent, kind: 'DaemonSet', metadata: { name: 'agent', namespace: 'monitoring', uid: 'agent' } },
    ...CLOUD_NODES.map((nodeName, index) => pod('monitoring', `agent-${index}`, { nodeName, owner, cpu: '100m' })),
    pod('storefront', 'basket', { nodeName: CLOUD_NODES[0], cpu: '2' }),
    pod('storefront', 'catalogue', { nodeName: CLOUD_NODES[1], cpu: '2' }),
    pod('payments', 'ledger', { cpu: '3', message: NO_CPU }),
    pod('payments', 'invoice', { message: NO_MEMORY }),
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys' }, stringData: { password: 'hunter2' } },
  ]);
}
