import { replicasOf, isWorkload } from '../model/workloads';
import type { Cluster } from './cluster';
import { counterOf } from './controllers/podFactory';
import type { Replicator } from './controllers/replicaSet';
import { hasEnded } from './state/podRecord';
import { store } from './store';

/** Takes away every pod that a controller would bring back, and all that made earlier placements differ from a first one. */
export function forgetPlacements(cluster: Cluster): void {
  const { pods, objects, counters, state } = cluster;
  for (const pod of pods.all()) {
    const owner = objects.at(pod.owner);
    if (!owner || !isWorkload(owner.object) || (hasEnded(pod) && owner.object.kind === 'Job')) continue;
    pods.remove(pod);
    counters.set(counterOf(objects.rootOf(owner)), undefined);
  }
  // With no pods left to protect, a rollout goes straight to its newest revision.
  for (const deployer of [...objects.all('Deployment'), ...objects.all('DeploymentConfig')]) {
    if (deployer.object.spec.paused) continue;
    for (const { object } of objects.ownedBy(deployer.key)) {
      const set = object as Replicator;
      if (replicasOf(set) > 0) store(cluster, { ...set, spec: { ...set.spec, replicas: 0 } } as Replicator);
    }
  }
  state.set('searchStart', 0);
  state.set('turn', 0);
}
