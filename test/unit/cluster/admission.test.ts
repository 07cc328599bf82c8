import { describe, expect, test } from 'vitest';
import { deployment, HOSTNAME, node, play, pod, priorityClass, ZONE } from '../builders';

const admitted = (objects, release = '1.34') =>
  play([node('node-a'), ...objects], [], { release }).cluster.pods.all()[0];
const limitRange = (limits) => ({
  apiVersion: 'v1',
  kind: 'LimitRange',
  metadata: { name: 'limits' },
  spec: { limits: [{ type: 'Container', ...limits }] },
});
const asking = (resources) => pod('web', { containers: [{ name: 'main', resources }] });

describe('requests', () => {
  test.each([
    ['a limit stands in for a missing request', [], { limits: { cpu: '2' } }, 2000],
    ['an explicit zero stays', [], { limits: { cpu: '2' }, requests: { cpu: '0' } }, 0],
    [
      "a LimitRange's default request fills in",
      [limitRange({ defaultRequest: { cpu: '300m' }, default: { cpu: '1' } })],
      {},
      300,
    ],
    ['its default limit does so too', [limitRange({ default: { cpu: '1' } })], {}, 1000],
    ['and its maximum', [limitRange({ max: { cpu: '3' } })], {}, 3000],
    [
      "the container's own limit goes before the LimitRange",
      [limitRange({ defaultRequest: { cpu: '300m' } })],
      { limits: { cpu: '2' } },
      2000,
    ],
  ])('%s', (_, objects, resources, cpu) => {
    expect(admitted([...objects, asking(resources)]).template.needed.get('cpu')).toBe(cpu);
  });
});

test.each([
  [[limitRange({ max: { cpu: '50m' } })], {}, 'above the limit of 50m'],
  [[limitRange({ min: { cpu: '1' } })], {}, 'minimum cpu usage per Container is 1, but request is 100m'],
  [[], { priorityClassName: 'gold' }, 'no PriorityClass with name gold was found'],
  [[], { runtimeClassName: 'kata' }, 'RuntimeClass "kata" not found'],
])('with %j, pods with %j are refused', (objects, spec, why) => {
  const { pods, notices } = play([node('node-a'), ...objects, deployment('web', 2, spec)]);
  expect([pods, notices]).toEqual([[], [expect.stringContaining(why)]]);
});

test('refused pods come once their class exists', () => {
  const { pods, notices } = play(
    [node('node-a'), deployment('web', 2, { priorityClassName: 'gold' })],
    [{ apply: [priorityClass('gold', 5)] }],
  );
  expect([pods.length, notices]).toEqual([2, []]);
});

test.each([
  [[], { priorityClassName: 'system-node-critical' }, 2000001000],
  [[{ ...priorityClass('usual', 7), globalDefault: true }], {}, 7],
  [[], {}, 0],
])('with %j, a pod with %j has priority %i', (objects, spec, priority) => {
  expect(admitted([...objects, pod('web', spec)]).template.priority).toBe(priority);
});

const spread = { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'DoNotSchedule' };
const term = (fields) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOSTNAME, labelSelector: {}, ...fields }],
    },
  },
});

test.each([
  ['topologySpreadConstraints', '1.9', '1.18', { topologySpreadConstraints: [spread] }],
  ['preemptionPolicy', '1.18', '1.20', { preemptionPolicy: 'Never' }],
  ['namespaceSelector', '1.20', '1.22', term({ namespaceSelector: {} })],
  ['minDomains', '1.25', '1.29', { topologySpreadConstraints: [{ ...spread, minDomains: 2 }] }],
  ['restartPolicy', '1.25', '1.29', { initContainers: [{ name: 'proxy', restartPolicy: 'Always' }] }],
  ['schedulingGates', '1.25', '1.29', { schedulingGates: [{ name: 'wait' }] }],
  ['matchLabelKeys', '1.30', '1.31', term({ matchLabelKeys: ['app'] })],
  ['resources', '1.33', '1.34', { resources: { requests: { cpu: '1' } } }],
])('%s is dropped with a caveat on %s, and kept on %s', (field, before, from, spec) => {
  expect(admitted([pod('web', spec)], before).caveats).toEqual([
    expect.stringContaining(`Kubernetes ${before} ignores ${field}`),
  ]);
  expect(admitted([pod('web', spec)], from).caveats).toEqual([]);
});

describe("OpenShift's node selectors", () => {
  const project = (selector) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'default', annotations: { 'openshift.io/node-selector': selector } },
  });

  test.each([
    ['ocp-3.11', [], { 'node-role.kubernetes.io/compute': 'true' }],
    ['ocp-3.11', [project('region=east, tier=web')], { region: 'east', tier: 'web' }],
    ['ocp-3.11', [project('')], undefined],
    ['ocp-4.16', [], undefined],
    ['1.11', [project('region=east')], undefined],
  ])('on %s with %j give %j', (release, objects, nodeSelector) => {
    expect(admitted([...objects, pod('web')], release).template.spec.nodeSelector).toEqual(nodeSelector);
  });

  test("refuse a pod that contradicts its project's", () => {
    const { notices } = play([project('region=east'), pod('web', { nodeSelector: { region: 'west' } })], [], {
      release: 'ocp-4.16',
    });
    expect(notices).toEqual([expect.stringContaining('conflicts with its project node label selector')]);
  });
});

test('1.3 reads taints and tolerations from annotations', () => {
  const annotated = (object, key, value) => ({
    ...object,
    metadata: { ...object.metadata, annotations: { [`scheduler.alpha.kubernetes.io/${key}`]: JSON.stringify(value) } },
  });
  const taints = [{ key: 'dedicated', value: 'db', effect: 'NoSchedule' }];
  const { nodesOf } = play(
    [annotated(node('node-a'), 'taints', taints), pod('web'), annotated(pod('db'), 'tolerations', taints)],
    [],
    { release: '1.3' },
  );
  expect([nodesOf('web'), nodesOf('db')]).toEqual([['Pending'], ['node-a']]);
});
