import { totalCost, type Cost, type NodeCost, type Split } from '../../model/cost';
import { allocatableOf, type Node } from '../../model/kinds/node';
import { isGpu } from '../../model/machineTypes';
import { onDemand } from '../../model/onDemand';
import { amountOf } from '../../model/quantity';
import type { Cluster } from '../cluster';
import { belongsToNode } from '../pods/belongsToNode';
import { isUnknownOf } from '../scheduling/undecided';
import { hasEnded } from '../state/podRecord';
import { quoteOf } from './prices';

const machineTypes = onDemand(() => import('./machineTypes'));

/** In cores, by which one price is shared among a machine's resources. Roughly as the clouds charge for them. */
const WEIGHTS = { cpu: 1 / 1000, memory: 1 / (8 * 2 ** 30), gpu: 24 };

const weightOf = (resource: string): number =>
  resource === 'cpu' || resource === 'memory' ? WEIGHTS[resource] : isGpu(resource) ? WEIGHTS.gpu : 0;

function sharesOf({ objects, pods }: Cluster, node: Node, type: string | null): Split {
  const capacity =
    node.status?.capacity ??
    machineTypes()
      .marketOf(objects)
      .byName.get(type ?? '')?.capacity;
  const residents = pods.on(node.metadata.name).filter((pod) => !hasEnded(pod));
  let [whole, requested, idle] = [0, 0, 0];
  for (const [resource, quantity] of Object.entries(allocatableOf(node))) {
    const weight = weightOf(resource);
    if (weight === 0) continue;
    const allocatable = amountOf(resource, quantity);
    let [ofDaemons, ofWorkloads] = [0, 0];
    for (const pod of residents) {
      const held = pod.template.held.get(resource) ?? 0;
      if (belongsToNode(pod)) ofDaemons += held;
      else ofWorkloads += held;
    }
    const open = Math.max(0, allocatable - ofDaemons);
    whole += weight * Math.max(allocatable, amountOf(resource, capacity?.[resource]));
    requested += weight * Math.min(open, ofWorkloads);
    idle += weight * Math.max(0, open - ofWorkloads);
  }
  if (whole === 0) return { requested: 0, reserved: 0, idle: 1 };
  return { requested: requested / whole, reserved: Math.max(0, 1 - (requested + idle) / whole), idle: idle / whole };
}

/** Undefined for a node that has neither a type nor a price, or of which a paste does not show what is in use. */
export function costOfNode(cluster: Cluster, node: Node): NodeCost | undefined {
  const quote = quoteOf(cluster.objects, node);
  if (quote.type === null && quote.perHour === null) return undefined;
  if (isUnknownOf(cluster, node, 'size') || isUnknownOf(cluster, node, 'pods')) return undefined;
  return { ...quote, shares: sharesOf(cluster, node, quote.type) };
}

/** Null when no node has a known price. */
export const costOf = (cluster: Cluster, nodes = cluster.objects.list('Node')): Cost | null =>
  totalCost(nodes.map((node) => costOfNode(cluster, node)));
