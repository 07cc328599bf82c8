import type { Node } from '../../model/kinds/node';
import { labelOf } from '../../model/labels';
import { getOrCreate } from '../../model/maps';
import type { NodeTable } from './nodeTable';

/** Nodes grouped by a value, such as that of a label. */
export interface Topology {
  key: string;
  /** Per slot, an index into `values`; -1 for a node without a value. */
  domains: Int32Array;
  values: string[];
}

export interface Range {
  least: number;
  most: number;
}

function widened({ least, most }: Range, values: Int32Array, slots: ArrayLike<number>): Range {
  for (let index = 0; index < slots.length; index++) {
    const value = values[slots[index]];
    if (value < least) least = value;
    else if (value > most) most = value;
  }
  return { least, most };
}

/** Per-node numbers that depend on nothing but the node and their key. Each is computed again only where a node changed. */
export class Columns {
  bytes = 0;
  private readonly columns = new Map<string, { values: Int32Array; changesSeen: number }>();
  private readonly domainIds = new Map<string, { ids: Map<string, number>; values: string[] }>();
  private readonly ranges = new WeakMap<Int32Array, Range>();
  private changes: number[] = [];
  /** The changes from here on only added nodes, which can widen a range but not narrow it. */
  private addingSince = 0;

  constructor(private readonly nodes: NodeTable) {}

  nodeChanged(slot: number, joinedOthers: boolean): void {
    this.changes.push(slot);
    if (!joinedOthers) this.addingSince = this.changes.length;
    if (this.changes.length > this.nodes.capacity) this.clear();
  }

  clear(): void {
    this.columns.clear();
    this.domainIds.clear();
    this.changes = [];
    this.addingSince = this.bytes = 0;
  }

  /** `key` must tell apart all that `compute` depends on. */
  get(key: string, compute: (node: Node) => number | boolean): Int32Array {
    const { nodes, changes } = this;
    let column = this.columns.get(key);
    let stale: ArrayLike<number>;
    if (column?.values.length === nodes.capacity) {
      if (column.changesSeen === changes.length) return column.values;
      stale = changes.slice(column.changesSeen);
    } else {
      column = { values: new Int32Array(nodes.capacity), changesSeen: 0 };
      this.columns.set(key, column);
      this.bytes += column.values.byteLength + key.length;
      stale = nodes.order();
    }
    const { values } = column;
    if (column.changesSeen < this.addingSince) this.ranges.delete(values);
    for (let index = 0; index < stale.length; index++)
      if (nodes.has(stale[index])) values[stale[index]] = Number(compute(nodes.at(stale[index])));
    const range = this.ranges.get(values);
    if (range) this.ranges.set(values, widened(range, values, stale));
    column.changesSeen = changes.length;
    return values;
  }

  /** Over all nodes, of a column that `get` has given since the last of them changed. */
  rangeOf(values: Int32Array): Range {
    return getOrCreate(this.ranges, values, () => {
      const order = this.nodes.order();
      const first = values[order[0] ?? 0];
      return widened({ least: first, most: first }, values, order);
    });
  }

  topology(key: string, read = (node: Node): string | undefined => labelOf(node.metadata.labels, key)): Topology {
    const { ids, values } = getOrCreate(this.domainIds, key, () => ({ ids: new Map(), values: [] }));
    const domains = this.get(`topology ${key}`, (node) => {
      const value = read(node);
      return value === undefined ? -1 : getOrCreate(ids, value, () => values.push(value) - 1);
    });
    return { key, domains, values };
  }
}
