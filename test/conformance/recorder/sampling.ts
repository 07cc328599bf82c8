import { isDeepStrictEqual } from 'node:util';
import type { ControlPlane } from './controlPlane';
import { configuration, configVersions, manifest, named, type Fields } from './manifest';
import { awaitScheduler, barePod } from './play';
import { nodesSearched } from './schedulerLog';

/** By cluster size, the values of percentageOfNodesToScore to try. The default first gives over 100 at 207 nodes. */
const PERCENTAGES: [nodes: number, percentages: (number | null)[]][] = [
  [100, [null]],
  [101, [null, 100]],
  [206, [null]],
  [207, [null, 0, 10]],
  [250, [null, 70]],
  [1000, [null, 5, 33]],
];

/** How many nodes the scheduler looks at when every one of them fits. */
export async function recordSampling(plane: ControlPlane): Promise<Fields[]> {
  if (plane.minor < 18) throw new Error('Releases before 1.18 do not log how many nodes they evaluate.');
  const variants = (plane.minor < 26 ? [null] : [null, 0, 60]).flatMap((profilePercentage) =>
    [true, false].map((scoring) => ({ profilePercentage, scoring })),
  );
  const off = { disabled: named('*') };
  const profiles = variants.map(({ profilePercentage, scoring }, i) => ({
    schedulerName: `profile-${i}`,
    percentageOfNodesToScore: profilePercentage ?? undefined,
    plugins: scoring ? undefined : { preScore: off, score: off },
  }));
  const status = { allocatable: { cpu: '4', memory: '8Gi', pods: '110' } };
  const rows: Fields[] = [];
  let created = 0;
  for (const [nodes, percentages] of PERCENTAGES) {
    const fresh = Array.from({ length: nodes - created }, () =>
      manifest('v1', 'Node', `node-${created++}`, { status }),
    );
    await Promise.all(fresh.map((node) => plane.api.create(node)));
    for (const percentage of percentages) {
      const fields = { percentageOfNodesToScore: percentage ?? undefined, profiles };
      const scheduler = await plane.startScheduler(configuration(configVersions(plane.minor).at(-1)!, fields));
      await awaitScheduler(plane, scheduler, 'profile-0');
      const search = async (name: string, schedulerName: string): Promise<Fields> => {
        await plane.api.create(barePod(name, { schedulerName }));
        return scheduler.until(`${name} to be bound`, () => nodesSearched(scheduler.log, `default/${name}`));
      };
      for (const [i, variant] of variants.entries()) {
        const first = await search(`pod-${nodes}-${percentage}-${i}-a`, `profile-${i}`);
        const second = await search(`pod-${nodes}-${percentage}-${i}-b`, `profile-${i}`);
        const row = { nodes, percentageOfNodesToScore: percentage, ...variant, ...first };
        if (isDeepStrictEqual(first, second)) rows.push(row);
        else console.error(`Left out: ${JSON.stringify(row)}, then ${JSON.stringify(second)}`);
      }
      await scheduler.stop();
    }
  }
  return rows;
}
