import { KINDS } from '../../model/kinds';
import type { Manifest } from '../../model/objects';
import { onDemand } from '../../model/onDemand';

const yaml = onDemand(() => import('js-yaml').then(({ dump }) => ({ dump })));

export const PRUNED_NOTE = '# Only the fields that bear on scheduling are kept.';

/** With `apiVersion`, `kind` and `metadata` first, and without keys that have no value. */
export function toPlainObject(object: Manifest): object {
  const { apiVersion = KINDS[object.kind].apiVersion, kind, ...rest } = object;
  return JSON.parse(JSON.stringify({ apiVersion, kind, ...rest })) as object;
}

export function toYaml(value: unknown, quoteStyle: 'single' | 'double' = 'single'): string {
  return yaml().dump(value, { lineWidth: -1, noRefs: true, seqNoIndent: true, quoteStyle }).trimEnd();
}

export function heredocOf(objects: Manifest[]): string {
  const body = objects.map((object) => toYaml(toPlainObject(object))).join('\n---\n');
  let end = 'EOF';
  while (body.includes(end)) end += '_';
  return `<<'${end}'\n${body}\n${end}`;
}

export const withManifests = (command: string, objects: Manifest[]): string => `${command} -f - ${heredocOf(objects)}`;
