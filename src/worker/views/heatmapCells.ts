import type { Cluster } from '../../cluster/cluster';
import { isActive } from '../../cluster/state/podRecord';
import { canonical } from '../../model/hash';
import type { Labels } from '../../model/labels';
import { addCount, getOrCreate } from '../../model/maps';
import type { FormerCell, HeatmapCells } from '../protocol/views';
import type { Touched } from './moves';
import { SHARE_LENGTH, workloadKeyOf, type Tally } from './rows';

/** Pods gained or lost, by workload and then by node. */
export type Gains = Map<string, Map<string, number>>;

export function gainsIn(touched: Map<string, Touched>): Gains {
  const gains: Gains = new Map();
  for (const [key, { before, after }] of touched) {
    const byNode = getOrCreate(gains, key, () => new Map<string, number>());
    for (const { node } of before) if (node) addCount(byNode, node, -1);
    for (const { node } of after) if (node) addCount(byNode, node, 1);
  }
  return gains;
}

export function formerCells(
  { objects, pods }: Cluster,
  offset: number,
  gains: Gains,
  rowIndexes: Map<string, number>,
  nodeIndexes: ReadonlyMap<string, number>,
): FormerCell[] {
  const labelsOn = (node: string): Labels | undefined => objects.get('Node', '', node)?.metadata.labels;
  const relabelled = new Map<string, Labels>();
  for (const stored of objects.changedSince(offset).values()) {
    if (stored?.object.kind !== 'Node') continue;
    const { name, labels = {} } = stored.object.metadata;
    if (!nodeIndexes.has(name) || canonical(labels) !== canonical(labelsOn(name) ?? {})) relabelled.set(name, labels);
  }
  const held: Gains = new Map();
  const count = (key: string, node: string, change: number): void =>
    addCount(
      getOrCreate(held, key, () => new Map()),
      node,
      change,
    );
  for (const node of relabelled.keys())
    for (const pod of pods.on(node)) if (isActive(pod)) count(workloadKeyOf(objects, pod), node, 1);
  for (const [key, byNode] of gains)
    for (const [node, gain] of byNode)
      if (relabelled.has(node) || (!rowIndexes.has(key) && nodeIndexes.has(node))) count(key, node, -gain);
  return [...held].flatMap(([key, byNode]) =>
    [...byNode].map(([node, pods]) => ({
      workload: rowIndexes.get(key) ?? -1,
      node: nodeIndexes.get(node) ?? -1,
      labels: relabelled.get(node) ?? labelsOn(node) ?? {},
      pods,
    })),
  );
}

function emptyCells(size: number): HeatmapCells {
  return {
    workload: new Uint32Array(size),
    node: new Uint32Array(size),
    pods: new Uint32Array(size),
    cpu: new Float64Array(size),
    memory: new Float64Array(size),
    change: new Int32Array(size),
  };
}

/** With each row's number of pods on nodes. */
export function cellsOf(
  rows: { key: string; tallies: Tally[] }[],
  nodeIndexes: ReadonlyMap<string, number>,
  nodeIds: Map<string, number>,
  gains: Gains,
): { cells: HeatmapCells; counts: Uint32Array } {
  const room = rows.reduce(
    (sum, { key, tallies }) =>
      tallies.reduce((n, { shares }) => n + shares.length / SHARE_LENGTH, sum + (gains.get(key)?.size ?? 0)),
    0,
  );
  const { workload, node, pods, cpu, memory, change } = emptyCells(room);
  const counts = new Uint32Array(rows.length);
  const latest = new Int32Array(nodeIndexes.size).fill(-1);
  const indexById = new Int32Array(nodeIds.size);
  nodeIds.forEach((id, name) => (indexById[id] = nodeIndexes.get(name) ?? -1));
  let [size, first] = [0, 0];
  function cellOf(row: number, index: number): number {
    if (latest[index] >= first) return latest[index];
    workload[size] = row;
    node[size] = index;
    return (latest[index] = size++);
  }
  rows.forEach(({ key, tallies }, row) => {
    first = size;
    for (const { shares } of tallies) {
      for (let from = 0; from < shares.length; from += SHARE_LENGTH) {
        const index = indexById[shares[from]];
        if (index < 0) continue;
        const at = cellOf(row, index);
        counts[row] += shares[from + 1];
        pods[at] += shares[from + 1];
        cpu[at] += shares[from + 2];
        memory[at] += shares[from + 3];
      }
    }
    gains.get(key)?.forEach((gain, name) => {
      const index = nodeIndexes.get(name);
      if (index !== undefined) change[cellOf(row, index)] = gain;
    });
  });
  const cells = {
    workload: workload.subarray(0, size),
    node: node.subarray(0, size),
    pods: pods.subarray(0, size),
    cpu: cpu.subarray(0, size),
    memory: memory.subarray(0, size),
    change: change.subarray(0, size),
  };
  return { cells, counts };
}
