import type { PodRecord } from './podRecord';

/** By id. */
export type Rows = (PodRecord | undefined)[];

interface Group {
  size: number;
  /** Every member, and perhaps some that have left or come twice: those are weeded out when the list is asked for. */
  ids: number[];
  list: PodRecord[] | null;
}

const NONE: readonly PodRecord[] = [];
const SLACK = 64;

function isRising(ids: number[]): boolean {
  for (let at = 1; at < ids.length; at++) if (ids[at] <= ids[at - 1]) return false;
  return true;
}

/**
 * Pods by a key, oldest first. A key's list is the very same one until one of its pods changes, so what is made from it
 * can be kept as long.
 */
export class PodIndex<Key> {
  private readonly groups = new Map<Key, Group>();

  constructor(
    private readonly rows: Rows,
    private readonly keyOf: (pod: PodRecord) => Key | null,
  ) {}

  keys(): Key[] {
    return [...this.groups.keys()];
  }

  list(key: Key): readonly PodRecord[] {
    const group = this.groups.get(key);
    return group ? (group.list ??= this.resolve(key, group)) : NONE;
  }

  /** Call for every change to a pod, once the rows hold it. */
  move(id: number, from: Key | null, to: Key | null): void {
    const { groups } = this;
    if (from !== null) {
      const left = groups.get(from) as Group;
      left.list = null;
      if (from === to) return;
      if (--left.size === 0) groups.delete(from);
    }
    if (to === null) return;
    const joined = groups.get(to);
    if (!joined) return void groups.set(to, { size: 1, ids: [id], list: null });
    joined.list = joined.ids.push(id) > 2 * ++joined.size + SLACK ? this.resolve(to, joined) : null;
  }

  private resolve(key: Key, group: Group): PodRecord[] {
    const { rows, keyOf } = this;
    const ids = isRising(group.ids) ? group.ids : [...new Int32Array(group.ids).sort()];
    const { size } = group;
    const pods: PodRecord[] = [];
    for (let at = 0; at < ids.length; at++) {
      const pod = rows[ids[at]];
      if (pod && (ids.length === size || (pod !== pods.at(-1) && keyOf(pod) === key))) pods.push(pod);
    }
    group.ids = ids.length > size ? pods.map(({ id }) => id) : ids;
    return pods;
  }
}
