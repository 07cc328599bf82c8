import type { ScorePlugin } from '../plugin';
import { usageScorer, usagesOf, type Usage } from './resourceUsage';

function fractionOf({ incoming, allocatable, requested }: Usage, node: number): number {
  return allocatable[node] === 0 ? 1 : (requested[node] + incoming) / allocatable[node];
}

/** The standard deviation of the shares in use. The order of operations decides how it rounds. */
function deviation(fractions: Float64Array, count: number): number {
  if (count < 2) return 0;
  if (count === 2) return Math.abs((fractions[0] - fractions[1]) / 2);
  const shares = fractions.subarray(0, count);
  const mean = shares.reduce((sum, share) => sum + share, 0) / count;
  return Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) * (share - mean), 0) / count);
}

export const balancedAllocation: ScorePlugin = {
  id: 'NodeResourcesBalancedAllocation',
  title: 'Balance',
  description: 'Prefers nodes where CPU and memory would be equally full.',
  prepare(context) {
    const { balance, balanceSkipsEmptyPods, maxScore } = context.behaviours;
    const usages = usagesOf(context, context.args.resources, balance !== 'deviation');
    if (balanceSkipsEmptyPods && usages.every(({ incoming }) => incoming === 0)) return null;
    const fractions = new Float64Array(usages.length);

    function byDeviation(node: number): number {
      let count = 0;
      for (let resource = 0; resource < usages.length; resource++) {
        const usage = usages[resource];
        if (usage.allocatable[node] > 0) fractions[count++] = Math.min(1, fractionOf(usage, node));
      }
      return (1 - deviation(fractions, count)) * maxScore;
    }

    function byDifference(node: number): number {
      const cpu = fractionOf(usages[0], node);
      const memory = fractionOf(usages[1], node);
      if (cpu >= 1 || memory >= 1) return 0;
      const gap = Math.abs(cpu - memory);
      return balance === 'tenths' ? maxScore - gap * maxScore : (1 - gap) * maxScore;
    }

    const rate = balance === 'deviation' ? byDeviation : byDifference;
    return usageScorer('balance', usages, (node) => Math.trunc(rate(node)));
  },
};
