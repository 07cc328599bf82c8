import type { Cluster } from '../../cluster/cluster';
import type { Node } from '../../model/node';

const SIGNS: [name: string, sign: RegExp][] = [
  ['Karpenter', /^karpenter\./],
  ['Cluster Autoscaler', /ClusterAutoscaler$|cluster-autoscaler/],
  [
    'A node group’s autoscaler',
    /^(eks\.amazonaws\.com\/(nodegroup|compute-type)|cloud\.google\.com\/gke-nodepool|kubernetes\.azure\.com\/agentpool)$/,
  ],
];

const keysOf = ({ metadata, spec }: Node): string[] => [
  ...Object.keys(metadata.labels ?? {}),
  ...(spec?.taints ?? []).map(({ key }) => key),
];

/** For answers about Pending pods. */
export function autoscalingCaveats({ objects }: Cluster): string[] {
  const names = new Set([
    ...objects.list('Node').flatMap(keysOf),
    ...objects.list('Deployment').map(({ metadata }) => metadata.name.replace(/^karpenter$/, 'karpenter.')),
  ]);
  const [autoscaler] = SIGNS.find(([, sign]) => [...names].some((name) => sign.test(name))) ?? [];
  return autoscaler
    ? [`${autoscaler} may add nodes for Pending pods in this cluster. No new nodes are simulated.`]
    : [];
}
