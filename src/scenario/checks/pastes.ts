import { isUnknown, isUnknownOf } from '../../cluster/scheduling/undecided';
import { isActive } from '../../cluster/state/podRecord';
import { UNKNOWN_NODE } from '../../model/pasted';
import { areAutoscalersLeftOut } from '../why/gaps';
import type { Expectation } from './expectationFormat';
import type { SelectedPods } from './selectedPods';

/** Why what pasted tables and `describe` text leave out could change the answer. */
export function pasteDoubts({ cluster, pods, asksWhere }: SelectedPods, expected: Expectation): string[] {
  const { state, objects } = cluster;
  if (!state.get('gaps')) return [];
  const nodes = objects.list('Node');
  const { pods: selector, namespace, pending, ...claims } = expected;
  // A running pod makes no difference to how many of them are Pending, unless they may be none but such pods.
  const countsRunning = pods.length === 0 || Object.keys(claims).length > 0;
  const mayCount = cluster.pods
    .all()
    .filter((pod) => isActive(pod) && (namespace ?? pod.template.namespace) === pod.template.namespace)
    .some((pod) => isUnknown(cluster, pod, 'labels') && (countsRunning || !pod.node));
  const evicts = nodes.some(({ spec }) => spec?.taints?.some(({ effect }) => effect === 'NoExecute'));
  const doubts: [boolean, string][] = [
    [asksWhere && pods.some(({ node }) => node === UNKNOWN_NODE), 'where these pods are'],
    [!!selector && mayCount, 'the labels of some pods, which may count here'],
    [areAutoscalersLeftOut(cluster), 'enough to tell what the autoscalers would do'],
    [asksWhere && nodes.some((node) => isUnknownOf(cluster, node, 'labels')), 'all labels of the nodes'],
    [
      asksWhere && !state.get('assumes') && pods.some(({ node, decision }) => node && decision),
      'the nodes’ images or other pods’ affinity, which have a say in where these pods go',
    ],
    [
      evicts && state.get('step') > 0 && pods.some((pod) => isUnknown(cluster, pod, 'tolerations')),
      'whether these pods tolerate a taint that evicts',
    ],
  ];
  return doubts.flatMap(([applies, what]) => (applies ? `The pastes do not show ${what}.` : []));
}
