import { labelOf } from '../../model/labels';
import { BETA_ZONE_LABEL, topologyWord, ZONE_LABEL } from '../../model/wellKnown';
import { compareText } from '../../model/words';
import type { NodeView } from '../../worker/views';
import { useGrouping } from '../store/grouping';
import { currentSession } from '../store/session';

export interface Lane {
  /** Null for the nodes that lack the label. */
  value: string | null;
  title: string;
  /** Indexes into the view's nodes. */
  nodes: number[];
}

const naturally = new Intl.Collator('en', { numeric: true }).compare;

export function laneKeys(key: string): string[] {
  return key === ZONE_LABEL ? [ZONE_LABEL, BETA_ZONE_LABEL] : [key];
}

export function laneValue({ labels }: NodeView, key: string): string | null {
  return labelOf(labels, key) ?? (key === ZONE_LABEL ? labelOf(labels, BETA_ZONE_LABEL) : undefined) ?? null;
}

/** "zone", or the key without its domain. */
export function laneWord(key: string): string {
  return topologyWord(key).replace(/^.*\//, '');
}

export function laneTitle(key: string, value: string | null): string {
  if (value === null) return `No ${laneWord(key)} label`;
  return value === '' || value === 'true' || value === 'false' ? `${laneWord(key)}=${value}` : value;
}

/** Ends with the lane for nodes that lack the label, which may be empty. */
export function lanesOf(nodes: readonly NodeView[], key: string, kept: readonly string[]): Lane[] {
  const members = new Map<string | null, number[]>([null, ...kept].map((value) => [value, []]));
  nodes.forEach((node, index) => {
    const value = laneValue(node, key);
    if (!members.get(value)?.push(index)) members.set(value, [index]);
  });
  return [...members]
    .sort(([a], [b]) => (a === null ? 1 : b === null ? -1 : naturally(a, b)))
    .map(([value, indexes]) => ({
      value,
      title: laneTitle(key, value),
      nodes: indexes.sort((a, b) => naturally(nodes[a].name, nodes[b].name)),
    }));
}

export function currentLanes(): Lane[] {
  const { key, kept } = useGrouping.getState();
  return lanesOf(currentSession().view.nodes, key, kept);
}

export function labelKeysOf(nodes: readonly NodeView[]): string[] {
  return [...new Set(nodes.flatMap(({ labels }) => Object.keys(labels)))].sort(compareText);
}

export function labelValuesOf(nodes: readonly NodeView[], key: string): string[] {
  return [...new Set(nodes.flatMap(({ labels }) => labelOf(labels, key) ?? []))].sort(naturally);
}
