import { sum } from 'd3';
import type { Labels } from '../../model/labels';
import type { FormerCell, HeatmapCells, NodeView, PendingView, WorkloadView } from '../../worker/protocol/views';
import { lanesOf, laneValue, type Lane } from '../nodes/lanes';
import type { Measure } from '../store/heatmap';
import { distinctNames, qualifiedName } from '../workloads/wording';
import { marginsOf, sumOver, type Sums } from './margins';

export type { Measure, Sums };

type Workload = Pick<WorkloadView, 'key' | 'kind' | 'namespace' | 'name' | 'ordinal'>;

/** What a heatmap is drawn from. */
export interface Placement {
  nodes: readonly Pick<NodeView, 'name' | 'labels'>[];
  workloads: readonly Workload[];
  cells: HeatmapCells;
  former?: readonly FormerCell[];
  pending?: readonly Pick<PendingView, 'workload' | 'count'>[];
}

export interface Arrangement {
  placement: Placement;
  /** The label whose values are the lanes. */
  laneKey: string;
  byLane: boolean;
  byNamespace: boolean;
}

export interface Column {
  title: string;
  /** Undefined when the column sums a lane. */
  node?: string;
  /** Indexes of its nodes. */
  members: readonly number[];
  total: Sums;
}

export interface RowSource {
  /** As short as it can be and still tell the row from the others. */
  brief: string;
  title: string;
  /** Undefined when the row sums several workloads. */
  workload?: Workload;
  /** Set when the row sums a namespace. */
  namespace?: string;
  /** Indexes of its workloads. */
  members: readonly number[];
}

export type Row = RowSource & { total: Sums };

/** What a column's or a row's `change` must add to that of its cells. -1 stands for what is no longer there. */
interface Correction {
  workload: number;
  column: number;
  change: number;
}

export interface Matrix {
  columns: Column[];
  /** Runs of columns. None when each column is a lane. */
  groups: { title: string; first: number; count: number }[];
  rows: Row[];
  total: Sums;
  /** Cells are summed only when they are read. `starts` goes by workload, and `columnAt` by node. */
  source: { cells: HeatmapCells; starts: Uint32Array; columnAt: Uint32Array; corrections: Correction[] };
}

export function workloadRows(workloads: readonly Workload[]): RowSource[] {
  const briefs = distinctNames(workloads);
  return workloads.map((workload, row) => ({
    brief: briefs[row],
    title: qualifiedName(workload),
    workload,
    members: [row],
  }));
}

export function namespaceRows(workloads: readonly Workload[]): RowSource[] {
  const members = new Map<string, number[]>();
  workloads.forEach(({ namespace }, row) => members.get(namespace)?.push(row) ?? members.set(namespace, [row]));
  return [...members.keys()].sort().map((namespace) => ({
    brief: namespace,
    title: `namespace ${namespace}`,
    namespace,
    members: members.get(namespace) ?? [],
  }));
}

/** A lane's pods of before are those on the nodes that were in it then. */
function correctionsOf(
  former: readonly FormerCell[],
  columnAt: Uint32Array,
  laneOf: ((labels: Labels) => number) | null,
): Correction[] {
  return former.flatMap(({ workload, node, labels, pods }) => {
    const now = node < 0 ? -1 : columnAt[node];
    const counted = node >= 0 && workload >= 0;
    return [
      ...(counted ? [{ workload, column: now, change: pods }] : []),
      { workload, column: laneOf ? laneOf(labels) : now, change: -pods },
    ];
  });
}

/** With a column for each node of the lanes, or with `summed` for each lane that has any. */
export function matrixOf(
  placement: Placement,
  lanes: readonly Lane[],
  laneKey: string,
  summed: boolean,
  sources: RowSource[],
): Matrix {
  const { nodes, workloads, cells, former = [] } = placement;
  const { starts, byNode, byWorkload } = marginsOf(cells, nodes.length, workloads.length);
  const columnAt = new Uint32Array(nodes.length);
  const [columns, groups]: [Column[], Matrix['groups']] = [[], []];
  const add = (title: string, members: readonly number[], node?: string): void => {
    for (const member of members) columnAt[member] = columns.length;
    columns.push({ title, node, members, total: sumOver(byNode, members) });
  };
  const filled = lanes.filter((lane) => lane.nodes.length > 0);
  for (const { title, nodes: members } of filled) {
    if (summed) add(title, members);
    else groups.push({ title, first: columns.length, count: members.length });
    if (!summed) for (const member of members) add(nodes[member].name, [member], nodes[member].name);
  }

  const laneOf = (labels: Labels): number =>
    filled.findIndex(({ value, everything }) => everything || value === laneValue({ labels }, laneKey));
  const corrections = correctionsOf(former, columnAt, summed ? laneOf : null);
  const total = sumOver(byWorkload, [...workloads.keys()]);
  const byRow = new Float64Array(workloads.length);
  for (const { workload, column, change } of corrections) {
    total.change += change;
    if (column >= 0) columns[column].total.change += change;
    if (workload >= 0) byRow[workload] += change;
  }
  const rows = sources.map((source) => {
    const sums = sumOver(byWorkload, source.members);
    for (const member of source.members) sums.change += byRow[member];
    return { ...source, total: sums };
  });
  return { columns, groups, rows, total, source: { cells, starts, columnAt, corrections } };
}

export interface WholeMatrix extends Matrix {
  /** Each row's Pending pods, which no column holds. Null where there are none at all. */
  pending: number[] | null;
}

/** Every workload or namespace in its own order, for a table or a file. */
export function buildMatrix({ placement, laneKey, byLane, byNamespace }: Arrangement): WholeMatrix {
  const { nodes, workloads, pending = [] } = placement;
  const rows = (byNamespace ? namespaceRows : workloadRows)(workloads);
  const counts = new Uint32Array(workloads.length);
  for (const { workload, count } of pending) counts[workload] += count;
  return {
    ...matrixOf(placement, lanesOf(nodes, laneKey, []), laneKey, byLane, rows),
    pending: pending.length > 0 ? rows.map(({ members }) => sum(members, (member) => counts[member])) : null,
  };
}

/** The columns from the first to before the second. */
type Range = readonly [from: number, to: number];

/** One value for every column in the range. */
export function valuesIn(matrix: Matrix, row: number, measure: Measure, range?: Range): Float64Array {
  const [from, to] = range ?? [0, matrix.columns.length];
  const { cells, starts, columnAt, corrections } = matrix.source;
  const { node, [measure]: amounts } = cells;
  const { members } = matrix.rows[row];
  const values = new Float64Array(to - from);
  const add = (column: number, amount: number): void => {
    if (column >= from && column < to) values[column - from] += amount;
  };
  for (const member of members)
    for (let cell = starts[member]; cell < starts[member + 1]; cell++) add(columnAt[node[cell]], amounts[cell]);
  if (measure !== 'change') return values;
  for (const { workload, column, change } of corrections) if (members.includes(workload)) add(column, change);
  return values;
}

export function sumsIn(matrix: Matrix, row: number, range?: Range): (column: number) => Sums {
  const [pods, cpu, memory, change] = (['pods', 'cpu', 'memory', 'change'] as const).map((one) =>
    valuesIn(matrix, row, one, range),
  );
  return (column) => {
    const at = column - (range?.[0] ?? 0);
    return { pods: pods[at], cpu: cpu[at], memory: memory[at], change: change[at] };
  };
}

/** Of the cells in the rows that `counts` lets through. */
export function largest(matrix: Matrix, measure: Measure, counts: (row: Row) => boolean = () => true): number {
  const { starts, cells } = matrix.source;
  const single = matrix.groups.length > 0;
  let most = 0;
  matrix.rows.forEach((row, index) => {
    if (!counts(row)) return;
    const [member] = row.members;
    const values =
      single && row.members.length === 1
        ? cells[measure].subarray(starts[member], starts[member + 1])
        : valuesIn(matrix, index, measure);
    for (let at = 0; at < values.length; at++) most = Math.max(most, Math.abs(values[at]));
  });
  return most;
}

/** At most so many of its cells hold or held a pod. */
export function cellsInUse({ rows, columns, source }: Matrix): number {
  return Math.min(source.cells.node.length, rows.length * columns.length);
}
