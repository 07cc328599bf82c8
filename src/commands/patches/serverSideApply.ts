import type { Applied, FieldValues } from '../../cluster/api/applied';
import { semanticKey } from '../../model/equality';
import { fieldOf, isMapping, mapValues } from '../../model/mappings';
import { PRUNED_ANNOTATION } from '../../model/wellKnown';
import { plural } from '../../model/words';
import { CommandError } from '../errors';
import { mergeKeyOf, twinOf } from './merge';

export const DEFAULT_MANAGER = 'kubectl';

/** One manager has the whole of such a mapping. */
const ATOMIC = /^(nodeSelector|selector|labelSelector|requiredDuringSchedulingIgnoredDuringExecution|required)$/;
const UNMANAGED = /^\.(apiVersion|kind|status|metadata\.(name|namespace|creationTimestamp|finalizers))$/;

type Managed = NonNullable<Applied['managed']>;

const itemPath = (path: string, key: string, item: unknown): string =>
  `${path}[${key}=${JSON.stringify(fieldOf(item, key))}]`;

function fieldsOf(value: unknown, path = '', field = '', found = new Map<string, string>()): FieldValues {
  const key = mergeKeyOf(field, value);
  if (value === null || UNMANAGED.test(path) || field === PRUNED_ANNOTATION) return found;
  if (key && Array.isArray(value)) for (const item of value) fieldsOf(item, itemPath(path, key, item), '', found);
  else if (isMapping(value) && !ATOMIC.test(field))
    for (const [name, item] of Object.entries(value)) fieldsOf(item, `${path}.${name}`, name, found);
  else
    found.set(
      path,
      /\.(requests|limits|capacity)\./.test(path) ? semanticKey({ value }, 'limits') : semanticKey(value, field),
    );
  return found;
}

const holdsAny = (fields: FieldValues, path: string): boolean =>
  [...fields.keys()].some((one) => one === path || one.startsWith(`${path}.`) || one.startsWith(`${path}[`));

function without(value: unknown, goes: (path: string) => boolean, path = '', field = ''): unknown {
  if (path && goes(path)) return undefined;
  const key = mergeKeyOf(field, value);
  if (key && Array.isArray(value)) return value.flatMap((item) => without(item, goes, itemPath(path, key, item)) ?? []);
  return isMapping(value) ? mapValues(value, (item, name) => without(item, goes, `${path}.${name}`, name)) : value;
}

/** Unlike a patch, this puts the items that only the live list has before the new ones, up to the next that both have. */
function inAppliedOrder(given: { old: unknown; item: unknown }[], others: unknown[], live: unknown[]): unknown[] {
  const places = given.map(({ old }) => live.indexOf(old));
  const rest = [...others];
  let reached = 0;
  const items = given.flatMap(({ item }, at) => {
    const next = places.slice(at).find((place) => place >= 0) ?? -1;
    reached = next < reached ? live.length : next;
    return [...rest.splice(0, rest.filter((one) => live.indexOf(one) < reached).length), item];
  });
  return [...items, ...rest];
}

function merged(live: unknown, given: unknown, field = ''): unknown {
  const key = mergeKeyOf(field, given);
  if (key && Array.isArray(given) && Array.isArray(live)) {
    const items = given.map((item) => {
      const old = twinOf(item, given, live, key);
      return { old, item: merged(old, item) };
    });
    return inAppliedOrder(
      items,
      live.filter((item) => !twinOf(item, live, given, key)),
      live,
    );
  }
  if (!isMapping(live) || !isMapping(given) || ATOMIC.test(field)) return given;
  return mapValues({ ...live, ...given }, (value, name) => (name in given ? merged(live[name], value, name) : value));
}

const only = (fields: FieldValues, keeps: (path: string, value: string) => boolean): FieldValues =>
  new Map([...fields].filter(([path, value]) => keeps(path, value)));

/** Whoever changes a field takes it over. kubectl's own manager inherits what a client-side apply had set. */
function managersNow(live: FieldValues, { managed, manifest, assumed }: Applied): Omit<Managed, 'fields'> {
  const holds = (path: string, value: string): boolean => live.get(path) === value;
  // An outline from a dump has no values.
  const inherited = only(fieldsOf(assumed ? {} : manifest), (path, value) => value === '0' || holds(path, value));
  const managers = new Map([...(managed?.managers ?? [])].map(([name, fields]) => [name, only(fields, holds)]));
  if (inherited.size > 0)
    managers.set(
      DEFAULT_MANAGER,
      only(live, (path) => holdsAny(inherited, path)),
    );
  const updated = only(
    live,
    (path, value) =>
      !!managed?.updated.has(path) || (managed?.fields.get(path) !== value && !holdsAny(inherited, path)),
  );
  return { managers, updated };
}

export interface ServerSideOptions {
  manager: string;
  forcesConflicts: boolean;
}

/**
 * `live` has its defaults. Gives the object to store, and a function that tells who has which field once it is stored.
 * kubectl takes over the fields of a client-side apply only after a `first` request, which removes none, has passed.
 */
export function serverSideApply(
  live: object | undefined,
  applied: Applied,
  given: object,
  { manager, forcesConflicts }: ServerSideOptions,
): { object: unknown; first?: unknown; managedIn(stored: object): Managed } {
  const [present, wanted] = [fieldsOf(live ?? {}), fieldsOf(given)];
  const { managers, updated } = managersNow(present, applied);
  const others: [string, FieldValues][] = [
    ...[...managers].flatMap(([name, fields]): [string, FieldValues][] =>
      name === manager ? [] : [[`"${name}"`, fields]],
    ),
    ['what created the object, or an earlier command', updated],
  ];
  const agrees = (path: string, value: string): boolean => (wanted.get(path) ?? value) === value;
  const conflicts = others.flatMap(([who, fields]) =>
    [...fields].flatMap(([path, value]) => (agrees(path, value) ? [] : `conflict with ${who}: ${path}`)),
  );
  if (conflicts.length > 0 && !forcesConflicts) {
    throw new CommandError(
      `error: Apply failed with ${plural(conflicts.length, 'conflict')}: ${conflicts.join('\n')}\n# Take these fields over with --force-conflicts, or leave them out of the manifest.`,
    );
  }
  const own = managers.get(manager) ?? new Map();
  const goes = (path: string): boolean =>
    path !== '.metadata' &&
    holdsAny(own, path) &&
    ![wanted, ...others.map(([, fields]) => fields)].some((fields) => holdsAny(fields, path));
  return {
    object: merged(without(live, goes), given),
    first: applied.manifest && !applied.assumed && !applied.managed ? merged(live, given) : undefined,
    managedIn: (stored) => ({
      managers: new Map([...managers].map(([name, fields]) => [name, only(fields, agrees)])).set(manager, wanted),
      updated: only(updated, agrees),
      fields: fieldsOf(stored),
    }),
  };
}
