import { approximateQuantity } from '../../model/quantity';
import { plural } from '../../model/words';
import type { ClusterView } from '../../worker/views';
import type { Lane } from '../board/lanes';

export type Measure = 'pods' | 'cpu' | 'memory' | 'change';
export type Sums = Record<Measure, number>;

export interface Column {
  title: string;
  /** Undefined when the column sums a lane. */
  node?: string;
  /** The names of the nodes in it. */
  nodes: string[];
  total: Sums;
}

export interface Matrix {
  columns: Column[];
  /** Runs of columns, as on the board. None when each column is a lane. */
  groups: { title: string; first: number; count: number }[];
  /** For each workload, its cells by column; a cell that never held a pod is absent. */
  rows: { cells: Map<number, Sums>; total: Sums }[];
}

export function noSums(): Sums {
  return { pods: 0, cpu: 0, memory: 0, change: 0 };
}

export function buildMatrix({ nodes, workloads, cells }: ClusterView, lanes: Lane[], byLane: boolean): Matrix {
  const matrix: Matrix = {
    columns: [],
    groups: [],
    rows: workloads.map(() => ({ cells: new Map(), total: noSums() })),
  };
  const columnOf = new Uint32Array(nodes.length);
  function addColumn(title: string, members: number[], node?: string): void {
    for (const member of members) columnOf[member] = matrix.columns.length;
    matrix.columns.push({ title, node, nodes: members.map((member) => nodes[member].name), total: noSums() });
  }
  for (const { title, nodes: members } of lanes.filter((lane) => lane.nodes.length > 0)) {
    if (byLane) addColumn(title, members);
    else {
      matrix.groups.push({ title, first: matrix.columns.length, count: members.length });
      for (const member of members) addColumn(nodes[member].name, [member], nodes[member].name);
    }
  }

  cells.workload.forEach((workload, index) => {
    const row = matrix.rows[workload];
    const column = columnOf[cells.node[index]];
    const cell = row.cells.get(column) ?? noSums();
    row.cells.set(column, cell);
    for (const sums of [cell, row.total, matrix.columns[column].total]) {
      sums.pods += cells.pods[index];
      sums.cpu += cells.cpu[index];
      sums.memory += cells.memory[index];
      sums.change += cells.change[index];
    }
  });
  return matrix;
}

export function largest({ rows }: Matrix, measure: Measure): number {
  let most = 0;
  for (const { cells } of rows) for (const cell of cells.values()) most = Math.max(most, Math.abs(cell[measure]));
  return most;
}

export function figure(measure: Measure, value: number): string {
  if (measure === 'change') return value > 0 ? `+${value}` : String(value).replace('-', '−');
  return measure === 'cpu'
    ? String(Number((value / 1000).toFixed(value < 100 ? 3 : 2)))
    : approximateQuantity(measure, value);
}

export function sumsInWords(measure: Measure, sums: Sums): string {
  if (measure === 'pods') return plural(sums.pods, 'pod');
  if (measure === 'change') return sums.change === 0 ? 'no change' : `${figure(measure, sums.change)} in the last step`;
  return `${figure(measure, sums[measure])} ${measure === 'cpu' ? 'CPU' : 'of memory'}`;
}

export function sumsTip(title: string, sums: Sums): string {
  const requests = sums.pods > 0 ? `, requesting ${sumsInWords('cpu', sums)} and ${sumsInWords('memory', sums)}` : '';
  const change = sums.change === 0 ? '' : `\n${sumsInWords('change', sums)}`;
  return `${title}\n${sumsInWords('pods', sums)}${requests}${change}`;
}
