import { addCount, getOrCreate } from '../../model/maps';
import { DELETION_COST_ANNOTATION } from '../../model/wellKnown';
import type { Template } from '../../scheduler/template';
import { isActive, isAvailable, isPodReady, type PodRecord } from './podRecord';

const isOrdinary = (pod: PodRecord | undefined): boolean =>
  pod?.phase === 'Running' && pod.node !== null && isPodReady(pod) && !pod.annotations?.[DELETION_COST_ANNOTATION];

export function addToNode(perNode: Map<string, number[]>, { id, node }: PodRecord): void {
  if (node === null) return;
  const ids = getOrCreate(perNode, node, () => []);
  ids.splice(ids.findLastIndex((other) => other < id) + 1, 0, id);
}

function removeFromNode(perNode: Map<string, number[]>, { id, node }: PodRecord): void {
  if (node === null) return;
  const ids = perNode.get(node) as number[];
  if (ids.length === 1) perNode.delete(node);
  else ids.splice(ids.lastIndexOf(id), 1);
}

/** What a controller asks about its pods in every round, kept up to date so that it need not go through them. */
export class ReplicaCounts {
  active = 0;
  ready = 0;
  available = 0;
  /** Those that a scale-down tells apart first by how crowded their nodes are: they run, are ready and name no cost. */
  ordinary = 0;
  /** How many active pods have each template. */
  readonly templates = new Map<Template, number>();
  /** The ids of those on each node, rising. Kept only once a scale-down has asked, which spares every other binding. */
  perNode: Map<string, number[]> | null = null;

  replace(before: PodRecord | undefined, after: PodRecord | undefined): void {
    const left = before && isActive(before) ? before.template : null;
    const came = after && isActive(after) ? after.template : null;
    this.ready += Number(!!came && !!after && isPodReady(after)) - Number(!!left && !!before && isPodReady(before));
    this.available += Number(!!after && isAvailable(after)) - Number(!!before && isAvailable(before));
    this.ordinary += Number(!!came && isOrdinary(after)) - Number(!!left && isOrdinary(before));
    if (this.perNode && (!left || !came || before?.node !== after?.node)) {
      if (left && before) removeFromNode(this.perNode, before);
      if (came && after) addToNode(this.perNode, after);
    }
    if (left === came) return;
    if (left) this.count(left, -1);
    if (came) this.count(came, 1);
  }

  private count(template: Template, change: number): void {
    this.active += change;
    addCount(this.templates, template, change);
  }
}
