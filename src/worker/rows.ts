import type { Cluster } from '../cluster/cluster';
import type { ObjectStore } from '../cluster/state/objectStore';
import { awaitsNode, isActive, type PodRecord } from '../cluster/state/podRecord';
import { getOrCreate } from '../model/maps';
import { objectKey } from '../model/objects';

/** The key of the row that a pod belongs to: its outermost controller's. */
export function workloadKeyOf(objects: ObjectStore, { owner, template }: PodRecord): string {
  // A static pod's owner is its node.
  if (template.owner?.kind === 'Node') return objectKey('Pod', template.namespace, 'static pods');
  const stored = objects.at(owner);
  return stored ? objects.rootOf(stored).key : owner;
}

export interface Share {
  node: string;
  pods: number;
  cpu: number;
  memory: number;
}

/** One owner's pods, summed up. */
export interface Tally {
  pods: readonly PodRecord[];
  shares: Share[];
  waiting: PodRecord[];
  caveats: string[];
}

const tallies = new WeakMap<readonly PodRecord[], Tally>();

function tally(pods: readonly PodRecord[]): Tally {
  const shares = new Map<string, Share>();
  for (const pod of pods) {
    const { node, template } = pod;
    if (!node || !isActive(pod)) continue;
    const share = getOrCreate(shares, node, () => ({ node, pods: 0, cpu: 0, memory: 0 }));
    share.pods++;
    share.cpu += template.held.get('cpu') ?? 0;
    share.memory += template.held.get('memory') ?? 0;
  }
  const caveats = [...new Set(pods.map((pod) => pod.caveats))].flat();
  return { pods, shares: [...shares.values()], waiting: pods.filter(awaitsNode), caveats };
}

/** By workload, oldest pods first. Only owners whose pods have changed are counted again. */
export function talliesByWorkload({ pods, objects }: Cluster): Map<string, Tally[]> {
  const rows = new Map<string, Tally[]>();
  const lists = pods.owners().map((owner) => pods.ownedBy(owner));
  for (const list of lists.sort((a, b) => a[0].id - b[0].id)) {
    if (!tallies.has(list)) tallies.set(list, tally(list));
    getOrCreate(rows, workloadKeyOf(objects, list[0]), () => []).push(tallies.get(list) as Tally);
  }
  return rows;
}
