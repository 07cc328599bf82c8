import { behaviorOf, metricsOf } from '../../../model/kinds/horizontalPodAutoscaler';
import { MAX_PODS } from '../../../model/limits';
import { replicasOf, type Scalable } from '../../../model/workloads';
import { store } from '../../api/store';
import type { Cluster } from '../../cluster';
import type { ClusterController, ControllerFactory } from '../../controllers/controller';
import type { Stored } from '../../state/objectStore';
import { recordOnce } from '../reasons';
import { longestPeriod, withScaling } from './behavior';
import { demandsOf, isChanging } from './demand';
import { resourceOf } from './readings';
import { decisive, failureOf, metricInWords } from './status';
import { historiesOf, historyAt, SYNC_PERIOD, syncAt, type History, type Sync } from './sync';
import { hpasByTarget, scaleTargetOf, soleHpaOf, withinBounds, type StoredHpa } from './targets';

interface Pair {
  hpa: StoredHpa;
  target: Stored<Scalable>;
}

export const nextSync = (waited: number): number => SYNC_PERIOD * (Math.floor(waited / SYNC_PERIOD) + 1);

function rescale(cluster: Cluster, { hpa, target }: Pair, history: History, wanted: number, why: string): void {
  const { object } = target;
  const replicas = Math.min(wanted, MAX_PODS);
  const scaling = { change: replicas - replicasOf(object), at: cluster.state.get('waited') };
  if (scaling.change === 0) return historiesOf(cluster).set(hpa.ordinal, history);
  historiesOf(cluster).set(hpa.ordinal, { ...history, scalings: withScaling(hpa.object, history.scalings, scaling) });
  store(cluster, { ...object, spec: { ...object.spec, replicas } } as Scalable);
  cluster.record({ reason: 'SuccessfulRescale', regarding: hpa.key, message: `New size: ${replicas}; reason: ${why}` });
}

function reasonFor(sync: Sync): string {
  const measured = decisive(sync);
  if (!measured || measured.replicas === sync.current) return '';
  return measured.replicas > sync.current ? `${metricInWords(measured)} above target` : 'All metrics below target';
}

/** Of several on one target only the oldest acts, as their bounds could pull against each other for ever. */
function keepBounds(cluster: Cluster): void {
  for (const [hpa] of hpasByTarget(cluster).values()) {
    const target = scaleTargetOf(cluster, hpa.object);
    if (!target) continue;
    const current = replicasOf(target.object);
    const replicas = withinBounds(hpa.object, current);
    const wasSwitchedOff = current === 0 && historiesOf(cluster).get(hpa.ordinal)?.last;
    if (replicas === current && !wasSwitchedOff) continue;
    const history = { ...historyAt(cluster, hpa, current, cluster.state.get('waited')), last: null };
    const bound = replicas > current ? 'below Spec.MinReplicas' : 'above Spec.MaxReplicas';
    rescale(cluster, { hpa, target }, history, replicas, `Current number of replicas ${bound}`);
  }
}

function noteLimits(cluster: Cluster): void {
  for (const { object } of cluster.objects.all('HorizontalPodAutoscaler')) {
    if (!metricsOf(object).every(resourceOf))
      cluster.notice(
        'A HorizontalPodAutoscaler is simulated for CPU and memory. By any other metric it only keeps its bounds.',
      );
    else if (cluster.state.get('step') === 0)
      cluster.notice('A HorizontalPodAutoscaler only keeps its bounds until its workload is given a demand.');
    const { scaleUp, scaleDown } = object.spec.behavior ?? {};
    if ((scaleUp?.tolerance ?? scaleDown?.tolerance) && !cluster.release.behaviours.configurableHpaTolerance)
      cluster.notice('This release ignores the tolerance that a HorizontalPodAutoscaler sets, and takes 10%.');
  }
}

/** Those that have a demand to look at. */
function loadedPairs(cluster: Cluster): Pair[] {
  return demandsOf(cluster)
    .values()
    .flatMap(({ workload }) => {
      const hpa = soleHpaOf(cluster, workload);
      if (!hpa) return [];
      const target = scaleTargetOf(cluster, hpa.object);
      return target && replicasOf(target.object) > 0 ? { hpa, target } : [];
    })
    .sort((a, b) => a.hpa.ordinal - b.hpa.ordinal);
}

/** Whether every later sync would only repeat the last, for as long as nothing else changes. */
function isSteady(cluster: Cluster, { hpa, target }: Pair, waited: number): boolean {
  const demand = demandsOf(cluster).get(target.key);
  const history = historiesOf(cluster).get(hpa.ordinal);
  if (!history || (demand && isChanging(demand, waited))) return false;
  const period = Math.max(0, ...Object.values(behaviorOf(hpa.object) ?? {}).map(longestPeriod));
  return (
    history.recommendations.length <= 1 &&
    history.scalings.every(({ at }) => waited - at >= period) &&
    JSON.stringify(syncAt(cluster, hpa, target, nextSync(waited)).last) === JSON.stringify(history.last)
  );
}

/** It has had no sync since the demand was set. */
export function hasYetToLook(cluster: Cluster, hpa: StoredHpa): boolean {
  const target = scaleTargetOf(cluster, hpa.object);
  const demand = target && demandsOf(cluster).get(target.key);
  if (!demand || replicasOf(target.object) === 0) return false;
  const lastSync = nextSync(cluster.state.get('waited')) - SYNC_PERIOD;
  const isNew = [demand.cpu, demand.memory].some((curve) => curve && curve.from >= lastSync);
  return isNew || !historiesOf(cluster).get(hpa.ordinal)?.last;
}

/** Keeps the bounds as the cluster settles, and follows the demand during waits. */
export const horizontalPodAutoscaler: ControllerFactory<ClusterController> = (cluster) => ({
  watches: 'cluster',
  sync() {
    noteLimits(cluster);
    keepBounds(cluster);
  },
  pace: () => (demandsOf(cluster).size > 0 ? SYNC_PERIOD : Infinity),
  nextDeadline: (waited) =>
    loadedPairs(cluster).every((pair) => isSteady(cluster, pair, waited)) ? Infinity : nextSync(waited),
  onWaited() {
    const waited = cluster.state.get('waited');
    if (waited % SYNC_PERIOD !== 0) return;
    for (const pair of loadedPairs(cluster)) {
      const history = syncAt(cluster, pair.hpa, pair.target, waited);
      const failure = failureOf(pair.hpa.object, history.last.readings);
      if (failure) recordOnce(cluster, pair.hpa.key, failure.reason, failure.message, true);
      rescale(cluster, pair, history, history.last.replicas, reasonFor(history.last));
    }
  },
});
