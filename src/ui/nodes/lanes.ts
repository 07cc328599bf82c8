import { labelOf } from '../../model/labels';
import { BETA_ZONE_LABEL, topologyWord, ZONE_LABEL } from '../../model/wellKnown';
import { compareText } from '../../model/words';
import type { GoneNode } from '../../worker/protocol/poolViews';
import type { NodeView } from '../../worker/protocol/views';
import { useGrouping } from '../store/grouping';
import { currentSession } from '../store/session';

export interface Lane {
  /** Null for the nodes that lack the label. */
  value: string | null;
  title: string;
  /** Indexes into the view's nodes. */
  nodes: readonly number[];
  /** Nodes that have just left, in order, each with the number of present ones that stand before it. */
  gone?: readonly { node: GoneNode; after: number }[];
  /** It stands for all lanes, which are too many to draw. */
  everything?: boolean;
}

type Labelled = Pick<NodeView, 'name' | 'labels' | 'unknown'>;

export const naturally = new Intl.Collator('en', { numeric: true }).compare;

export function laneKeys(key: string): string[] {
  return key === ZONE_LABEL ? [ZONE_LABEL, BETA_ZONE_LABEL] : [key];
}

export function laneValue({ labels }: Pick<NodeView, 'labels'>, key: string): string | null {
  return labelOf(labels, key) ?? (key === ZONE_LABEL ? labelOf(labels, BETA_ZONE_LABEL) : undefined) ?? null;
}

/** "zone", or the key without its domain. */
export function laneWord(key: string): string {
  return topologyWord(key).replace(/^.*\//, '');
}

export function laneTitle(key: string, value: string | null): string {
  if (value === null) return `No ${laneWord(key)} label`;
  if (value === '') return laneWord(key);
  return value === 'true' || value === 'false' ? `${laneWord(key)}=${value}` : value;
}

let sorted: { names: string[]; order: number[] } = { names: [], order: [] };

/** Sorting thousands of names is slow, and few steps change them. */
function orderByName(nodes: readonly Labelled[]): number[] {
  if (nodes.length !== sorted.names.length || nodes.some(({ name }, index) => name !== sorted.names[index])) {
    const names = nodes.map(({ name }) => name);
    sorted = { names, order: [...names.keys()].sort((a, b) => naturally(names[a], names[b])) };
  }
  return sorted.order;
}

const groupings = new WeakMap<readonly Labelled[], { key: string; members: Map<string | null, number[]> }>();

function membersOf(nodes: readonly Labelled[], key: string): Map<string | null, number[]> {
  const known = groupings.get(nodes);
  if (known?.key === key) return known.members;
  const members = new Map<string | null, number[]>();
  for (const index of orderByName(nodes)) {
    const value = laneValue(nodes[index], key);
    if (!members.get(value)?.push(index)) members.set(value, [index]);
  }
  groupings.set(nodes, { key, members });
  return members;
}

/** Those of the values that no node has. */
export function emptyLanes(nodes: readonly Labelled[], key: string, values: readonly string[]): string[] {
  return values.filter((value) => !membersOf(nodes, key).has(value));
}

/** Ends with the lane for nodes that lack the label, which may be empty. */
export function lanesOf(nodes: readonly Labelled[], key: string, kept: readonly string[]): Lane[] {
  const members = membersOf(nodes, key);
  const values = [...new Set([...members.keys(), ...kept])].filter((value) => value !== null).sort(naturally);
  const mayHaveOne = members.get(null)?.some((index) => nodes[index].unknown?.includes('labels'));
  const titleOf = (value: string | null): string =>
    value === null && mayHaveOne ? `Unknown ${laneWord(key)}` : laneTitle(key, value);
  return [...values, null].map((value) => ({ value, title: titleOf(value), nodes: members.get(value) ?? [] }));
}

const MOST_LANES_DRAWN = 24;

/** Without the lane of unlabelled nodes while that is empty, and as one lane where there are too many for a title each. */
export function drawnLanes(lanes: Lane[]): Lane[] {
  const drawn = lanes.filter(({ value, nodes }) => value !== null || nodes.length > 0);
  if (drawn.length <= MOST_LANES_DRAWN) return drawn;
  const title = `All nodes, in the order of ${drawn.length.toLocaleString('en')} values`;
  return [{ value: null, title, nodes: drawn.flatMap(({ nodes }) => nodes), everything: true }];
}

export function currentLanes(): Lane[] {
  const { key, kept } = useGrouping.getState();
  return lanesOf(currentSession().view.nodes, key, kept);
}

export function labelKeysOf(nodes: readonly NodeView[]): string[] {
  const keys = new Set<string>();
  for (const { labels } of nodes) for (const key in labels) keys.add(key);
  return [...keys].sort(compareText);
}

export function labelValuesOf(nodes: readonly NodeView[], key: string): string[] {
  return [...new Set(nodes.flatMap(({ labels }) => labelOf(labels, key) ?? []))].sort(naturally);
}
