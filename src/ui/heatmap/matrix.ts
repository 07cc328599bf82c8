import { range } from 'd3';
import { plural } from '../../model/words';
import type { Cells, NodeView, WorkloadView } from '../../worker/views';
import { lanesOf, laneWord } from '../board/lanes';
import { distinctNames, qualifiedName } from '../workloads/wording';

export type Measure = 'pods' | 'cpu' | 'memory' | 'change';
export type Sums = Record<Measure, number>;

const MEASURES: Measure[] = ['pods', 'cpu', 'memory', 'change'];
/** More lanes than this have no room for a heading each. */
const MOST_GROUPS = 60;

type Workload = Pick<WorkloadView, 'key' | 'kind' | 'namespace' | 'name' | 'ordinal'>;

/** What a heatmap is drawn from. */
export interface Placement {
  nodes: readonly Pick<NodeView, 'name' | 'labels'>[];
  workloads: readonly Workload[];
  cells: Cells;
}

export interface Arrangement {
  placement: Placement;
  /** The label whose values are the lanes. */
  laneKey: string;
  byLane: boolean;
  byNamespace: boolean;
}

/** How many neighbouring columns, and rows, are summed into one because there is no room for each. */
export interface Grain {
  across: number;
  down: number;
}

export interface Column {
  title: string;
  /** Undefined when the column sums several nodes. */
  node?: string;
  /** The names of the nodes in it. */
  nodes: string[];
  total: Sums;
}

export interface Row {
  /** As short as it can be and still tell the row from the others. */
  brief: string;
  title: string;
  /** Undefined when the row sums several workloads. */
  workload?: Workload;
  /** Set when the row sums a namespace. */
  namespace?: string;
  total: Sums;
}

export interface Matrix {
  columns: Column[];
  /** Runs of columns, as on the board. None when each column is a lane. */
  groups: { title: string; first: number; count: number }[];
  rows: Row[];
  grain: Grain;
  /** By node name and by workload key. */
  columnOf: Map<string, number>;
  rowOf: Map<string, number>;
  /** The cells that hold or held a pod, row after row. Those of a row begin at its entry in `starts`. */
  cells: Record<Measure, Float64Array> & { starts: Uint32Array; column: Uint32Array };
}

interface Part {
  title: string;
  members: readonly number[];
}

const noSums = (): Sums => ({ pods: 0, cpu: 0, memory: 0, change: 0 });

/** Joins neighbours into parts of nearly equal size, none above `most`. */
function joined<Unit extends Part>(units: Unit[], most: number, noun: string): (Part & Partial<Unit>)[] {
  if (most === 1) return units;
  const count = Math.ceil(units.length / most);
  const edge = (index: number): number => Math.round((index * units.length) / count);
  return range(count).map((index) => {
    const run = units.slice(edge(index), edge(index + 1));
    if (run.length === 1) return run[0];
    const title = `${plural(run.length, noun)}, ${run[0].title} to ${run[run.length - 1].title}`;
    const part: Part = { title, members: run.flatMap(({ members }) => members) };
    return part as Part & Partial<Unit>;
  });
}

function columnRuns({ placement: { nodes }, laneKey, byLane }: Arrangement): { title?: string; units: Part[] }[] {
  const lanes = lanesOf(nodes, laneKey, []).filter((lane) => lane.nodes.length > 0);
  if (byLane) return [{ units: lanes.map(({ title, nodes }) => ({ title, members: nodes })) }];
  const unit = (node: number): Part => ({ title: nodes[node].name, members: [node] });
  return lanes.length > MOST_GROUPS
    ? [{ units: lanes.flatMap((lane) => lane.nodes.map(unit)) }]
    : lanes.map(({ title, nodes }) => ({ title, units: nodes.map(unit) }));
}

function rowUnits({ placement: { workloads }, byNamespace }: Arrangement): (Part & Omit<Row, 'total'>)[] {
  if (!byNamespace) {
    const briefs = distinctNames(workloads);
    return workloads.map((workload, row) => ({
      brief: briefs[row],
      title: qualifiedName(workload),
      workload,
      members: [row],
    }));
  }
  const members = new Map<string, number[]>();
  workloads.forEach(({ namespace }, row) => members.get(namespace)?.push(row) ?? members.set(namespace, [row]));
  return [...members.keys()].sort().map((namespace) => ({
    brief: namespace,
    title: `namespace ${namespace}`,
    namespace,
    members: members.get(namespace) ?? [],
  }));
}

/** The columns and rows that there are before any are joined. */
export function extentOf({ placement: { nodes, workloads }, laneKey, byLane, byNamespace }: Arrangement): Grain {
  return {
    across: byLane ? lanesOf(nodes, laneKey, []).filter((lane) => lane.nodes.length > 0).length : nodes.length,
    down: byNamespace ? new Set(workloads.map(({ namespace }) => namespace)).size : workloads.length,
  };
}

function sumCells(
  source: Cells,
  rowOf: Uint32Array,
  columnOf: Uint32Array,
  rows: Row[],
  columns: Column[],
): Matrix['cells'] {
  const { length } = source.workload;
  const ends = new Uint32Array(rows.length + 1);
  for (let cell = 0; cell < length; cell++) ends[rowOf[source.workload[cell]] + 1]++;
  for (let row = 0; row < rows.length; row++) ends[row + 1] += ends[row];
  const byRow = new Uint32Array(length);
  for (let cell = 0; cell < length; cell++) byRow[ends[rowOf[source.workload[cell]]]++] = cell;

  const room = Math.min(length, rows.length * columns.length);
  const starts = new Uint32Array(rows.length + 1);
  const column = new Uint32Array(room);
  const [pods, cpu, memory, change] = MEASURES.map(() => new Float64Array(room));
  const slots = new Int32Array(columns.length).fill(-1);
  let used = 0;
  for (let row = 0, next = 0; row < rows.length; starts[++row] = used) {
    for (; next < ends[row]; next++) {
      const cell = byRow[next];
      const place = columnOf[source.node[cell]];
      if (slots[place] < starts[row]) column[(slots[place] = used++)] = place;
      const slot = slots[place];
      pods[slot] += source.pods[cell];
      cpu[slot] += source.cpu[cell];
      memory[slot] += source.memory[cell];
      change[slot] += source.change[cell];
    }
  }

  const cells = { starts, column, pods, cpu, memory, change };
  for (const measure of MEASURES) {
    const values = cells[measure];
    const across = new Float64Array(columns.length);
    rows.forEach(({ total }, row) => {
      let sum = 0;
      for (let slot = starts[row]; slot < starts[row + 1]; slot++) {
        sum += values[slot];
        across[column[slot]] += values[slot];
      }
      total[measure] = sum;
    });
    columns.forEach(({ total }, place) => (total[measure] = across[place]));
  }
  return cells;
}

export function buildMatrix(arrangement: Arrangement, grain: Grain = { across: 1, down: 1 }): Matrix {
  const { placement, laneKey, byLane, byNamespace } = arrangement;
  const { nodes, workloads } = placement;
  const matrix: Omit<Matrix, 'cells'> = {
    columns: [],
    groups: [],
    rows: [],
    grain,
    columnOf: new Map(),
    rowOf: new Map(),
  };
  const { columns, groups, rows } = matrix;

  const columnOf = new Uint32Array(nodes.length);
  for (const run of columnRuns(arrangement)) {
    const parts = joined(run.units, grain.across, byLane ? laneWord(laneKey) : 'node');
    if (run.title !== undefined) groups.push({ title: run.title, first: columns.length, count: parts.length });
    for (const { title, members } of parts) {
      for (const member of members) matrix.columnOf.set(nodes[member].name, (columnOf[member] = columns.length));
      const names = members.map((member) => nodes[member].name);
      columns.push({ title, node: byLane || names.length > 1 ? undefined : title, nodes: names, total: noSums() });
    }
  }

  const rowOf = new Uint32Array(workloads.length);
  const parts = joined(rowUnits(arrangement), grain.down, byNamespace ? 'namespace' : 'workload');
  for (const { title, brief, workload, namespace, members } of parts) {
    for (const member of members) matrix.rowOf.set(workloads[member].key, (rowOf[member] = rows.length));
    const first = workloads[members[0]][byNamespace ? 'namespace' : 'name'];
    rows.push({ title, brief: brief ?? `${first} …`, workload, namespace, total: noSums() });
  }
  return { ...matrix, cells: sumCells(placement.cells, rowOf, columnOf, rows, columns) };
}

export function sumsAt({ cells }: Matrix, row: number, column: number): Sums {
  const start = cells.starts[row];
  const found = cells.column.subarray(start, cells.starts[row + 1]).indexOf(column);
  if (found < 0) return noSums();
  const slot = start + found;
  return { pods: cells.pods[slot], cpu: cells.cpu[slot], memory: cells.memory[slot], change: cells.change[slot] };
}

/** One value for every column. */
export function valuesIn({ cells, columns }: Matrix, row: number, measure: Measure): Float64Array {
  const values = new Float64Array(columns.length);
  for (let slot = cells.starts[row]; slot < cells.starts[row + 1]; slot++)
    values[cells.column[slot]] = cells[measure][slot];
  return values;
}

export function largest({ cells }: Matrix, measure: Measure): number {
  const values = cells[measure];
  let most = 0;
  for (let slot = 0; slot < values.length; slot++) most = Math.max(most, Math.abs(values[slot]));
  return most;
}
