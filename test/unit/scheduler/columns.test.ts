import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cache } from '../../../src/scheduler/cache/cache';
import { play } from '../builders';

const { release, objects } = play([]).cluster;

const change = fc.record({
  // Mostly a new slot, as an autoscaler adds them.
  back: fc.constantFrom(0, 0, 0, 1, 2, 5),
  rank: fc.option(fc.integer({ min: 1, max: 30 }), { freq: 4 }),
  looks: fc.constantFrom(true, true, false),
});

test('a column’s range is that of the nodes which are there', () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 40, size: 'max' }), (changes) => {
      const [cache, ranks] = [new Cache(release, objects), []];
      for (const { back, rank, looks } of changes) {
        const slot = Math.max(0, ranks.length - back);
        ranks[slot] = rank;
        cache.setNode(slot, rank ? { metadata: { name: `n${slot}`, labels: { rank: `${rank}` } } } : undefined);
        if (!looks) continue;
        const range = cache.columns.rangeOf(cache.columns.get('rank', (node) => Number(node.metadata.labels.rank)));
        const present = ranks.filter(Boolean);
        if (present.length > 0) expect(range).toEqual({ least: Math.min(...present), most: Math.max(...present) });
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
