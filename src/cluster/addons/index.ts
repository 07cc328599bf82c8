import { isAutoscaled } from '../../model/kinds/nodeGroup';
import { onDemand } from '../../model/onDemand';
import type { Cluster } from '../cluster';
import type { ClusterController, ControllerFactory, ObjectController } from '../controllers/controller';
import type { CronJob } from '../../model/kinds/cronJob';
import type { StoredObject } from '../state/objectStore';
import { cloudController } from './cloud';
import { demandsOf } from './load/demand';

const cronJob = onDemand(() => import('./cronJob'));
const horizontalPodAutoscaler = onDemand(() => import('./load/horizontalPodAutoscaler'));
const clusterAutoscaler = onDemand(() => import('./clusterAutoscaler'));
const karpenter = onDemand(() => import('./karpenter'));
const samples = onDemand(() => import('./load/samples'));

/** Calls `start` whenever the cluster gets something that a controller acts on. */
type Trigger = (cluster: Cluster, start: () => void) => void;

const onObject =
  (matches: (object: StoredObject) => boolean): Trigger =>
  ({ objects }, start) =>
    objects.listen((_, after) => after && matches(after.object) && start());

const onDemandStep: Trigger = (cluster, start) => demandsOf(cluster).listen(start);

/** Makes the controller at its first trigger. It then stays, whatever is undone. */
function startedBy(
  triggers: Trigger[],
  factory: () => ControllerFactory<ClusterController>,
): ControllerFactory<Required<ClusterController>> {
  return (cluster, enqueue) => {
    let started: ClusterController | undefined;
    for (const trigger of triggers) trigger(cluster, () => (started ??= factory()(cluster, enqueue)));
    return {
      watches: 'cluster',
      sync: () => started?.sync(),
      nextDue: () => started?.nextDue?.() ?? Infinity,
      pace: () => started?.pace?.() ?? Infinity,
      onWaited: (before) => started?.onWaited?.(before),
      nextDeadline: (waited) => started?.nextDeadline?.(waited) ?? Infinity,
      forgetPlacements: () => started?.forgetPlacements?.(),
    };
  };
}

const cronJobController: ControllerFactory<ObjectController<CronJob>> = (cluster) => ({
  watches: ['CronJob'],
  sync: (stored) => cronJob().syncCronJob(cluster, stored),
  nextDeadline: (waited) =>
    cluster.objects.all('CronJob').length > 0 ? cronJob().nextFiring(cluster, waited) : Infinity,
});

/** The controllers that a cluster can do without. The code of each is needed only once the cluster has its objects. */
export const ADDONS: readonly ControllerFactory[] = [
  cronJobController,
  startedBy(
    [onObject(({ kind }) => kind === 'HorizontalPodAutoscaler'), onDemandStep],
    () => horizontalPodAutoscaler().horizontalPodAutoscaler,
  ),
  cloudController,
  startedBy(
    [onObject((object) => object.kind === 'NodeGroup' && isAutoscaled(object))],
    () => clusterAutoscaler().clusterAutoscaler,
  ),
  startedBy([onObject(({ kind }) => kind === 'NodePool')], () => karpenter().karpenter),
  startedBy([onDemandStep], () => samples().sampler),
];
