import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NodeTable } from '../../../src/scheduler/cache/nodeTable';

const nodeIn = (slot, zone) => ({ metadata: { name: `n${slot}`, labels: { 'topology.kubernetes.io/zone': zone } } });

const change = fc.record({
  // Mostly a new slot, as an autoscaler adds them.
  back: fc.constantFrom(0, 0, 0, 0, 1, 2, 5),
  zone: fc.constantFrom('a', 'a', 'b', 'c', 'd', null),
  looks: fc.constantFrom(true, true, true, false),
});

test('a search order that is kept up to date equals a fresh one', () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 40, size: 'max' }), (changes) => {
      const [kept, nodes] = [new NodeTable(), []];
      for (const { back, zone, looks } of changes) {
        const slot = Math.max(0, nodes.length - back);
        kept.set(slot, (nodes[slot] = zone ? nodeIn(slot, zone) : undefined));
        if (!looks) continue;
        const fresh = new NodeTable();
        for (const [at, node] of [...nodes.entries()].reverse()) fresh.set(at, node);
        expect([kept.order(), kept.ranks]).toEqual([fresh.order(), fresh.ranks]);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
