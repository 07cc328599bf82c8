import { zoneKeyOf } from '../../model/node';
import { plural } from '../../model/words';
import type { Context, ScorePlugin, Scorer } from '../plugin';
import { controllerSelectors, podsMatching, serviceSelectors, type Selector } from './siblings';

const ZONE_SHARE = 2 / 3;

function spreadScorer(context: Context, selectors: Selector[]): Scorer | null {
  const { pod, cache, behaviours } = context;
  if (pod.spec.topologySpreadConstraints?.length) return null;
  const joined = behaviours.selectorSpreadNeedsAllSelectors && selectors.length ? [selectors.flat()] : selectors;
  const { perNode } = podsMatching(context, joined);
  const { domains, values } = cache.columns.topology(
    'region and zone',
    (node) => zoneKeyOf(node, !behaviours.readsStableZoneLabels) || undefined,
  );
  const perZone = new Int32Array(values.length);
  const float = behaviours.earlyRounding ? Math.fround : (value: number) => value;
  const emptiness = (count: number, most: number): number =>
    most === 0 ? behaviours.maxScore : float(behaviours.maxScore * float((most - count) / most));

  return {
    score(nodes, scores) {
      perZone.fill(0);
      let mostOnNode = 0;
      let mostInZone = 0;
      for (const node of nodes) {
        const count = perNode.get(node) ?? 0;
        mostOnNode = Math.max(mostOnNode, count);
        if (domains[node] >= 0) mostInZone = Math.max(mostInZone, (perZone[domains[node]] += count));
      }
      nodes.forEach((node, index) => {
        let score = emptiness(perNode.get(node) ?? 0, mostOnNode);
        if (domains[node] >= 0) {
          const zoneScore = emptiness(perZone[domains[node]], mostInZone);
          score = float(float(score * float(1 - ZONE_SHARE)) + float(float(ZONE_SHARE) * zoneScore));
        }
        scores[index] = Math.trunc(score);
      });
      return true;
    },
    evidence(node) {
      if (selectors.length === 0) return 'no Service or controller groups this pod';
      const inZone = domains[node] < 0 ? '' : `, ${perZone[domains[node]]} in its zone`;
      return `${plural(perNode.get(node) ?? 0, 'sibling')} on the node${inZone}`;
    },
  };
}

export const selectorSpread: ScorePlugin = {
  id: 'SelectorSpread',
  title: 'Sibling spread',
  description: 'Prefers nodes and zones with fewer pods of the same Service or controller.',
  prepare: (context) => spreadScorer(context, [...serviceSelectors(context), ...controllerSelectors(context)]),
};

export const serviceSpreading: ScorePlugin = {
  id: 'ServiceSpreading',
  title: 'Service spread',
  description: 'Prefers nodes and zones with fewer pods of the same Service.',
  prepare: (context) => spreadScorer(context, serviceSelectors(context)),
};
