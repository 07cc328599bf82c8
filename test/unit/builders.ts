import { runReading } from '../../src/scenario/checks/runReading';
import { outcomeOf } from '../../src/scenario/outcome';
import { readInputs } from '../../src/scenario/read';
import { Replay } from '../../src/scenario/replay';

export const ZONE = 'topology.kubernetes.io/zone';
export const HOSTNAME = 'kubernetes.io/hostname';

export function node(name, { zone = undefined, cpu = '4', labels = {}, taints = undefined, ...allocatable } = {}) {
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { [HOSTNAME]: name, ...(zone && { [ZONE]: zone }), ...labels } },
    spec: { taints },
    status: { allocatable: { cpu, memory: '16Gi', pods: '110', ...allocatable } },
  };
}

export const threeZones = () => ['a', 'b', 'c'].map((zone) => node(`node-${zone}`, { zone }));

export function podSpec({ cpu = '100m', ...rest } = {}) {
  return { containers: [{ name: 'main', image: 'app:1', resources: { requests: { cpu } } }], ...rest };
}

export function pod(name, spec = {}, metadata = {}) {
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name, labels: { app: name }, ...metadata }, spec: podSpec(spec) };
}

/** A pod as `kubectl get` shows it; Pending without a node. */
export function dumped(
  name,
  nodeName,
  { owner = undefined, labels = { app: name }, spec = {}, message = undefined } = {},
) {
  const ownerReferences = owner && [{ apiVersion: 'apps/v1', ...owner, controller: true }];
  return {
    ...pod(
      name,
      { ...spec, nodeName: nodeName ?? undefined },
      { labels, ownerReferences, creationTimestamp: '2026-03-01T10:00:00Z' },
    ),
    status: nodeName
      ? { phase: 'Running' }
      : { phase: 'Pending', conditions: [{ type: 'PodScheduled', status: 'False', message }] },
  };
}

const API_VERSIONS = { Job: 'batch/v1', ReplicationController: 'v1', DeploymentConfig: 'apps.openshift.io/v1' };

export function workload(kind, name, fields = {}, spec = {}) {
  const labels = { app: name };
  const byLabels = ['ReplicationController', 'DeploymentConfig'].includes(kind);
  return {
    apiVersion: API_VERSIONS[kind] ?? 'apps/v1',
    kind,
    metadata: { name },
    spec: {
      selector: byLabels ? labels : { matchLabels: labels },
      template: { metadata: { labels }, spec: podSpec(spec) },
      ...fields,
    },
  };
}

export const deployment = (name, replicas, spec = {}, fields = {}) =>
  workload('Deployment', name, { replicas, ...fields }, spec);

export const onePer = (topologyKey, app) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey, labelSelector: { matchLabels: { app } } }],
    },
  },
});

export const priorityClass = (name, value) => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  value,
});

export const budget = (app, spec) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: app },
  spec: { selector: { matchLabels: { app } }, ...spec },
});

/** Goes through the reader, as a user's file does. */
export function scenario(objects, steps = [], head = {}) {
  const content = JSON.stringify({ version: 1, release: '1.34', ...head, objects, steps });
  return readInputs([{ name: 'scenario.json', content }]).scenario;
}

export function play(objects, steps = [], head = {}) {
  const replay = new Replay(scenario(objects, steps, head));
  const outcome = outcomeOf(replay);
  const podsOf = (app) => outcome.pods.filter(({ labels }) => labels.app === app);
  const nodesOf = (app) =>
    podsOf(app)
      .map(({ node }) => node ?? 'Pending')
      .sort();
  return { ...outcome, replay, cluster: replay.cluster, podsOf, nodesOf };
}

/** What `look` sees after each event, from the given step on. */
export function duringStep({ cluster }, step, look) {
  const offsets = cluster.events.items.filter((event) => event.step >= step).map(({ offset }) => offset);
  return offsets.map((offset) => cluster.journal.visit(offset, () => look(cluster)));
}

export const quota = (hard, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'ResourceQuota',
  metadata: { name: 'team' },
  spec: { hard, ...spec },
});

/** The rows that `kubectl get` prints, each as the given columns joined by spaces. A column's name has no space. */
export function table({ replay }, command, ...columns) {
  const [head, ...rows] = runReading(replay, `kubectl get ${command}`).output.trimEnd().split('\n');
  const starts = columns.map((column) => head.search(new RegExp(`(?<=^|  )${column}(?=$|  )`)));
  return rows.map((row) => starts.map((at) => /^\S*/.exec(row.slice(at))[0] || '-').join(' '));
}
