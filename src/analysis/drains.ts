import type { Cluster } from '../cluster/cluster';
import { isActive, type PodRecord } from '../cluster/state/podRecord';
import { MIRROR_POD_ANNOTATION } from '../model/wellKnown';
import type { Replay } from '../scenario/replay';
import { command } from './fixes/commands';
import { actLive } from './trial';

/** The pods that a drain would evict. */
export function evictable({ pods }: Cluster, node: string): PodRecord[] {
  return pods.on(node).filter((pod) => isActive(pod) && !belongsToNode(pod));
}

export function belongsToNode({ template, annotations }: PodRecord): boolean {
  return (
    ['DaemonSet', 'Node'].includes(template.owner?.kind ?? '') || annotations?.[MIRROR_POD_ANNOTATION] !== undefined
  );
}

export function drainCommand(cluster: Cluster, nodes: readonly string[]): string {
  const verb = cluster.distribution.openshift ? ['adm', 'drain'] : ['drain'];
  return command(cluster, [...verb, ...nodes, '--ignore-daemonsets', '--delete-emptydir-data']);
}

/** Drains as far as budgets allow, and gives the pods that stayed. For use within an excursion. */
export function drain(replay: Replay, node: string): PodRecord[] {
  actLive(replay, { run: `${drainCommand(replay.cluster, [node])} --force` });
  return evictable(replay.cluster, node);
}
