import type { Cluster } from '../cluster/cluster';
import { onDemand } from '../model/onDemand';
import { listInWords } from '../model/words';
import { autoscalingCaveats } from './why/autoscaling';
import { gapsInWords } from './why/gaps';

const karpenterPools = onDemand(() => import('../cluster/addons/karpenter/pools'));

/** What concerns the whole cluster and is assumed, not simulated, or out of the ordinary. */
export function noticesOf(cluster: Cluster): string[] {
  const { state, notices, hiddenNodes, pods, distribution } = cluster;
  const { title, release } = distribution;
  return [
    state.get('unsettled'),
    state.get('waitCutShort'),
    state.get('secondSchedulerLag') > 0 && 'Fault: two schedulers are active, and each sees the other’s bindings late.',
    hiddenNodes.size > 0 && `Fault: the scheduler has lost sight of ${listInWords(hiddenNodes.values().sort())}.`,
    !release.patch && `${title} is modelled from its source code. No recording of the real scheduler backs it.`,
    ...gapsInWords(cluster),
    ...notices.items,
    ...(pods.waiting().length > 0 ? autoscalingCaveats(cluster) : []),
  ].filter((notice) => typeof notice === 'string');
}

export const poolNotices = (cluster: Cluster): string[] =>
  cluster.objects.list('NodePool').flatMap((pool) =>
    karpenterPools()
      .poolCaveats(cluster, pool)
      .map((caveat) => `NodePool ${pool.metadata.name}: ${caveat}`),
  );
