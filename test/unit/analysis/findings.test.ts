import { expect, test } from 'vitest';
import { budget, deployment, HOSTNAME, node, onePer, scenario, threeZones, workload, ZONE } from '../builders';
import { examine } from './examine';
import { needing, requesting, spreadBy } from './troubles';

const saying = (text) => expect.stringContaining(text);
const WEB = 'Deployment/default/web';
const ALL_NODES = ['node-a', 'node-b', 'node-c'];
const disks = [node('n1', { labels: { disk: 'ssd' } }), node('n2')];
const halfFull = [...threeZones(), deployment('fill', 3, { cpu: '2' })];
const later = (...objects) => ({ apply: objects });
const fails = (name) => ({ fault: { type: 'nodeFailure', nodes: [name] } });

test.each([
  {
    what: 'Pending pods of one cause are one finding',
    objects: [...threeZones(), ...['web', 'api'].map((name) => deployment(name, 2, { nodeSelector: { gpu: 'yes' } }))],
    found: [
      {
        kind: 'pending',
        severity: 'error',
        title: '4 pods of web and api are Pending',
        message: saying("3 node(s) didn't match Pod's node affinity/selector"),
        workloads: [WEB, 'Deployment/default/api'],
      },
    ],
  },
  {
    what: 'two causes are two findings, under one that stands for both',
    objects: [...threeZones(), deployment('web', 1, { cpu: '9' }), deployment('api', 1, { nodeSelector: { a: 'b' } })],
    found: [{ kind: 'all' }, { explanation: saying('not enough CPU') }, { explanation: saying('no label a=b') }],
  },
  {
    what: 'room in total but on no single node',
    objects: halfFull,
    steps: [later(deployment('web', 1, { cpu: '3' }))],
    found: [
      {
        kind: 'fragmented',
        explanation: saying(
          'needs 3 CPU, and of the 6 that is free on the nodes that it may use, none has more than 2',
        ),
        nodes: ALL_NODES,
      },
    ],
  },
  {
    what: 'CPU on one node and memory on another',
    objects: [node('n1', { cpu: '1' }), node('n2', { memory: '1Gi' })],
    steps: [later(deployment('web', 1, requesting({ cpu: '2', memory: '2Gi' })))],
    found: [{ kind: 'fragmented', explanation: saying('enough of every resource at once') }],
  },
  {
    what: 'a pod larger than any node is not blamed on fragmentation, and the figures say whose they are',
    objects: [...threeZones(), deployment('web', 1, { cpu: '9' }), deployment('api', 1, { cpu: '12' })],
    found: [{ kind: 'pending', explanation: saying('of web needs 9 CPU, and the largest node that it may use has 4') }],
  },
  {
    what: 'too little room in total',
    objects: [node('n1'), deployment('web', 2, { cpu: '3' })],
    found: [{ kind: 'pending', explanation: saying('needs 3 CPU, and n1 has 1 free') }],
  },
  {
    what: 'an ordered StatefulSet says how many pods wait behind the Pending one',
    objects: [node('n1'), workload('StatefulSet', 'db', { replicas: 4 }, { cpu: '3' })],
    found: [{ title: 'db-1 is Pending', explanation: saying('in order, so it has yet to create 2 more') }],
  },
  {
    what: 'its last pod has none behind it',
    objects: [node('n1'), workload('StatefulSet', 'db', { replicas: 2 }, { cpu: '3' })],
    found: [{ title: 'db-1 is Pending', explanation: expect.not.stringContaining('in order') }],
  },
  {
    what: 'a DaemonSet lights up every node that lacks its pod',
    objects: [...threeZones(), deployment('fill', 3, { cpu: '4' })],
    steps: [later(workload('DaemonSet', 'agent'))],
    found: [{ title: '3 pods of agent are Pending', nodes: ALL_NODES }],
  },
  {
    what: 'a Pending pod’s selector comes with the nearest label',
    objects: [...disks, deployment('web', 1, { nodeSelector: { disk: 'sdd' } })],
    found: [{ kind: 'pending', explanation: saying('nearest to disk=sdd that a node has is disk=ssd') }],
  },
  {
    what: 'a selector that matches no node, before any pod waits',
    objects: [...disks, deployment('web', 0, needing({ matchExpressions: [{ key: 'dsik', operator: 'Exists' }] }))],
    found: [{ kind: 'selector', severity: 'warning', explanation: saying('disk=ssd'), workloads: [WEB] }],
  },
  {
    what: 'a selector whose label was taken from under running pods',
    objects: [...disks, deployment('web', 1, { nodeSelector: { disk: 'ssd' } })],
    steps: ['kubectl label node n1 disk-'],
    found: [{ kind: 'selector', explanation: saying('the next one will be Pending') }],
  },
  {
    what: 'a stalled rollout',
    objects: [...threeZones(), deployment('web', 3, onePer(HOSTNAME, 'web'))],
    steps: ['kubectl rollout restart deploy/web'],
    found: [{ kind: 'stalled', explanation: saying('0 of 3 new pods run, and 3 old ones remain') }],
  },
  {
    what: 'pods that cannot be created',
    objects: [...threeZones(), deployment('web', 2, { priorityClassName: 'gold' })],
    found: [{ kind: 'missing', title: 'web is short of 2 pods', explanation: saying('no PriorityClass') }],
  },
  {
    what: 'pods on a node that has just failed',
    objects: [node('n1'), node('n2'), deployment('web', 2)],
    steps: [fails('n1')],
    found: [{ kind: 'lostNode', title: '1 pod of web is on n1, which is not ready', nodes: ['n1'] }],
  },
  {
    what: 'a StatefulSet that waits for a lost node',
    objects: [node('n1'), node('n2'), workload('StatefulSet', 'db', { replicas: 2 })],
    steps: [fails('n1'), { wait: '6m' }],
    found: [{ kind: 'missing', explanation: saying('cannot finish terminating while n1 is not ready') }],
  },
  {
    what: 'replicas that share a node',
    objects: [node('n1'), deployment('web', 3)],
    steps: [later(node('n2'), node('n3'))],
    found: [{ kind: 'crowded', title: 'All 3 pods of web are on n1', nodes: ['n1'], workloads: [WEB] }],
  },
  {
    what: 'replicas that share a zone',
    objects: [node('n1', { zone: 'east' }), node('n2', { zone: 'east' }), deployment('web', 2)],
    steps: [later(node('n3', { zone: 'west' }))],
    found: [{ kind: 'crowded', title: 'Both pods of web are in east' }],
  },
  {
    what: 'a zone that stays empty after it has come back',
    objects: [...threeZones().slice(1), deployment('web', 18)],
    steps: [later(node('node-a', { zone: 'a' }))],
    found: [{ kind: 'crowded', title: expect.stringMatching(/^9 of the 18 pods of web .* few or none in a$/) }],
  },
  {
    what: 'a spread rule that no longer holds',
    objects: [...threeZones().slice(0, 2), deployment('web', 6, spreadBy(ZONE, 'web'))],
    steps: [later(threeZones()[2])],
    found: [{ kind: 'crowded', explanation: saying('differ by at most 1, and they differ by 3') }],
  },
  {
    what: 'default spreading without zone labels, in 1.20',
    objects: [node('n1'), node('n2'), deployment('web', 2)],
    head: { release: '1.20' },
    found: [{ kind: 'spreadingOff', title: saying(`is off: the label ${ZONE} is missing`), nodes: ['n1', 'n2'] }],
  },
  {
    what: 'one node without the zone label that the others have',
    objects: [...threeZones(), node('bare'), deployment('web', 4)],
    found: [{ kind: 'spreadingOff', title: saying('is upset'), nodes: ['bare'] }],
  },
  {
    what: 'a budget that lets no pod go',
    objects: [...threeZones(), deployment('web', 3), budget('web', { minAvailable: 3 })],
    found: [{ kind: 'budget', title: 'The budget web would block a drain of node-a, node-b or node-c' }],
  },
  {
    what: 'a budget that lets one go, whose replacement fits nowhere',
    objects: [node('n1'), deployment('web', 2), budget('web', { maxUnavailable: 1 })],
    found: [{ kind: 'budget', explanation: saying('their replacements fit nowhere else') }],
  },
])('$what', ({ objects, steps, head, found }) => {
  expect(examine(scenario(objects, steps, head)).findings).toMatchObject(found);
});

test.each([
  ['an empty cluster', []],
  [
    'a spread workload with a budget and a DaemonSet',
    [...threeZones(), deployment('web', 6), budget('web', { maxUnavailable: 1 }), workload('DaemonSet', 'agent')],
  ],
  ['replicas on the only node', [node('n1'), deployment('web', 3)]],
  ['replicas on the only node that they select', [...disks, deployment('web', 3, { nodeSelector: { disk: 'ssd' } })]],
  ['no zone labels at all, in a release that copes', [node('n1'), node('n2'), deployment('web', 2)]],
  [
    'a DaemonSet for another platform',
    [
      node('n1', { labels: { 'kubernetes.io/os': 'linux' } }),
      workload('DaemonSet', 'agent', {}, { nodeSelector: { 'kubernetes.io/os': 'windows' } }),
    ],
  ],
])('%s has no findings', (_, objects) => {
  expect(examine(scenario(objects)).findings).toEqual([]);
});
