import { least } from 'd3';
import { poolOf } from '../../../analysis/nodes/ownership';
import type { NodeCost } from '../../../model/cost';
import { addCount, getOrCreate } from '../../../model/maps';
import { approximateQuantity } from '../../../model/quantity';
import { blockingTaints } from '../../../model/taints';
import { INSTANCE_TYPE_LABEL } from '../../../model/wellKnown';
import type { PoolView } from '../../../worker/protocol/poolViews';
import type { NodeView } from '../../../worker/protocol/views';
import { share } from '../../nodes/fullness';

export interface Use {
  resource: string;
  requested: number;
  allocatable: number;
}

export interface Pool {
  name: string;
  nodes: string[];
  /** CPU and memory, then GPUs, and any other resource that runs out before those two. */
  uses: Use[];
  costs: (NodeCost | undefined)[];
}

/** What one node has free. */
export interface Opening {
  node: string;
  cpu: number;
  memory: number;
}

const ROLE = /^node-role\.kubernetes\.io\/(.+)/;
/** Roles that say what a node is set aside for come before those that nearly all have. */
const COMMON_ROLE = /^(worker|compute|node)$/;
const GPU = /gpu/i;

function roleOf({ labels }: NodeView): string {
  const roles = Object.keys(labels)
    .flatMap((key) => ROLE.exec(key)?.[1] ?? [])
    .sort();
  return roles.find((role) => !COMMON_ROLE.test(role)) ?? roles[0] ?? '';
}

function sizeOf({ allocatable }: NodeView): string {
  const gpus = Object.entries(allocatable).flatMap(([resource, count]) =>
    GPU.test(resource) && count ? `${count} GPU` : [],
  );
  // Nodes of one size report a few MiB more or less.
  const memory = Math.round(allocatable.memory / 2 ** 30);
  return [
    `${allocatable.cpu / 1000} CPU`,
    memory ? `${memory}Gi` : approximateQuantity('memory', allocatable.memory),
    ...gpus,
  ].join(' · ');
}

function usesOf(nodes: NodeView[]): Use[] {
  const [asked, offered] = [new Map<string, number>(), new Map<string, number>()];
  for (const { requested, allocatable } of nodes) {
    for (const resource in requested) addCount(asked, resource, requested[resource]);
    for (const resource in allocatable) addCount(offered, resource, allocatable[resource]);
  }
  const use = (resource: string): Use => ({
    resource,
    requested: asked.get(resource) ?? 0,
    allocatable: offered.get(resource) ?? 0,
  });
  const shareOf = ({ requested, allocatable }: Use): number => share(requested, allocatable);
  const basic = ['cpu', 'memory'].map(use);
  const tightest = Math.max(...basic.map(shareOf));
  const others = [...offered.keys()]
    .filter((resource) => resource !== 'cpu' && resource !== 'memory')
    .sort()
    .map(use);
  return [
    ...basic,
    ...others.filter((one) => one.allocatable > 0 && (GPU.test(one.resource) || shareOf(one) > tightest)),
  ];
}

/** By the platform's own pools, else by role and instance type or size. The largest comes first. */
export function poolsOf(nodes: readonly NodeView[], known: readonly PoolView[] = []): Pool[] {
  const rolesDiffer = new Set(nodes.map(roleOf)).size > 1;
  const members = new Map(known.map((pool) => [pool.name, pool.nodes.map((index) => nodes[index])]));
  const pooled = new Set([...members.values()].flat());
  for (const node of nodes.filter((one) => !pooled.has(one))) {
    const { name, labels } = node;
    const shape = [rolesDiffer && roleOf(node), labels[INSTANCE_TYPE_LABEL] ?? sizeOf(node)]
      .filter(Boolean)
      .join(' · ');
    getOrCreate(members, poolOf({ metadata: { name, labels } }) ?? shape, () => []).push(node);
  }
  return [...members]
    .map(([name, own]) => ({
      name,
      nodes: own.map((node) => node.name),
      uses: usesOf(own),
      costs: own.map((node) => node.cost),
    }))
    .sort((a, b) => b.nodes.length - a.nodes.length);
}

/** The node with most CPU free and, if that is another, the one with most memory, among those open to any pod. */
export function largestOpenings(nodes: readonly NodeView[]): Opening[] {
  const openings = nodes
    .filter(
      ({ ready, unschedulable, unseen, taints }) =>
        ready && !unschedulable && !unseen && blockingTaints(taints, []).length === 0,
    )
    .flatMap(({ name, allocatable, requested }) => {
      const [cpu, memory, pods] = ['cpu', 'memory', 'pods'].map(
        (resource) => allocatable[resource] - requested[resource],
      );
      return cpu > 0 && memory > 0 && pods > 0 ? { node: name, cpu, memory } : [];
    });
  const byCpu = least(openings, (a, b) => b.cpu - a.cpu || b.memory - a.memory);
  const byMemory = least(openings, (a, b) => b.memory - a.memory || b.cpu - a.cpu);
  return byCpu && byMemory ? [...new Set([byCpu, byMemory])] : [];
}

/** Rounded down, so that a pod which asks for these figures does fit. */
export function openingInWords({ cpu, memory }: Opening): [cpu: string, memory: string] {
  const [unit, suffix] = (
    [
      [2 ** 30, 'Gi'],
      [2 ** 20, 'Mi'],
    ] as const
  ).find(([size]) => memory >= size) ?? [1, ' bytes'];
  return [
    cpu < 1000 ? `${cpu}m CPU` : `${Math.floor(cpu / 100) / 10} CPU`,
    `${Math.floor((10 * memory) / unit) / 10}${suffix}`,
  ];
}
