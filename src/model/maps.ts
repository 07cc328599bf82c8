interface Lookup<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function getOrCreate<Key, Value>(map: Lookup<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** Adds to a sparse count, which holds no zeros. */
export function addCount<Key>(counts: Map<Key, number>, key: Key, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

/** Results by key, each good for as long as it is asked for with the very same inputs. */
export class Memo<Key, Result> {
  private readonly entries = new Map<Key, { inputs: unknown[]; result: Result }>();

  peek(key: Key, inputs: unknown[]): Result | undefined {
    const entry = this.entries.get(key);
    const holds = entry?.inputs.length === inputs.length && entry.inputs.every((input, at) => input === inputs[at]);
    return holds ? entry.result : undefined;
  }

  set(key: Key, inputs: unknown[], result: Result): Result {
    this.entries.set(key, { inputs, result });
    return result;
  }

  get(key: Key, inputs: unknown[], compute: () => Result): Result {
    return this.peek(key, inputs) ?? this.set(key, inputs, compute());
  }
}

const EMPTY: ReadonlySet<never> = new Set();

/** Sets of values by key, which holds no empty sets. */
export class Groups<Key, Value> {
  private readonly sets = new Map<Key, Set<Value>>();

  get size(): number {
    return this.sets.size;
  }

  get(key: Key): ReadonlySet<Value> {
    return this.sets.get(key) ?? EMPTY;
  }

  keys(): Key[] {
    return [...this.sets.keys()];
  }

  add(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set) set.add(value);
    else this.sets.set(key, new Set<Value>().add(value));
  }

  delete(key: Key, value: Value): void {
    const set = this.sets.get(key);
    if (set?.delete(value) && set.size === 0) this.sets.delete(key);
  }
}
