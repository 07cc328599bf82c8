import { draw, Purpose } from '../../model/hash';
import { DELETION_COST_ANNOTATION } from '../../model/wellKnown';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import { isActive, isPodReady, type PodRecord } from '../state/podRecord';

const NANOSECONDS = 1e9;

type PodsOnNode = (node: string | null) => number;
type Order = (a: PodRecord, b: PodRecord) => number;

/** How pods rank that are alike in their state, their cost and the crowding of their nodes. */
function amongEquals({ release: { behaviours }, now, seed }: Cluster): Order {
  const uid = (pod: PodRecord): number => draw(seed, Purpose.uid, pod.ordinal, pod.counter);
  const magnitude = (time: number): number => (time >= now ? -1 : Math.trunc(Math.log2((now - time) * NANOSECONDS)));
  const newerFirst = (a: PodRecord, b: PodRecord, ofA: number | null, ofB: number | null): number => {
    if (ofA === ofB || ofA === null || ofB === null) return 0;
    return behaviours.scaleDownRoundsAges ? magnitude(ofA) - magnitude(ofB) || uid(a) - uid(b) : ofB - ofA;
  };
  return (a, b) =>
    (isPodReady(a) ? newerFirst(a, b, a.readySince, b.readySince) : 0) ||
    b.restarts - a.restarts ||
    newerFirst(a, b, a.createdAt, b.createdAt) ||
    uid(a) - uid(b);
}

/** A cautious rollout asks for one pod at a time, and a sort would be most of its cost. */
const firstBy = (order: Order, pods: PodRecord[]): PodRecord => pods.reduce((a, b) => (order(a, b) <= 0 ? a : b));

/** The `count` pods to delete, in order. */
export function firstToDelete(
  cluster: Cluster,
  pods: PodRecord[],
  count: number,
  podsOn: PodsOnNode = () => 0,
): PodRecord[] {
  const byAge = amongEquals(cluster);
  if (count <= 0) return [];
  const rounds = cluster.release.behaviours.scaleDownRoundsAges;
  const cost = (pod: PodRecord): number => (rounds && Number(pod.annotations?.[DELETION_COST_ANNOTATION])) || 0;
  const order: Order = (a, b) =>
    Number(a.node !== null) - Number(b.node !== null) ||
    Number(a.phase === 'Running') - Number(b.phase === 'Running') ||
    Number(isPodReady(a)) - Number(isPodReady(b)) ||
    cost(a) - cost(b) ||
    podsOn(b.node) - podsOn(a.node) ||
    byAge(a, b);
  return count === 1 ? [firstBy(order, pods)] : pods.toSorted(order).slice(0, count);
}

/** Oldest first. Null where crowding does not count. */
function onMostCrowdedNodes({ pods }: Cluster, owner: string, podsOn: PodsOnNode): PodRecord[] | null {
  let most = 0;
  let lists: (readonly number[])[] = [];
  pods.activePerNode(owner).forEach((ids, node) => {
    const count = podsOn(node);
    if (count > most) [most, lists] = [count, []];
    if (count === most) lists.push(ids);
  });
  if (most === 0) return null;
  if (lists.length === 1) return lists[0].map((id) => pods.get(id) as PodRecord);
  const ids = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const list of lists) for (const id of list) ids[filled++] = id;
  const found: PodRecord[] = [];
  for (const id of ids.sort()) found.push(pods.get(id) as PodRecord);
  return found;
}

/** The same for a ReplicaSet, which also weighs where the pods of every set with the same owner are. */
export function surplusReplicas(cluster: Cluster, { key, ownerKey }: Stored, count: number): PodRecord[] {
  const { pods, objects, release } = cluster;
  const related = release.behaviours.scaleDownPrefersCrowdedNodes ? objects.ownedBy(ownerKey ?? '') : [];
  const counts = related.map((set) => pods.activePerNode(set.key)).filter(({ size }) => size > 0);
  const podsOn: PodsOnNode = (node) => {
    let sum = 0;
    for (let at = 0; node !== null && at < counts.length; at++) sum += counts[at].get(node)?.length ?? 0;
    return sum;
  };
  const { active, ordinary } = pods.replicaCountsOf(key);
  const shortlist = count === 1 && ordinary === active ? onMostCrowdedNodes(cluster, key, podsOn) : null;
  if (shortlist) return [firstBy(amongEquals(cluster), shortlist)];
  return firstToDelete(cluster, pods.ownedBy(key).filter(isActive), count, podsOn);
}
