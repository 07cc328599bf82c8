import { expect, test } from 'vitest';
import { InputError, simulate } from '../../../src/library';
import { deployment, threeZones } from '../builders';

const objects = [...threeZones(), deployment('web', 3)];
const text = JSON.stringify({ version: 1, objects });

test.each([
  ['a scenario', { version: 1, objects }],
  ['its text', text],
  ['its bytes', new TextEncoder().encode(text)],
  ['manifests', objects],
])('%s can be simulated and explained', async (_, input) => {
  const { nodes, pods, release, explain } = await simulate(input, { release: '1.30' });
  expect([release, nodes.map((node) => node.pods)]).toEqual(['1.30', [1, 1, 1]]);
  expect(explain(`default/${pods[0].name}`).scored[0].node).toBe(pods[0].node);
  expect(explain('default/nobody')).toBeNull();
});

test.each([
  ['version: 1\nsede: 2', {}, 'input 1:2: "sede" is not a field'],
  [text, { seed: 1.5 }, 'the seed must be a whole number from 0 to 4294967295'],
  [text, { release: 1.3 }, 'the release must be text'],
])('bad input is refused with its cause', async (input, options, cause) => {
  const error = await simulate(input, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});
