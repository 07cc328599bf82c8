import { getOrCreate } from '../../model/maps';
import type { HeatmapCells } from '../../worker/protocol/views';
import type { Measure } from '../store/heatmap';

export type Sums = Record<Measure, number>;
type Totals = Record<Measure, Float64Array>;

/** What one pass over the cells gives, so that no arrangement or zoom needs another. */
interface Margins {
  /** A workload's cells run from its entry to the next. */
  starts: Uint32Array;
  byNode: Totals;
  byWorkload: Totals;
}

function noTotals(length: number): Totals {
  const zeros = (): Float64Array => new Float64Array(length);
  return { pods: zeros(), cpu: zeros(), memory: zeros(), change: zeros() };
}

/** Adds the cells of the row that starts at `first`, and gives where the next row starts. */
function addRow(cells: HeatmapCells, row: number, first: number, byNode: Totals, byWorkload: Totals): number {
  const { workload, node, pods, cpu, memory, change } = cells;
  const { pods: nodePods, cpu: nodeCpu, memory: nodeMemory, change: nodeChange } = byNode;
  const sums = { pods: 0, cpu: 0, memory: 0, change: 0 };
  let cell = first;
  for (; cell < workload.length && workload[cell] === row; cell++) {
    const at = node[cell];
    nodePods[at] += pods[cell];
    nodeCpu[at] += cpu[cell];
    nodeMemory[at] += memory[cell];
    nodeChange[at] += change[cell];
    sums.pods += pods[cell];
    sums.cpu += cpu[cell];
    sums.memory += memory[cell];
    sums.change += change[cell];
  }
  byWorkload.pods[row] = sums.pods;
  byWorkload.cpu[row] = sums.cpu;
  byWorkload.memory[row] = sums.memory;
  byWorkload.change[row] = sums.change;
  return cell;
}

// A call for each row is optimised while the cluster opens. One long loop would start slow again at the first step.
function measured(cells: HeatmapCells, nodes: number, workloads: number): Margins {
  const [starts, byNode, byWorkload] = [new Uint32Array(workloads + 1), noTotals(nodes), noTotals(workloads)];
  for (let row = 0; row < workloads; row++) starts[row + 1] = addRow(cells, row, starts[row], byNode, byWorkload);
  return { starts, byNode, byWorkload };
}

const known = new WeakMap<HeatmapCells, Margins>();

export function marginsOf(cells: HeatmapCells, nodes: number, workloads: number): Margins {
  return getOrCreate(known, cells, () => measured(cells, nodes, workloads));
}

export function sumOver({ pods, cpu, memory, change }: Totals | HeatmapCells, members: readonly number[]): Sums {
  const sums = { pods: 0, cpu: 0, memory: 0, change: 0 };
  for (const member of members) {
    sums.pods += pods[member];
    sums.cpu += cpu[member];
    sums.memory += memory[member];
    sums.change += change[member];
  }
  return sums;
}
