import type { Cluster } from '../../cluster';
import type { ClusterController, ControllerFactory } from '../../controllers/controller';
import { Variables } from '../../state/journal';
import { isOutdated, lookAt, type Look } from '../looks';
import { recordOnce } from '../reasons';
import { flagsOf, scanInterval, seconds, STATUS_KEY } from './flags';
import { allNodes, hasGroups, isHealthy } from './groups';
import { growForPods, growToMinimum, podsToHelp } from './growing';
import { releaseNeededNodes, scanForUnneededNodes, timersOf } from './shrinking';

interface Scans {
  /** On the cluster's clock. */
  scaleUpAt: number;
  scaleUpLook: Look | null;
  /** In seconds waited. */
  scaleDownAt: number;
  scaleDownLook: Look | null;
  /** The step in which the unneeded nodes were last checked. */
  checkedIn: number;
}

function checkHealth(cluster: Cluster): boolean {
  const healthy = isHealthy(allNodes(cluster), flagsOf(cluster));
  if (!healthy) recordOnce(cluster, STATUS_KEY, 'ClusterUnhealthy', 'Cluster is unhealthy', true);
  return healthy;
}

/** Adds nodes to groups as the cluster settles, and takes them away during waits. */
export const clusterAutoscaler: ControllerFactory<ClusterController> = (cluster) => {
  const { state, pods } = cluster;
  const { unneeded, last } = timersOf(cluster);
  const scans = new Variables<Scans>(cluster.journal, {
    scaleUpAt: Infinity,
    scaleUpLook: null,
    scaleDownAt: Infinity,
    scaleDownLook: null,
    checkedIn: 0,
  });
  const hasUncheckedNodes = (): boolean => unneeded.size > 0 && scans.get('checkedIn') !== state.get('step');
  const hasScaleDownWork = (): boolean => hasGroups(cluster) && flagsOf(cluster).scaleDownEnabled;

  function scaleUp(): void {
    const flags = flagsOf(cluster);
    if (hasUncheckedNodes()) releaseNeededNodes(cluster, flags);
    scans.set('checkedIn', state.get('step'));
    const grew =
      hasGroups(cluster) &&
      checkHealth(cluster) &&
      (growForPods(cluster, flags) || (flags.enforceNodeGroupMinSize && growToMinimum(cluster)));
    if (grew) last.set('add', state.get('waited'));
    const delay = seconds(flags.newPodScaleUpDelay);
    const young = podsToHelp(cluster, flags).find(({ createdAt }) => createdAt + delay > cluster.now);
    scans.set('scaleUpAt', grew ? cluster.now + scanInterval(flags) : young ? young.createdAt + delay : Infinity);
    scans.set('scaleUpLook', lookAt(cluster));
  }

  return {
    watches: 'cluster',
    sync() {
      if (scans.get('scaleUpAt') <= cluster.now) return scaleUp();
      if (scans.get('scaleUpAt') < Infinity || (unneeded.size === 0 && !hasGroups(cluster))) return;
      const flags = flagsOf(cluster);
      const mayAct = pods.waiting().length > 0 || flags.enforceNodeGroupMinSize || hasUncheckedNodes();
      if (mayAct && isOutdated(cluster, scans.get('scaleUpLook')))
        scans.set('scaleUpAt', cluster.now + scanInterval(flags));
    },
    nextDue: () => scans.get('scaleUpAt'),
    nextDeadline(waited) {
      if (!hasScaleDownWork()) return Infinity;
      const soon = isOutdated(cluster, scans.get('scaleDownLook')) ? waited + scanInterval(flagsOf(cluster)) : Infinity;
      const due = scans.get('scaleDownAt');
      return Math.min(soon, due > waited ? due : Infinity);
    },
    onWaited() {
      if (!hasScaleDownWork()) return;
      if (state.get('waited') < scans.get('scaleDownAt') && !isOutdated(cluster, scans.get('scaleDownLook'))) return;
      scans.set('scaleDownAt', checkHealth(cluster) ? scanForUnneededNodes(cluster, flagsOf(cluster)) : Infinity);
      scans.set('scaleDownLook', lookAt(cluster));
      scans.set('checkedIn', state.get('step'));
    },
  };
};
