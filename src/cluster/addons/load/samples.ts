import { getOrCreate } from '../../../model/maps';
import { isScalable, replicasOf } from '../../../model/workloads';
import type { Cluster } from '../../cluster';
import type { ClusterController, ControllerFactory } from '../../controllers/controller';
import { Log } from '../../state/journal';
import { podsOfWorkload } from '../../workloads/status';
import { costOf } from '../costs';
import { amountsAt, demandsOf, isChanging, type Amounts } from './demand';
import { nextSync } from './horizontalPodAutoscaler';
import { serves } from './readings';
import { historiesOf, type Sync } from './sync';
import { soleHpaOf } from './targets';

export interface WorkloadSample {
  key: string;
  demand: Amounts;
  replicas: number;
  ready: number;
  /** Its HPA's last. */
  sync: Sync | null;
}

/** The cluster at a stop of a wait, once the HPAs have decided and before their pods come or go. */
export interface Sample {
  waited: number;
  step: number;
  /** Of the whole cluster. */
  pending: number;
  nodes: number;
  perHour: number | null;
  /** Those that have a demand. */
  workloads: WorkloadSample[];
}

const logs = new WeakMap<Cluster, Log<Sample>>();
const prices = new WeakMap<object, { step: number; perHour: number | null }>();

export const samplesOf = (cluster: Cluster): Log<Sample> =>
  getOrCreate(logs, cluster, () => new Log<Sample>(cluster.journal));

/** Within a step, it changes only with the nodes. */
function priceOf(cluster: Cluster): number | null {
  const [nodes, step] = [cluster.objects.list('Node'), cluster.state.get('step')];
  if (prices.get(nodes)?.step !== step) prices.set(nodes, { step, perHour: costOf(cluster)?.perHour ?? null });
  return prices.get(nodes)?.perHour ?? null;
}

export function sampleOf(cluster: Cluster): Sample {
  const { objects, pods, state } = cluster;
  const waited = state.get('waited');
  const workloads = demandsOf(cluster)
    .values()
    .flatMap((demand): WorkloadSample[] => {
      const stored = objects.at(demand.workload);
      if (!stored || !isScalable(stored.object)) return [];
      const hpa = soleHpaOf(cluster, stored.key);
      const replicas = replicasOf(stored.object);
      const sync = (hpa && replicas > 0 && historiesOf(cluster).get(hpa.ordinal)?.last) || null;
      const ready = podsOfWorkload(cluster, stored).filter(serves).length;
      return [{ key: stored.key, demand: amountsAt(demand, waited), replicas, ready, sync }];
    });
  const [pending, nodes] = [pods.waiting().length, objects.all('Node').length];
  return { waited, step: state.get('step'), pending, nodes, perHour: priceOf(cluster), workloads };
}

const figuresOf = ({ pending, nodes, perHour, workloads }: Sample): string =>
  [
    pending,
    nodes,
    perHour,
    ...workloads.map(({ key, replicas, ready }) => `${key} ${replicas} ${ready}`).sort(),
  ].join();

/** Keeps the figures for the chart of load over time, from the first demand on. */
export const sampler: ControllerFactory<ClusterController> = (cluster) => {
  const [demands, samples] = [demandsOf(cluster), samplesOf(cluster)];
  return {
    watches: 'cluster',
    sync() {},
    nextDeadline(waited) {
      const last = samples.items.at(-1);
      if (!last) return Infinity;
      const isStale =
        demands.values().some((demand) => isChanging(demand, waited)) ||
        figuresOf(last) !== figuresOf(sampleOf(cluster));
      return isStale ? nextSync(waited) : Infinity;
    },
    onWaited() {
      if (demands.size > 0) samples.add(sampleOf(cluster));
    },
  };
};
