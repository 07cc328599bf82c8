import { expect, test } from 'vitest';
import { drainsOf, headroomOf } from '../../../src/analysis/capacity';
import { finish } from '../../../src/analysis/work';
import { outcomeOf } from '../../../src/scenario/outcome';
import { budget, deployment, HOSTNAME, node, onePer, play, pod, priorityClass, threeZones } from '../builders';

function ask(objects, question) {
  const { replay } = play(objects);
  const before = outcomeOf(replay);
  const answer = finish(question(replay));
  expect(outcomeOf(replay)).toEqual(before);
  return answer;
}

const headroom = (objects) => ask(objects, (replay) => headroomOf(replay, 'Deployment/default/web'));

test.each([
  ['CPU', [...threeZones(), deployment('web', 2, { cpu: '300m' })], 3 * 13 - 2, 'Insufficient cpu'],
  ['the pod limit', [node('n1', { pods: '20' }), deployment('web', 0)], 20, 'Too many pods'],
  ['anti-affinity', [...threeZones(), deployment('web', 1, onePer(HOSTNAME, 'web'))], 2, 'anti-affinity'],
  ['a full cluster', [node('n1'), deployment('web', 3, { cpu: '3' })], 0, 'Insufficient cpu'],
  [
    'pods that it could preempt',
    [
      node('n1'),
      priorityClass('high', 9),
      pod('low', { cpu: '2' }),
      deployment('web', 1, { cpu: '1', priorityClassName: 'high' }),
    ],
    1,
    'Insufficient cpu',
  ],
])('room for more ends at %s', (_, objects, more, message) => {
  const room = headroom(objects);
  expect(room).toMatchObject({ more, exact: true, message: expect.stringContaining(message) });
  expect(room.nodes.reduce((sum, [, count]) => sum + count, 0)).toBe(more);
});

test('any one of three nodes can go, but not two, and the commands leave nothing Pending', () => {
  const objects = [...threeZones(), deployment('web', 6, { cpu: '1' })];
  const { nodes, together, commands } = ask(objects, drainsOf);
  expect(nodes.map(({ obstacle }) => obstacle)).toEqual([null, null, null]);
  expect(together).toHaveLength(1);
  const after = play(objects, commands);
  expect(after).toMatchObject({ pending: 0, steps: [{ error: null }] });
  expect(after.nodesOf('web')).not.toContain(together[0]);
});

test.each([
  ['web would lose 1 pod', [deployment('web', 3, { cpu: '3' })]],
  ['A disruption budget holds', [deployment('web', 3), budget('web', { maxUnavailable: 0 })]],
  ['no controller', ['a', 'b', 'c'].map((name) => pod(name, { cpu: '1' }))],
])('no node can be drained: %s', (obstacle, objects) => {
  expect(ask([...threeZones(), ...objects], drainsOf)).toMatchObject({
    nodes: Array(3).fill({ obstacle: expect.stringContaining(obstacle) }),
    together: [],
  });
});
