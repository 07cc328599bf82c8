import type { NodeTable } from './nodeTable';

/** Adds something to `sums` for each of the first `count` nodes. Both go by the same index. */
export type BatchScorer = (nodes: Int32Array, count: number, sums: Float64Array) => void;

/** The narrow kind wherever the weights allow, since hundreds of these compete for the processor's cache. */
export type Scores = Uint16Array | Float64Array;

/** Shared by all decisions, so that none allocates. */
const scratch = { stale: new Int32Array(0), sums: new Float64Array(0) };

/** Without a branch, since the processor cannot guess which nodes have changed. */
function gather(nodes: Int32Array, scores: Scores, unknown: number, found: Int32Array): number {
  let count = 0;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    found[count] = node;
    count += +(scores[node] === unknown);
  }
  return count;
}

/** A decision changes one node, so nearly every node's score is the one that it had last time. */
export class ScoreCache {
  /** By slot. Call `forgetChanged` or `update` first. */
  readonly scores: Scores;
  /** Stands for a score that is yet to be worked out, and is higher than any. */
  readonly unknown: number;
  private changesSeen: number;

  constructor(
    private readonly table: NodeTable,
    highest: number,
    private readonly rate: BatchScorer,
  ) {
    this.unknown = highest + 1;
    this.scores = new (this.unknown < 2 ** 16 ? Uint16Array : Float64Array)(table.slotsUsed).fill(this.unknown);
    this.changesSeen = table.changeCount;
    if (scratch.stale.length < table.capacity) {
      scratch.stale = new Int32Array(table.capacity);
      scratch.sums = new Float64Array(table.capacity);
    }
  }

  /** Room to list the nodes for `fillIn`. */
  get stale(): Int32Array {
    return scratch.stale;
  }

  update(nodes: Int32Array): void {
    this.forgetChanged();
    this.fillIn(gather(nodes, this.scores, this.unknown, scratch.stale));
  }

  /** Scores the first so many of `stale`. */
  fillIn(count: number): void {
    const { scores } = this;
    const { stale, sums } = scratch;
    this.rate(stale, count, sums);
    for (let index = 0; index < count; index++) {
      scores[stale[index]] = sums[index];
      sums[index] = 0;
    }
  }

  forgetChanged(): void {
    const { scores, unknown, changesSeen } = this;
    const { lastChanged, changeCount } = this.table;
    const { length } = lastChanged;
    if (changeCount - changesSeen > length) scores.fill(unknown);
    else
      for (let change = changesSeen; change < changeCount; change++)
        scores[lastChanged[change & (length - 1)]] = unknown;
    this.changesSeen = changeCount;
  }
}
