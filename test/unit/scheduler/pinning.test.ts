import { describe, expect, test } from 'vitest';
import { runReading } from '../../../src/scenario/checks/runReading';
import { budget, deployment, HOSTNAME, node, onePer, play, pod, threeZones, workload, ZONE } from '../builders';

const agent = (spec = {}) => workload('DaemonSet', 'agent', {}, spec);
const byName = (name, operator = 'In') => ({ matchFields: [{ key: 'metadata.name', operator, values: [name] }] });
const inZone = (zone) => ({ matchExpressions: [{ key: ZONE, operator: 'In', values: [zone] }] });
const requiring = (...nodeSelectorTerms) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});

describe.each(['1.11', '1.18', '1.34'])('on %s, a DaemonSet’s pods', (release) => {
  test('each go to their own node', () => {
    expect(play([...threeZones(), agent()], [], { release }).nodesOf('agent')).toEqual(['node-a', 'node-b', 'node-c']);
  });

  test('keep others off only their own nodes', () => {
    const objects = [...threeZones(), agent(requiring(inZone('a'), inZone('b')))];
    const steps = [{ apply: [deployment('web', 2, onePer(HOSTNAME, 'agent'))] }];
    expect(play(objects, steps, { release }).nodesOf('web')).toEqual(['node-c', 'node-c']);
  });
});

test('only the pod of the node without room is Pending', () => {
  const { nodesOf } = play([node('a'), node('b', { cpu: '50m' }), node('c'), agent()]);
  expect(nodesOf('agent')).toEqual(['Pending', 'a', 'c']);
});

test('a DaemonSet’s pod spreads only over the node that it is pinned to', () => {
  const labelSelector = { matchLabels: { app: 'agent' } };
  const spread = { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'DoNotSchedule', labelSelector };
  const nodes = ['a1', 'a2', 'a3', 'b1'].map((name) => node(name, { zone: name[0] }));
  const nodesWith = (more, ...others) =>
    play([...nodes, ...others, agent({ topologySpreadConstraints: [{ ...spread, ...more }] })]).nodesOf('agent');
  expect(nodesWith({})).toEqual(['a1', 'a2', 'a3', 'b1']);
  expect(nodesWith({ nodeAffinityPolicy: 'Ignore' })).toEqual(['Pending', 'a1', 'a2', 'b1']);
  const fromWeb = { minDomains: 2, labelSelector: { matchLabels: { app: 'web' } } };
  expect(nodesWith(fromWeb, deployment('web', 2, { nodeName: 'a2' }))).toEqual(['Pending', 'a1', 'a3', 'b1']);
});

test('a budget counts every pod of a DaemonSet, and a label changes only one', () => {
  const objects = [...threeZones(), agent(), budget('agent', { minAvailable: 1 })];
  const [{ name }] = play(objects).podsOf('agent');
  const { replay, podsOf } = play(objects, [`kubectl label pod ${name} probe=yes`]);
  expect(podsOf('agent').map(({ labels }) => labels.probe)).toEqual(['yes', undefined, undefined]);
  expect(runReading(replay, 'kubectl get pdb -o jsonpath={.items[0].status.disruptionsAllowed}').output).toMatch(/^2/);
});

test('a patch that changes nothing leaves a DaemonSet’s pod as it is', () => {
  const objects = [...threeZones(), agent()];
  const [{ name }] = play(objects).podsOf('agent');
  const { steps } = play(objects, [`kubectl patch pod ${name} -p '{"metadata":{"labels":{"app":"agent"}}}'`]);
  expect(steps[0].output).toContain('(no change)');
});

test.each([
  ['a name', [byName('node-b')], ['node-b']],
  ['a name that no node has', [byName('gone')], ['Pending']],
  ['a name and a label', [{ ...byName('node-b'), ...inZone('a') }], ['Pending']],
  ['a name or a label', [byName('gone'), inZone('c')], ['node-c']],
  ['any name but one', [byName('node-a', 'NotIn')], [expect.stringMatching(/node-[bc]/)]],
  [
    'two names at once',
    [{ matchFields: [...byName('node-a').matchFields, ...byName('node-b').matchFields] }],
    ['Pending'],
  ],
])('a pod that asks for %s keeps its whole rule', (_, terms, expected) => {
  const { nodesOf, cluster } = play([...threeZones(), pod('one', requiring(...terms))]);
  expect(nodesOf('one')).toEqual(expected);
  expect(cluster.pods.named('default', 'one').template.spec.affinity).toEqual(requiring(...terms).affinity);
});
