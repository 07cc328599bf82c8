import type { AutoscalerFlags } from '../../../model/kinds/autoscaler';
import { getOrCreate } from '../../../model/maps';
import { listInWords, plural } from '../../../model/words';
import type { Cluster } from '../../cluster';
import { objectKeyOf } from '../../events';
import type { PodRecord } from '../../state/podRecord';
import { launch, noteScaling } from '../cloud';
import { growsInVain } from '../flapping';
import { wantsNode } from '../looks';
import { recordOnce } from '../reasons';
import type { ScaleUpOutlook } from '../scaleUpOutlook';
import { flagsOf, isExpendable, NAME, seconds, STATUS_KEY } from './flags';
import { allNodes, groupsOf, isHealthy, unhealthyInWords, zonesOf, type Group, type GroupZone } from './groups';
import { planScaleUp, refusalMessage } from './scaleUp';
import { balance } from './similarGroups';

export const UNSIMULATED_DEVICES = `${NAME} may add a node for a pod with resource claims. The devices of a new node are not simulated.`;

function increasesOf(shares: Map<GroupZone, number>): [Group, number][] {
  const byGroup = new Map<Group, number[]>();
  for (const [{ group }, count] of shares) getOrCreate(byGroup, group, () => []).push(count);
  return [...byGroup].map(([group, counts]) => [group, counts.reduce((sum, count) => sum + count)]);
}

const sizesInWords = (shares: Map<GroupZone, number>): string =>
  listInWords(
    increasesOf(shares).map(([{ name, nodes }, count]) => `${name} from ${nodes.length} to ${nodes.length + count}`),
  );

function triggerMessage(shares: Map<GroupZone, number>): string {
  const sizes = increasesOf(shares).map(
    ([{ name, nodes, max }, count]) => `{${name} ${nodes.length}->${nodes.length + count} (max: ${max})}`,
  );
  return `pod triggered scale-up: [${sizes.join(' ')}]`;
}

/** Gives the new nodes' names. */
function grow(cluster: Cluster, shares: Map<GroupZone, number>): string[] {
  for (const [{ name, nodes, max }, count] of increasesOf(shares)) {
    const message = `Scale-up: group ${name} size set to ${nodes.length + count} instead of ${nodes.length} (max: ${max})`;
    cluster.record({ reason: 'ScaledUpGroup', regarding: STATUS_KEY, message });
  }
  return [...shares].flatMap(([{ group, template }, count]) =>
    Array.from({ length: count }, () => launch(cluster, 'cluster-autoscaler', group.name, template)),
  );
}

export const podsToHelp = (cluster: Cluster, flags: AutoscalerFlags): PodRecord[] =>
  cluster.pods.waiting().filter((pod) => wantsNode(pod) && !isExpendable(pod.template, flags));

/** True when it added nodes. */
export function growForPods(cluster: Cluster, flags: AutoscalerFlags): boolean {
  const delay = seconds(flags.newPodScaleUpDelay);
  const pending = podsToHelp(cluster, flags).filter(({ createdAt }) => createdAt + delay <= cluster.now);
  if (pending.length === 0) return false;
  const { growth, refused } = planScaleUp(cluster, pending, flags);
  for (const { pods, pools } of refused) {
    const message = refusalMessage(pools);
    for (const pod of pods) recordOnce(cluster, objectKeyOf(pod), 'NotTriggerScaleUp', message);
  }
  if (!growth || growsInVain(cluster, NAME, growth.pods)) return false;
  const { shares, pods, reason } = growth;
  const message = triggerMessage(shares);
  for (const pod of pods) cluster.record({ reason: 'TriggeredScaleUp', regarding: objectKeyOf(pod), message });
  const shared = increasesOf(shares).length > 1 ? ' Similar groups share the new nodes.' : '';
  const plain = `${NAME} grew ${sizesInWords(shares)} for ${plural(pods.length, 'Pending pod')}. ${reason}${shared}`;
  noteScaling(cluster, { by: 'cluster-autoscaler', added: grow(cluster, shares), removed: [], plain, message });
  return true;
}

/** True when it added nodes. */
export function growToMinimum(cluster: Cluster): boolean {
  const shares = new Map(
    groupsOf(cluster).flatMap((group) => {
      const lacking = group.min - group.nodes.length;
      return lacking > 0
        ? [
            ...balance(
              zonesOf(cluster, group).filter(({ zone }) => !cluster.failedZones.get(zone ?? '')),
              lacking,
            ),
          ]
        : [];
    }),
  );
  if (shares.size === 0) return false;
  const plain = `${NAME} grew ${sizesInWords(shares)}, to keep to the minimum.`;
  noteScaling(cluster, {
    by: 'cluster-autoscaler',
    added: grow(cluster, shares),
    removed: [],
    plain,
    message: 'ScaledUpGroup',
  });
  return true;
}

export function scaleUpOutlook(cluster: Cluster, pod: PodRecord): ScaleUpOutlook {
  const flags = flagsOf(cluster);
  const none = (plain: string): ScaleUpOutlook => ({ helps: false, plain, event: null, pools: [] });
  if (isExpendable(pod.template, flags)) {
    return none(
      `${NAME} adds no node for it: its priority of ${pod.template.priority} is below ${flags.expendablePodsPriorityCutoff}, so it is expendable.`,
    );
  }
  if (!isHealthy(allNodes(cluster), flags)) {
    return {
      ...none(`${NAME} has stopped: ${unhealthyInWords(flags)}.`),
      event: { reason: 'ClusterUnhealthy', message: 'Cluster is unhealthy' },
    };
  }
  const { growth, refused } = planScaleUp(cluster, [pod], flags);
  if (growth) {
    const event = { reason: 'TriggeredScaleUp', message: triggerMessage(growth.shares) };
    return { helps: true, plain: `${NAME} would grow ${sizesInWords(growth.shares)} for it.`, event, pools: [] };
  }
  if (refused.length === 0) {
    return none(
      `${NAME} adds no node for it, as it sees room on one that is there or on its way. It overlooks expendable pods.`,
    );
  }
  if (pod.template.spec.resourceClaims?.length) return none(UNSIMULATED_DEVICES);
  const [{ pools }] = refused;
  const event = { reason: 'NotTriggerScaleUp', message: refusalMessage(pools) };
  return { helps: false, plain: `${NAME} adds no node for it.`, event, pools };
}
