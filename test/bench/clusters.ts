import { HOSTNAME, ZONE } from '../unit/builders';

export const WORKLOADS = ['default-spread', 'zone-spread', 'anti-affinity'];
export const REPLICAS = 100;

export function nodes(count) {
  return Array.from({ length: count }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: `node-${index}`, labels: { [HOSTNAME]: `node-${index}`, [ZONE]: `zone-${index % 5}` } },
    status: { allocatable: { cpu: `${8 * (1 + (index % 3))}`, memory: `${32 * (1 + (index % 4))}Gi`, pods: '110' } },
  }));
}

function rulesOf(workload, labelSelector) {
  if (workload === 'zone-spread')
    return {
      topologySpreadConstraints: [{ maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'DoNotSchedule', labelSelector }],
    };
  const required = [{ labelSelector, topologyKey: HOSTNAME }];
  return workload === 'anti-affinity'
    ? { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } } }
    : {};
}

export function workloads(pods, { workload = 'default-spread', kind = 'ReplicaSet', replicas = REPLICAS } = {}) {
  return Array.from({ length: pods / replicas }, (_, index) => {
    const labels = { app: `app-${index}` };
    const selector = { matchLabels: labels };
    const requests = { cpu: `${50 + 10 * (index % 17)}m`, memory: `${64 * (1 + (index % 7))}Mi` };
    const containers = [{ name: 'main', image: 'example.com/app:1', resources: { requests } }];
    const template = { metadata: { labels }, spec: { containers, ...rulesOf(workload, selector) } };
    return { apiVersion: 'apps/v1', kind, metadata: { name: labels.app }, spec: { replicas, selector, template } };
  });
}

export const scenarioOf = (objects, head = {}) => ({ version: 1, release: '1.34', objects, steps: [], ...head });
