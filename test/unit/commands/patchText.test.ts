import fc from 'fast-check';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { parseJsonOrYaml } from '../../../src/commands/patches/patchText';

const asYaml = (text) => load(text, { maxAliases: 0 });
const nested = (depth) => '{"a":'.repeat(depth) + 1 + '}'.repeat(depth);

test('a patch in JSON reads as YAML reads it', () => {
  const examples = ['{"<<":{"a":1}}', '{"__proto__":{"a":1}}', '[1e+21,1e-7]', nested(39)].map((text) => [text]);
  fc.assert(
    fc.property(fc.json({ maxDepth: 4 }), (text) => {
      expect(parseJsonOrYaml(text)).toEqual(asYaml(text));
    }),
    { seed: 1, numRuns: 2000, examples },
  );
});

test.each([
  ['a repeated key', '{"a":1,"a":2}'],
  ['deep nesting', nested(200)],
])('JSON that YAML refuses is refused: %s', (_, text) => {
  expect(() => parseJsonOrYaml(text)).toThrow('unable to parse');
});
