import { tolerates } from '../../model/taints';
import { UNSCHEDULABLE_TAINT } from '../../model/wellKnown';
import { maskFilter, type FilterPlugin } from '../plugin';

export const nodeUnschedulable: FilterPlugin = {
  title: 'Not cordoned',
  prepare({ pod, cache, wording }) {
    if (tolerates(pod.spec.tolerations, { key: UNSCHEDULABLE_TAINT, effect: 'NoSchedule' })) return null;
    return maskFilter(
      cache.columns.get('uncordoned', (node) => !node.spec?.unschedulable),
      () => ({ reasons: [wording.unschedulable], unresolvable: true, plain: 'It is cordoned.', cause: 'cordoned' }),
    );
  },
};
