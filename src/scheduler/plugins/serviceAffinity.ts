import * as z from 'zod';
import { formatLabels, labelOf, type Labels } from '../../model/labels';
import { texts } from '../../model/schema';
import { hasLabels, requirementsOf } from '../../model/selectors';
import { plural } from '../../model/words';
import type { FilterPlugin, Plugin, ScorePlugin } from '../plugin';
import { podsMatching, serviceSelectors } from './siblings';

const schema = z.object({ affinityLabels: texts, antiAffinityLabelsPreference: texts });
type Args = z.infer<typeof schema>;

const filter: FilterPlugin<Args> = {
  title: 'Service stays together',
  obstacle: 'policy',
  wakesOn: ['podGone'],
  prepare(context) {
    const { pod, cache, args, behaviours, wording } = context;
    const services = serviceSelectors(context).slice(0, 1);
    const followed =
      behaviours.serviceAffinityFollowsPodLabels && services.length
        ? [requirementsOf({ matchLabels: pod.labels })]
        : services;
    const perNode = cache.podSets.perNode(podsMatching(context, followed, true));
    let wanted: Labels = {};
    return {
      readsEveryLabel: followed !== services,
      refresh() {
        // The real scheduler follows whichever sibling it meets first. Ours is on the oldest node.
        const first = perNode.findIndex((count) => count > 0);
        const led = first < 0 ? undefined : cache.nodes.at(first).metadata.labels;
        wanted = Object.fromEntries(
          (args.affinityLabels ?? []).flatMap((key) => {
            const value = labelOf(pod.spec.nodeSelector, key) ?? labelOf(led, key);
            return value === undefined ? [] : [[key, value]];
          }),
        );
      },
      passes: (node) => hasLabels(cache.nodes.at(node).metadata.labels, wanted),
      explain: () => ({
        reasons: [wording.serviceAffinity],
        unresolvable: false,
        plain: `The policy keeps this pod and its Service on nodes with ${formatLabels(wanted)}.`,
        cause: `outside the Service's ${formatLabels(wanted)}`,
      }),
    };
  },
};

const score: ScorePlugin<Args> = {
  id: 'ServiceAntiAffinity',
  title: 'Service across zones',
  description: 'Prefers the values of a label, such as zone, that hold fewer of the Service’s pods.',
  prepare(context) {
    const { cache, args, behaviours } = context;
    const siblings = podsMatching(
      context,
      serviceSelectors(context).slice(0, 1),
      !behaviours.serviceAntiAffinityCountsFeasibleOnly,
    );
    const topologies = (args.antiAffinityLabelsPreference ?? []).map((key) => {
      const topology = cache.columns.topology(key);
      return { ...topology, counts: new Int32Array(topology.values.length) };
    });
    const float = behaviours.earlyRounding ? Math.fround : (value: number) => value;
    const perNode = cache.podSets.perNode(siblings);
    let total = 0;
    return {
      preScore(nodes) {
        let feasibleTotal = 0;
        for (const { counts } of topologies) counts.fill(0);
        for (const node of nodes) {
          const count = perNode[node];
          feasibleTotal += count;
          for (const { domains, counts } of topologies) if (domains[node] >= 0) counts[domains[node]] += count;
        }
        total = behaviours.serviceAntiAffinityCountsFeasibleOnly ? feasibleTotal : siblings.total;
        return behaviours.maxScore;
      },
      score(node) {
        let score = 0;
        for (const { domains, counts } of topologies) {
          if (domains[node] < 0) continue;
          const emptiness = total === 0 ? 1 : float((total - counts[domains[node]]) / total);
          score += float(behaviours.maxScore * emptiness) / topologies.length;
        }
        return Math.trunc(score);
      },
      evidence: (node) =>
        topologies
          .map(({ key, domains, values, counts }) =>
            domains[node] < 0
              ? `has no ${key} label`
              : `${plural(counts[domains[node]], 'sibling')} in ${key}=${values[domains[node]]}`,
          )
          .join(', '),
    };
  },
};

export const serviceAffinity: Plugin<Args> = { name: 'ServiceAffinity', args: { schema }, filter, score };
