import { windowsOf } from '../../cluster/addons/load/behavior';
import { amountsAt, demandsOf, type DemandResource } from '../../cluster/addons/load/demand';
import { resourceOf } from '../../cluster/addons/load/readings';
import { samplesOf } from '../../cluster/addons/load/samples';
import { hpasByTarget } from '../../cluster/addons/load/targets';
import type { Cluster } from '../../cluster/cluster';
import { podsOfWorkload } from '../../cluster/workloads/status';
import { boundsOf, metricsOf, type HorizontalPodAutoscaler } from '../../model/kinds/horizontalPodAutoscaler';
import { amountOf } from '../../model/quantity';
import { isScalable } from '../../model/workloads';
import { containerTotal } from '../../scheduler/requests';
import type { HpaView, LoadPoint, LoadView, ResourceLoad } from '../protocol/loadViews';

function hpaView(hpa: HorizontalPodAutoscaler): HpaView {
  const metrics = metricsOf(hpa);
  const isPlain = metrics.length === 1 && resourceOf(metrics[0]) === 'cpu';
  return {
    name: hpa.metadata.name,
    ...boundsOf(hpa),
    cpuPercent: (isPlain && metrics[0].resource?.target.averageUtilization) || null,
    windows: windowsOf(hpa),
    hasOtherMetrics: !metrics.every(resourceOf),
  };
}

function pointsOf(cluster: Cluster, workload: string): LoadPoint[] {
  const since = demandsOf(cluster).get(workload)?.step ?? Infinity;
  return samplesOf(cluster).items.flatMap(({ step, workloads, ...whole }) => {
    const own = step >= since && workloads.find(({ key }) => key === workload);
    return own ? { ...whole, demand: own.demand, replicas: own.replicas, ready: own.ready, sync: own.sync } : [];
  });
}

export function loadView(cluster: Cluster, key: string): LoadView | null {
  const stored = cluster.objects.at(key);
  if (!stored || !isScalable(stored.object)) return null;
  const hpa = hpasByTarget(cluster).get(key)?.[0].object;
  const metrics = hpa ? metricsOf(hpa) : [];
  const { spec } = podsOfWorkload(cluster, stored).at(-1)?.template ?? stored.object.spec.template;
  const demands = amountsAt(demandsOf(cluster).get(key), cluster.state.get('waited'));
  const loadOf = (resource: DemandResource): ResourceLoad => {
    const request =
      amountOf(resource, spec.resources?.requests?.[resource]) || (containerTotal(spec).get(resource) ?? 0);
    const { averageUtilization = 0, averageValue } =
      metrics.find((one) => resourceOf(one) === resource)?.resource?.target ?? {};
    const target = amountOf(resource, averageValue) || (request * averageUtilization) / 100 || null;
    return { resource, request, target, demand: demands[resource] ?? null };
  };
  const read = [...new Set(metrics.flatMap((one) => resourceOf(one) ?? []))];
  return {
    key,
    hpa: hpa ? hpaView(hpa) : null,
    resources: (read.length > 0 ? read : ['cpu' as const]).map(loadOf),
    points: pointsOf(cluster, key),
  };
}
