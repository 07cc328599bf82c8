import { approximateQuantity, isDeviceResource } from '../../model/quantity';
import type { NodeView } from '../../worker/protocol/views';

export const NEARLY_FULL = 0.9;

export type Allocation = Pick<NodeView, 'requested' | 'allocatable' | 'unknown'>;

/** False for a pasted node whose size, or whose pods' requests, are not shown. */
export const isMeasured = ({ unknown }: Allocation): boolean =>
  !unknown?.some((fact) => fact === 'size' || fact === 'pods');

export function share(requested: number, allocatable: number): number {
  return allocatable > 0 ? requested / allocatable : Number(requested > 0);
}

export function shareOf(node: Allocation, resource: string): number {
  return isMeasured(node) ? share(node.requested[resource] ?? 0, node.allocatable[resource] ?? 0) : 0;
}

/** The resource of which the node has the smallest part left, leaving out `besides`. */
export function tightest(node: Allocation, besides?: string): string {
  const resources = Object.keys(node.requested).filter((resource) => resource !== besides);
  return resources.reduce((worst, resource) => (shareOf(node, resource) > shareOf(node, worst) ? resource : worst));
}

/** By whichever runs out first. */
export function fullness(node: NodeView): number {
  return shareOf(node, tightest(node));
}

/** Such as `1,626.65 of 6,672`, or `2.3Ti of 13Ti`. */
export function shareInWords(resource: string, requested: number, allocatable: number): string {
  return [requested, allocatable]
    .map((amount) => approximateQuantity(resource, amount))
    .map((text) => (/^\d{4,}(\.\d+)?$/.test(text) ? Number(text).toLocaleString('en') : text))
    .join(' of ');
}

const TITLES = new Map([
  ['cpu', 'CPU'],
  ['memory', 'Memory'],
  ['pods', 'Pod slots'],
  ['ephemeral-storage', 'Disk'],
]);

export function resourceTitle(resource: string): string {
  const name = resource.replace(/^.*\//, '');
  const word = isDeviceResource(resource) ? name.split('.')[0] : name;
  if (/^[gt]pu$/.test(word)) return word.toUpperCase();
  return TITLES.get(resource) ?? (isDeviceResource(resource) ? `${word} devices` : name);
}
