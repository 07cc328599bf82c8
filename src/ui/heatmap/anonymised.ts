import { labelOf, type Labels } from '../../model/labels';
import { laneKeys } from '../nodes/lanes';
import type { RemoteQueries } from '../session/replica';
import type { Arrangement } from './matrix';

type Rename = (name: string) => string;

/** Of the nodes' labels only those that make the lanes are left. */
function renamed({ placement, laneKey, ...options }: Arrangement, rename: Rename): Arrangement {
  const relabelled = (labels: Labels): Labels =>
    Object.fromEntries(
      laneKeys(laneKey).flatMap((key) => {
        const value = labelOf(labels, key);
        return value === undefined ? [] : [[rename(key), rename(value)]];
      }),
    );
  const nodes = placement.nodes.map(({ name, labels }) => ({ name: rename(name), labels: relabelled(labels) }));
  const former = placement.former?.map((cell) => ({ ...cell, labels: relabelled(cell.labels) }));
  const workloads = placement.workloads.map(({ key, ordinal, kind, namespace, name }) => ({
    key,
    ordinal,
    kind: rename(kind),
    namespace: rename(namespace),
    name: rename(name),
  }));
  const { cells, pending } = placement;
  return { ...options, laneKey: rename(laneKey), placement: { nodes, workloads, cells, former, pending } };
}

/** With the names that the anonymised scenario has. */
export async function anonymised(engine: RemoteQueries, arrangement: Arrangement): Promise<Arrangement> {
  const found = new Set<string>();
  renamed(arrangement, (name) => (found.add(name), name));
  const standIns = await engine.anonymousNames([...found]);
  const byName = new Map([...found].map((name, index) => [name, standIns[index]]));
  return renamed(arrangement, (name) => byName.get(name) ?? '');
}
