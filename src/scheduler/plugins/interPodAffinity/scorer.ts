import { plural } from '../../../model/words';
import { selectedBy, incomingTerms } from '../../cache/affinityTerms';
import { countAt } from '../../cache/podSets';
import type { ScorePlugin } from '../../plugin';
import { placeInWords } from '../podTopologySpread/constraints';
import { neighbours, selectorInWords, watchHolders, type Neighbours } from './neighbours';

export const interPodAffinityScorer: ScorePlugin = {
  id: 'InterPodAffinity',
  title: 'Pod affinity',
  description: 'Follows preferred pod affinity and anti-affinity, the pod’s own and those of running pods.',
  prepare(context) {
    const { pod, cache, args, behaviours } = context;
    const own = incomingTerms(pod, behaviours)
      .filter(({ kind }) => kind === 'preferred')
      .map((term) => neighbours(context, term, selectedBy([term], cache.objects)));
    if (own.length === 0 && args.ignorePreferredTermsOfExistingPods) return null;
    const hardWeight = args.hardPodAffinityWeight ?? 1;
    const holders = watchHolders(
      context,
      ({ kind }) => kind === 'preferred' || (kind === 'affinity' && hardWeight > 0),
    );
    const weightOf = ({ term }: Neighbours): number => term.weight || hardWeight;

    return {
      score(nodes, scores) {
        if (own.length + holders().length === 0) return false;
        const credits = [...own, ...holders()].filter(({ view }) => view.total > 0);
        if (credits.length === 0) return false;
        scores.fill(0, 0, nodes.length);
        for (const credit of credits) {
          const weight = weightOf(credit);
          for (let index = 0; index < nodes.length; index++)
            scores[index] += weight * countAt(credit.view, nodes[index]);
        }
        let least = behaviours.affinityRangeIncludesZero ? 0 : scores[0];
        let most = least;
        for (let index = 0; index < nodes.length; index++) {
          least = Math.min(least, scores[index]);
          most = Math.max(most, scores[index]);
        }
        for (let index = 0; index < nodes.length; index++) {
          scores[index] =
            most === least ? 0 : Math.trunc(behaviours.maxScore * ((scores[index] - least) / (most - least)));
        }
        return true;
      },
      evidence(node) {
        const inWords = (credit: Neighbours, which: string): string[] => {
          const count = countAt(credit.view, node);
          const points = count * weightOf(credit);
          return count
            ? [
                `${plural(count, 'pod')} ${which} ${placeInWords(credit.topology, node)} (${points > 0 ? '+' : ''}${points})`,
              ]
            : [];
        };
        const lines = [
          ...own.flatMap((credit) => inWords(credit, `with ${selectorInWords(credit.term)}`)),
          ...holders()
            .flatMap((credit) => inWords(credit, weightOf(credit) > 0 ? 'drawn to this pod' : 'shunning this pod'))
            .sort(),
        ];
        return lines.join(', ') || 'no pod nearby that matters';
      },
    };
  },
};
