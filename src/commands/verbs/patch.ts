import { immutableJSONPatch, type JSONPatchDocument } from 'immutable-json-patch';
import { load } from 'js-yaml';
import { isMapping } from '../../manifests/entry';
import { forEachTarget, save } from '../edit';
import { VALUE } from '../flags';
import { mergePatch } from '../merge';
import { parseSelection } from '../targets';
import { CommandError, usageError, type Verb } from '../verb';
import { toPlainObject } from '../yaml';

export function parseJsonOrYaml(text: string): unknown {
  try {
    return load(text, { maxAliases: 0 });
  } catch (error) {
    return usageError(`unable to parse "${text}": ${(error as Error).message.split('\n')[0]}`);
  }
}

function valueAt(document: unknown, path: string): unknown {
  const keys = path
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<unknown>(
    (value, key) => (value && Object.hasOwn(value, key) ? Reflect.get(value as object, key) : undefined),
    document,
  );
}

function jsonPatch(object: object, operations: JSONPatchDocument): unknown {
  return operations.reduce<unknown>((document, operation) => {
    const refuse = (cause: string): never => {
      throw new CommandError(`The request is invalid: ${operation.op} ${operation.path}: ${cause}`);
    };
    // The library would let these pass.
    const needed =
      operation.op === 'add'
        ? operation.path.replace(/\/[^/]*$/, '')
        : 'from' in operation
          ? operation.from
          : operation.path;
    if (valueAt(document, needed) === undefined)
      refuse('there is no such path. Only fields that bear on scheduling are kept here');
    try {
      return immutableJSONPatch(document, [operation]);
    } catch (error) {
      return refuse((error as Error).message);
    }
  }, object);
}

export const patch: Verb = {
  names: ['patch'],
  summary: 'Change fields by a strategic, merge or JSON patch',
  example: `kubectl patch deployment web -p '{"spec":{"replicas":5}}'`,
  flags: { patch: { ...VALUE, short: 'p' }, type: VALUE },
  parse({ args, flags }) {
    const type = flags.text('type') ?? 'strategic';
    if (!['json', 'merge', 'strategic'].includes(type))
      usageError(`--type must be one of [json merge strategic], not "${type}"`);
    const changes = parseJsonOrYaml(
      flags.text('patch') || usageError('must specify --patch or --patch-file containing the contents of the patch'),
    );
    const isOperation = (item: unknown): boolean =>
      isMapping(item) && typeof item.op === 'string' && typeof item.path === 'string';
    if (type === 'json' ? !Array.isArray(changes) || !changes.every(isOperation) : !isMapping(changes)) {
      usageError(
        type === 'json'
          ? 'a JSON patch is a list of operations, each with "op" and "path"'
          : `a ${type} patch is an object; a list of operations needs --type=json`,
      );
    }
    return forEachTarget(parseSelection(args, flags), (target, shell) => {
      const object = toPlainObject(target.object);
      const changed =
        type === 'json'
          ? jsonPatch(object, changes as JSONPatchDocument)
          : mergePatch(object, changes, type === 'strategic');
      shell.print(`${target.title} patched${save(shell, target, changed) ? '' : ' (no change)'}`);
    });
  },
};
