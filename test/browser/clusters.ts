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
