import type * as z from 'zod';
import { PRUNED } from '../../manifests/marker';
import { renameValue, type Rename } from '../../manifests/renameFields';
import { SchemaNode } from '../../manifests/schemaNode';
import { inOldSpelling } from '../../model/defaults';
import { canonical } from '../../model/hash';
import { KINDS } from '../../model/kinds';
import { fieldOf, isMapping, type Mapping } from '../../model/mappings';
import { parseJsonOrYaml } from '../patches/patchText';
import { forEachTarget, save } from '../resources/edit';
import { mapTokens, VALUE } from '../flags';
import { parseJsonPatch, renameOperations } from '../patches/jsonPatch';
import { mergePatch } from '../patches/merge';
import { mergeBase } from '../patches/mergeBase';
import { patchedLine, SUBRESOURCES } from '../patches/subresources';
import { PatchPruner } from '../pruning/patch';
import { onlyName, parseSelection, type Selection, type Target } from '../resources/targets';
import { echo, own, usageError } from '../errors';
import type { Shell, Verb } from '../verb';
import { PRUNED_NOTE } from '../output/yaml';

export function parsePatch(type: string, changes: unknown): (document: object) => unknown {
  if (type === 'json') return parseJsonPatch(changes);
  if (!isMapping(changes)) usageError(echo`a ${type} patch is an object; a list of operations needs --type=json`);
  return (document) => mergePatch(document, changes, type === 'strategic');
}

export function prunePatch(text: string, pruner: PatchPruner): string {
  const changes = parseJsonOrYaml(text);
  return JSON.stringify(Array.isArray(changes) ? pruner.json(changes) : pruner.merge(changes));
}

export function renamePatch(text: string, schemas: z.ZodType[], rename: Rename): string {
  const [changes, root] = [parseJsonOrYaml(text), new SchemaNode(schemas)];
  return JSON.stringify(
    Array.isArray(changes) ? renameOperations(changes, root, rename) : renameValue(changes, root, rename),
  );
}

const schemasOf = ({ wanted }: Selection): z.ZodType[] => wanted.map(({ kind }) => KINDS[kind].schema);

function patchObject(shell: Shell, target: Target, before: object, after: Mapping): boolean {
  const { object } = target;
  const status = fieldOf(before, 'status');
  if (canonical(after.status) !== canonical(status))
    shell.warn('# The status stays as it is without --subresource=status.');
  // An empty list tells the API server that the finalizer was taken away.
  const metadata = KINDS[object.kind].finalizer ? { finalizers: [], ...Object(after.metadata) } : after.metadata;
  const saved = save(shell, target, { ...after, metadata, status }, (changed) => inOldSpelling(changed, object));
  if (!saved && holdsMarker(after)) shell.warn(PRUNED_NOTE);
  return saved;
}

const holdsMarker = (document: Mapping): boolean => canonical(document).includes(`:"${PRUNED}`);

export const patch: Verb = {
  names: ['patch'],
  summary: 'Change fields by a strategic, merge or JSON patch',
  example: `kubectl patch deployment web -p '{"spec":{"replicas":5}}'`,
  flags: { patch: { ...VALUE, short: 'p' }, type: VALUE, subresource: VALUE },
  parse({ args, flags }) {
    const type = flags.text('type') ?? 'strategic';
    if (!['json', 'merge', 'strategic'].includes(type))
      usageError(echo`--type must be one of [json merge strategic], not "${type}"`);
    const changes = parseJsonOrYaml(
      flags.text('patch') || usageError('must specify --patch or --patch-file containing the contents of the patch'),
    );
    const apply = parsePatch(type, changes);
    const selection = parseSelection(args, flags);
    const subresource = flags.text('subresource');
    if (subresource && !Object.hasOwn(SUBRESOURCES, subresource))
      usageError(echo`the subresources that can be patched here are ${own(Object.keys(SUBRESOURCES).join(', '))}`);

    return forEachTarget(selection, (target, shell) => {
      if (subresource) return shell.print(SUBRESOURCES[subresource](shell, target, apply));
      const before = mergeBase(target.object, type === 'strategic' ? changes : {});
      const after = apply(before);
      if (!isMapping(after)) usageError('the patch leaves no object');
      shell.print(patchedLine(target.title, patchObject(shell, target, before, after)));
    });
  },
  prune({ args, flags, tokens }, pruner) {
    const selection = parseSelection(args, flags);
    const patches = new PatchPruner(schemasOf(selection), pruner, onlyName(selection));
    return mapTokens(tokens, 'patch', (text) => prunePatch(text, patches));
  },
  rename({ flag, value }, rename, { args, flags }) {
    if (flag !== 'patch') return undefined;
    return renamePatch(value, schemasOf(parseSelection(args, flags)), rename);
  },
};
