function copyFresh(
  nodes: Int32Array,
  revisions: Int32Array,
  seen: Int32Array,
  scores: Float64Array,
  totals: Float64Array,
  stale: Int32Array,
): number {
  let staleCount = 0;
  for (let index = 0, { length } = nodes; index < length; index++) {
    const node = nodes[index];
    totals[index] = scores[node];
    if (seen[node] !== revisions[node]) stale[staleCount++] = index;
  }
  return staleCount;
}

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

  /** `stale` is scratch space. The loop over all nodes makes no call, which lets it compile to far less. */
  recall(nodes: Int32Array, totals: Float64Array, stale: Int32Array): void {
    const { revisions, seen, scores, rate } = this;
    const staleCount = copyFresh(nodes, revisions, seen, scores, totals, stale);
    for (let at = 0; at < staleCount; at++) {
      const node = nodes[stale[at]];
      seen[node] = revisions[node];
      totals[stale[at]] = scores[node] = rate(node);
    }
  }
}
