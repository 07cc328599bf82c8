/** A decision changes one node, so nearly every node's score is the one that it had last time. */
export class RememberedScores {
  private readonly seen: Int32Array;
  private readonly scores: Float64Array;

  constructor(
    private readonly revisions: Int32Array,
    private readonly rate: (node: number) => number,
  ) {
    this.seen = new Int32Array(revisions.length);
    this.scores = new Float64Array(revisions.length);
  }

  get bytes(): number {
    return this.seen.byteLength + this.scores.byteLength;
  }

  recall(nodes: Int32Array, totals: Float64Array): void {
    const { revisions, seen, scores, rate } = this;
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      if (seen[node] !== revisions[node]) {
        seen[node] = revisions[node];
        scores[node] = rate(node);
      }
      totals[index] = scores[node];
    }
  }
}
