import type { Node } from '../../model/kinds/node';
import { groupOf, isAutoscaled } from '../../model/kinds/nodeGroup';
import type { Cluster } from '../cluster';
import { wouldGuess } from '../scheduling/undecided';
import type { PodRecord } from '../state/podRecord';
import type { NodeAutoscaler } from './cloud';
import { hasGroups } from './clusterAutoscaler/groups';
import { scaleUpOutlook } from './clusterAutoscaler/growing';
import { scaleDownOutlooks } from './clusterAutoscaler/shrinking';
import { disruptionOutlooks } from './karpenter/disruption';
import { hasPools, poolNameOf } from './karpenter/pools';
import { provisioningOutlook } from './karpenter/provisioning';
import { wantsNode } from './looks';
import type { ScaleDownOutlook } from './reasons';
import type { ScaleUpOutlook } from './scaleUpOutlook';

// These run the autoscalers' own planning on the cluster as it is, and change nothing.

export const hasAutoscaler = (cluster: Cluster): boolean => hasGroups(cluster) || hasPools(cluster);

export function autoscalerOf({ objects }: Cluster, node: Node): NodeAutoscaler | undefined {
  if (objects.get('NodePool', '', poolNameOf(node) ?? '')) return 'karpenter';
  const group = groupOf(objects.list('NodeGroup'), node);
  return group && isAutoscaled(group) ? 'cluster-autoscaler' : undefined;
}

/** One for each autoscaler that the cluster has, if the pod is waiting for a node. */
export function podOutlooks(cluster: Cluster, pod: PodRecord): ScaleUpOutlook[] {
  if (pod.node !== null || !wantsNode(pod)) return [];
  return [
    ...(hasGroups(cluster) ? [scaleUpOutlook(cluster, pod)] : []),
    ...(hasPools(cluster) ? [provisioningOutlook(cluster, pod)] : []),
  ];
}

export const outlooksInWords = (outlooks: ScaleUpOutlook[]): string =>
  outlooks.flatMap(({ plain, pools }) => [plain, ...pools.map((one) => `${one.pool}: ${one.plain}`)]).join(' ');

/** By name, for those of the nodes that an autoscaler manages. */
export function nodeOutlooks(cluster: Cluster, nodes: readonly Node[]): Map<string, ScaleDownOutlook> {
  if (wouldGuess(cluster)) return new Map();
  const judged = (by: NodeAutoscaler, judge: typeof scaleDownOutlooks): [string, ScaleDownOutlook][] => {
    const names = nodes.flatMap((node) => (autoscalerOf(cluster, node) === by ? node.metadata.name : []));
    const outlooks = names.length > 0 ? judge(cluster, names) : undefined;
    return names.flatMap((name) => {
      const outlook = outlooks?.get(name);
      return outlook ? [[name, outlook]] : [];
    });
  };
  return new Map([...judged('cluster-autoscaler', scaleDownOutlooks), ...judged('karpenter', disruptionOutlooks)]);
}
