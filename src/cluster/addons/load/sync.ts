import { metricsOf, type HorizontalPodAutoscaler } from '../../../model/kinds/horizontalPodAutoscaler';
import { getOrCreate } from '../../../model/maps';
import { amountOf } from '../../../model/quantity';
import { replicasOf, type Scalable } from '../../../model/workloads';
import type { Cluster } from '../../cluster';
import { Table } from '../../state/journal';
import type { Stored } from '../../state/objectStore';
import { podsOfWorkload } from '../../workloads/status';
import { limit, stabilize, windowsOf, type Limit, type Recommendation, type Scaling } from './behavior';
import { amountsAt, demandsOf } from './demand';
import { isMeasured, read, type Reading, type Tolerance } from './readings';
import type { StoredHpa } from './targets';

/** In seconds. */
export const SYNC_PERIOD = 15;
const DEFAULT_TOLERANCE = 0.1;

/** One look of the controller at its metrics. */
export interface Sync {
  current: number;
  /** One for each metric. */
  readings: Reading[];
  /** Null where the readings allow no decision. */
  recommended: number | null;
  stabilized: number;
  /** Without a decision it stays as it was, and is undefined before the first. */
  limit: Limit | null | undefined;
  replicas: number;
}

export interface History {
  last: Sync | null;
  recommendations: readonly Recommendation[];
  scalings: readonly Scaling[];
}

const tables = new WeakMap<Cluster, Table<number, History>>();

/** By the HPA's ordinal, so that one which is made again starts afresh. */
export const historiesOf = (cluster: Cluster): Table<number, History> =>
  getOrCreate(tables, cluster, () => new Table<number, History>(cluster.journal));

function toleranceOf({ release }: Cluster, { spec }: HorizontalPodAutoscaler): Tolerance {
  const of = (direction: 'scaleUp' | 'scaleDown'): number => {
    const own = release.behaviours.configurableHpaTolerance && spec.behavior?.[direction]?.tolerance;
    return own ? amountOf('cpu', own) / 1000 : DEFAULT_TOLERANCE;
  };
  return { down: of('scaleDown'), up: of('scaleUp') };
}

/** Every sync that was spared would have repeated the last recommendation. */
export function historyAt(cluster: Cluster, { ordinal }: StoredHpa, current: number, at: number): History {
  const history = historiesOf(cluster).get(ordinal);
  if (!history) return { last: null, recommendations: [{ replicas: current, at }], scalings: [] };
  const replicas = history.last?.recommended ?? null;
  if (replicas === null) return history;
  const repeated = { replicas, at: SYNC_PERIOD * (Math.ceil(at / SYNC_PERIOD) - 1) };
  const newest = history.recommendations.at(-1);
  return newest && newest.at >= repeated.at
    ? history
    : { ...history, recommendations: [...history.recommendations.slice(0, -1), repeated] };
}

/** What a sync at this time would decide and remember. It changes nothing. */
export function syncAt(
  cluster: Cluster,
  stored: StoredHpa,
  target: Stored<Scalable>,
  at: number,
): History & { last: Sync } {
  const { object: hpa } = stored;
  const current = replicasOf(target.object);
  const { last: before, recommendations, scalings } = historyAt(cluster, stored, current, at);
  const [pods, demand] = [podsOfWorkload(cluster, target), amountsAt(demandsOf(cluster).get(target.key), at)];
  const readings = metricsOf(hpa).map((metric) => read(metric, demand, pods, current, toleranceOf(cluster, hpa)));
  const asked = readings.filter(isMeasured).map(({ replicas }) => replicas);
  const recommended = Math.max(...asked);
  const { up, down } = windowsOf(hpa);
  const recent = recommendations.filter((one) => at - one.at < Math.max(up, down));
  // A metric without a reading may be the one that needs the present size.
  if (asked.length < readings.length && recommended < current) {
    const last = { current, readings, recommended: null, stabilized: current, limit: before?.limit, replicas: current };
    return { last, recommendations: recent, scalings };
  }
  const recommendation = { replicas: recommended, at };
  const stabilized = stabilize(hpa, current, recommendation, recent);
  return {
    last: { current, readings, recommended, stabilized, ...limit(hpa, current, stabilized, scalings, at) },
    recommendations: [...recent.filter(({ replicas }) => replicas !== recommended), recommendation],
    scalings,
  };
}
