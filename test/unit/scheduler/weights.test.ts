import { expect, it } from 'vitest';
import { Replay } from '../../../src/scenario/replay';

it.each([
  ['1.34', 'PodTopologySpread', 0],
  ['1.34', 'PodTopologySpred', 1],
  ['1.34', 'SelectorSpread', 1],
  ['1.18', 'SelectorSpread', 0],
])('on %s, a weight for %s gets %i notices', (release, scorer, count) => {
  const steps = [{ profile: { strategy: 'MostAllocated', weights: { [scorer]: 3 } } }];
  const { cluster } = new Replay({ version: 1, release, objects: [], steps });
  expect(cluster.notices.items.filter((notice) => notice.includes(`no scorer ${scorer}`))).toHaveLength(count);
});
