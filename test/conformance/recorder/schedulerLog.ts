type ByNode = Record<string, number>;

export interface Scoring {
  scores?: Record<string, ByNode>;
  totals?: ByNode;
}

const ATTEMPT = /Attempting to schedule pod(?:: |" pod=")([^\s"]+)/;

/** The weighted scores and totals of a pod's first attempt, in whichever form the release logs them. */
export function scoringOf(log: string[], pod: string): Scoring {
  const start = log.findIndex((line) => ATTEMPT.exec(line)?.[1] === pod);
  const scoring: Scoring = {};
  const scoresOf = (plugin: string): ByNode => ((scoring.scores ??= {})[plugin] ??= {});
  for (const line of start < 0 ? [] : log.slice(start + 1)) {
    if (ATTEMPT.test(line)) break;
    const single = /Plugin scored node.* plugin="(\w+)" node="(\S+)" score=(-?\d+)/.exec(line);
    if (single) scoresOf(single[1])[single[2]] = Number(single[3]);
    const list = /Plugin (\w+) scores on \S+ => (.*)/.exec(line);
    if (list)
      for (const [, node, score] of list[2].matchAll(/\{(\S+) (-?\d+)\}/g)) scoresOf(list[1])[node] = Number(score);
    const total = /final score.* node="(\S+)" score=(-?\d+)/.exec(line) ?? /Host (\S+) => Score (-?\d+)/.exec(line);
    if (total) (scoring.totals ??= {})[total[1]] = Number(total[2]);
  }
  return scoring;
}

/** The node that a pod's volumes were reserved on, which is logged before the pod is bound. */
export function reservedNode(log: string[], pod: string): string | undefined {
  const line = log.find((line) => line.includes('AssumePodVolumes') && line.includes(`"${pod}"`));
  return line && /node[= ]"(\S+)"/.exec(line)?.[1];
}

export function nodesSearched(log: string[], pod: string): { evaluated: number; feasible: number } | undefined {
  const counts = /evaluatedNodes=(\d+) feasibleNodes=(\d+)|(\d+) nodes evaluated, (\d+) nodes were found feasible/;
  const match = counts.exec(log.find((line) => line.includes(pod) && counts.test(line)) ?? '');
  return match ? { feasible: Number(match[2] ?? match[4]), evaluated: Number(match[1] ?? match[3]) } : undefined;
}

/** Why a scheduler would not start, without the log's own decoration. */
export function refusalIn(log: string[]): string {
  const fatal = log.find((line) => /^(F\d{4} |panic: |Error: )|"command failed"/.test(line));
  const line = fatal ?? log.filter((line) => line.trim() && !/^[IW]\d{4} /.test(line)).join('\n');
  const quoted = /"command failed" err=(".*")$/.exec(line)?.[1];
  return quoted ? (JSON.parse(quoted) as string) : line.replace(/^([EF]\d{4} [^\]]*\] |Error: )/, '');
}
