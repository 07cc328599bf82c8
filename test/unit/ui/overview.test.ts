import { expect, test } from 'vitest';
import { troublesOf } from '../../../src/ui/analysis/findings/troubles';
import { withoutSharedEnds } from '../../../src/ui/analysis/sharedEnds';
import { largestOpenings, openingInWords, poolsOf } from '../../../src/ui/inspector/overview/room';
import { shareInWords } from '../../../src/ui/nodes/fullness';
import { LocalEngine } from '../../../src/worker/engine';
import { node, play, pod, scenario } from '../builders';

const nodesOf = (objects, steps = []) => new LocalEngine().open(scenario(objects, steps)).view.nodes;
const holding = (nodeName, cpu, memory) =>
  pod(`on-${nodeName}`, { nodeName, containers: [{ name: 'main', resources: { requests: { cpu, memory } } }] });

test('nodes are grouped by pool, else by instance type, else by size', () => {
  const type = { 'node.kubernetes.io/instance-type': 'm6i.large' };
  const pools = poolsOf(
    nodesOf([
      node('a', { labels: { ...type, 'karpenter.sh/nodepool': 'general' } }),
      node('b', { labels: type }),
      node('c', { memory: '16300Mi' }),
      node('d', { memory: '16310Mi' }),
    ]),
  );
  expect(pools.map(({ name, nodes }) => [name, nodes])).toEqual([
    ['4 CPU · 16Gi', ['c', 'd']],
    ['general', ['a']],
    ['m6i.large', ['b']],
  ]);
});

test.each([
  [{}, ['cpu', 'memory']],
  [{ pods: '2' }, ['cpu', 'memory', 'pods']],
  [{ 'nvidia.com/gpu': '1', 'ephemeral-storage': '10Gi' }, ['cpu', 'memory', 'nvidia.com/gpu']],
])('a pool with %j shows %j', (size, resources) => {
  const [{ uses }] = poolsOf(nodesOf([node('a', size), holding('a', '1', '1Gi')]));
  expect(uses.map(({ resource }) => resource)).toEqual(resources);
});

test('the largest pod is a pair that one open node has, and a pod of that size fits', () => {
  const objects = [
    node('cpu'),
    holding('cpu', '130m', '13000Mi'),
    node('memory'),
    holding('memory', '3333m', '1000Mi'),
    node('tainted', { cpu: '64', taints: [{ key: 'x', effect: 'NoSchedule' }] }),
    node('cordoned', { cpu: '64' }),
    node('slots', { cpu: '64', pods: '1' }),
    holding('slots', '1', '1Gi'),
  ];
  const steps = ['kubectl cordon cordoned'];
  const openings = largestOpenings(nodesOf(objects, steps));
  expect(openings.map(openingInWords)).toEqual([
    ['3.8 CPU', '3.3Gi'],
    ['667m CPU', '15Gi'],
  ]);
  for (const opening of openings) {
    const [cpu, memory] = openingInWords(opening);
    const containers = [{ name: 'main', resources: { requests: { cpu: cpu.replace(' CPU', ''), memory } } }];
    expect(play(objects, [...steps, { apply: [pod('new', { containers })] }]).nodesOf('new')).toEqual([opening.node]);
  }
});

test('a workload is marked with its first error, or else its first warning', () => {
  const finding = (severity, title, ...workloads) => ({ severity, title, workloads });
  const findings = [finding('warning', 'one', 'a', 'b'), finding('error', 'two', 'a'), finding('error', 'three', 'a')];
  expect([...troublesOf(findings as never)].map(([key, { title }]) => [key, title])).toEqual([
    ['a', 'two'],
    ['b', 'one'],
  ]);
});

test.each([
  [
    ['worker-1', 'worker-2'],
    ['worker-1', 'worker-2'],
  ],
  [
    ['ip-10-0-1-5.ec2.internal', 'ip-10-0-2-5.ec2.internal'],
    ['ip-10-0-1-5', 'ip-10-0-2-5'],
  ],
  [
    ['gke-prod-blue-1a2b-x7kq', 'gke-prod-green-1a2b-x7kq'],
    ['…blue-1a2b-x7kq', '…green-1a2b-x7kq'],
  ],
  [
    ['node.rack1.example.com', 'node.rack2.example.com'],
    ['node.rack1', 'node.rack2'],
  ],
])('%j lose only what they share', (names, short) => {
  const nodes = names.map((name) => ({ name }));
  expect(names.map((name) => withoutSharedEnds(nodes, name))).toEqual(short);
});

test.each([
  ['cpu', 250, 4000, '250m of 4'],
  ['cpu', 1_626_650, 6_672_000, '1,626.65 of 6,672'],
  ['pods', 13_200, 45_870, '13,200 of 45,870'],
  ['memory', 1000 * 2 ** 20, 2 ** 34, '1000Mi of 16Gi'],
])('a meter of %s with %d of %d reads %s', (resource, requested, allocatable, words) => {
  expect(shareInWords(resource, requested, allocatable)).toBe(words);
});
