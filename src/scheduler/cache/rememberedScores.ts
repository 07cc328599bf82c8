import type { NodeTable } from './nodeTable';

/** The narrow kind wherever the weights allow, since hundreds of these compete for the processor's cache. */
export type Bounds = Uint16Array | Float64Array;

/** A decision changes one node, so nearly every node's score is the one that it had last time. */
export class RememberedScores {
  /** By slot: the score, or more than any score where it is not known. Only after `catchUp`. */
  readonly bounds: Bounds;
  private readonly unknown: number;
  private changesSeen: number;

  constructor(
    private readonly nodes: NodeTable,
    highest: number,
    private readonly rate: (node: number) => number,
  ) {
    this.unknown = highest + 1;
    this.bounds = new (this.unknown < 2 ** 16 ? Uint16Array : Float64Array)(nodes.slotsUsed).fill(this.unknown);
    this.changesSeen = nodes.changeCount;
  }

  catchUp(): void {
    const { bounds, unknown, changesSeen } = this;
    const { lastChanged, changeCount } = this.nodes;
    const { length } = lastChanged;
    if (changeCount - changesSeen > length) bounds.fill(unknown);
    else
      for (let change = changesSeen; change < changeCount; change++)
        bounds[lastChanged[change & (length - 1)]] = unknown;
    this.changesSeen = changeCount;
  }

  at(node: number): number {
    const known = this.bounds[node];
    return known === this.unknown ? (this.bounds[node] = this.rate(node)) : known;
  }
}
