import { describe, expect, test } from 'vitest';
import { HOSTNAME, node, play, pod, workload } from '../builders';

const POD_NAME = 'statefulset.kubernetes.io/pod-name';

const set = (spec = {}) => workload('StatefulSet', 'db', { replicas: 3, serviceName: 'db' }, spec);
const apart = (term) => ({
  affinity: {
    podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOSTNAME, ...term }] },
  },
});
const service = (selector) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'one' }, spec: { selector } });
const named = (name) => ({ matchLabels: { [POD_NAME]: name } });
const pending = ({ podsOf }) => podsOf('db').flatMap(({ name, node }) => (node ? [] : name));

describe('pods that differ only in their labels', () => {
  test.each([
    ['nothing selects by those', [set()], []],
    ['a placed pod keeps one of them off', [pod('guard', apart({ labelSelector: named('db-1') })), set()], ['db-1']],
    ['their own rule selects one of them', [set(apart({ labelSelector: named('db-1') }))], ['db-1']],
    [
      'their own rule takes in the label',
      [set(apart({ labelSelector: { matchLabels: { app: 'db' } }, mismatchLabelKeys: [POD_NAME] }))],
      ['db-1'],
    ],
  ])('are told apart as needed when %s', (_, objects, expected) => {
    expect(pending(play([node('only'), ...objects]))).toEqual(expected);
  });

  test('each has its own label folded into its rule', () => {
    const { cluster } = play([node('only'), set(apart({ labelSelector: {}, matchLabelKeys: [POD_NAME] }))]);
    const { affinity } = cluster.pods.named('default', 'db-2').template.spec;
    expect(JSON.stringify(affinity)).toContain('["db-2"]');
  });

  test('a Service for one of them changes what that one spreads from', () => {
    const nodes = [node('large', { cpu: '64' }), node('small', { cpu: '1' })];
    const nodeOfSecond = (...more) => play([...nodes, set(), ...more]).podsOf('db')[1].node;
    expect(nodeOfSecond()).toBe('small');
    expect(nodeOfSecond(service({ [POD_NAME]: 'db-1' }))).toBe('large');
  });

  test('ServiceAffinity follows all of a pod’s labels', () => {
    const predicates = [{ name: 'Rack', argument: { serviceAffinity: { labels: ['rack'] } } }];
    const priorities = [{ name: 'LeastRequestedPriority', weight: 1 }];
    const policy = { apiVersion: 'v1', kind: 'Policy', predicates, priorities };
    const nodes = ['a', 'b', 'c'].map((rack) => node(rack, { labels: { rack } }));
    const { nodesOf } = play([policy, ...nodes, service({ app: 'db' }), set({ cpu: '2' })], [], { release: '1.9' });
    expect(nodesOf('db')).toEqual(['a', 'b', 'c']);
  });
});
