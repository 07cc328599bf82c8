import { canonical } from '../../model/hash';
import type { PluginArgs } from '../../model/schedulerConfiguration';
import type { Strategy } from '../config/presets';
import type { Context, ScorePlugin } from '../plugin';
import { scaledShare, usageScorer, usagesOf } from './resourceUsage';

type Shape = NonNullable<PluginArgs['shape']>;
type Rate = (requested: number, allocatable: number) => number;

const MAX_SHAPE_SCORE = 10;

function alongShape(shape: Shape, scale: number, utilization: number): number {
  const next = shape.findIndex((point) => utilization <= point.utilization);
  if (next <= 0) return shape[next === 0 ? 0 : shape.length - 1].score * scale;
  const [from, to] = [shape[next - 1], shape[next]];
  const rise = (to.score - from.score) * scale * (utilization - from.utilization);
  return from.score * scale + Math.trunc(rise / (to.utilization - from.utilization));
}

function rateOf(strategy: Strategy, { args, behaviours }: Context): Rate {
  const { maxScore, overfullNodeIsMostAllocated, scoringOmitsAbsentResources } = behaviours;
  if (strategy === 'LeastAllocated') {
    return (used, all) => (all === 0 || used > all ? 0 : scaledShare(all - used, all, maxScore));
  }
  if (strategy === 'MostAllocated') {
    const overfull = overfullNodeIsMostAllocated ? maxScore : 0;
    return (used, all) => (all === 0 ? 0 : used > all ? overfull : scaledShare(used, all, maxScore));
  }
  const shape = args.scoringStrategy?.requestedToCapacityRatio?.shape ?? args.shape ?? [];
  return (used, all) => {
    let utilization = 100;
    if (all > 0 && used <= all) {
      utilization = scoringOmitsAbsentResources ? scaledShare(used, all, 100) : 100 - scaledShare(all - used, all, 100);
    }
    return alongShape(shape, maxScore / MAX_SHAPE_SCORE, utilization);
  };
}

function allocationScorer(strategy: Strategy, title: string, description: string): ScorePlugin {
  return {
    id: 'NodeResourcesFit',
    title,
    description,
    prepare(context) {
      const { args, behaviours } = context;
      const usages = usagesOf(context, args.scoringStrategy?.resources ?? args.resources, true);
      const rate = rateOf(strategy, context);
      const shaped = strategy === 'RequestedToCapacityRatio';
      function weightedMean(node: number): number {
        let sum = 0;
        let weights = 0;
        for (let resource = 0; resource < usages.length; resource++) {
          const { weight, incoming, allocatable, requested } = usages[resource];
          if (allocatable[node] === 0 && behaviours.scoringOmitsAbsentResources) continue;
          const score = rate(requested[node] + incoming, allocatable[node]);
          if (shaped && score === 0) continue;
          sum += score * weight;
          weights += weight;
        }
        return weights === 0 ? 0 : shaped ? Math.round(sum / weights) : Math.floor(sum / weights);
      }
      return usageScorer(`${strategy} ${canonical(args)}`, usages, weightedMean);
    },
  };
}

export const allocationScorers: Record<Strategy, ScorePlugin> = {
  LeastAllocated: allocationScorer(
    'LeastAllocated',
    'Free room',
    'Prefers the nodes with the most CPU and memory left.',
  ),
  MostAllocated: allocationScorer('MostAllocated', 'Packing', 'Prefers the fullest nodes, so that others stay empty.'),
  RequestedToCapacityRatio: allocationScorer(
    'RequestedToCapacityRatio',
    'Target usage',
    'Scores how full a node is along the configured curve.',
  ),
};
