import { put } from '../cluster/api';
import { checkManifest } from '../manifests/check';
import { InputError } from '../manifests/problem';
import { KINDS, type ApiObject } from '../model/objects';
import { Refusal } from '../model/refusal';
import type { Selection, Target } from './targets';
import { CommandError, type Action, type Shell } from './verb';

/** Runs one object's part of a command, so that its failure does not stop the others. */
export function attempting(shell: Shell, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (error instanceof InputError) shell.fail(`error: ${error.problem.message}`);
    else if (error instanceof CommandError) shell.fail(error.message);
    else if (error instanceof Refusal)
      shell.fail(error.message.startsWith('The ') ? error.message : `Error from server: ${error.message}`);
    else throw error;
  }
}

export function forEachTarget(selection: Selection, work: (target: Target, shell: Shell) => void): Action {
  return (shell) => {
    const targets = selection.resolve(shell);
    if (targets.length === 0 && selection.wanted[0].name === null) shell.warn('No resources found');
    for (const target of targets) attempting(shell, () => work(target, shell));
  };
}

/** Checks and prunes a changed object, as reading a file would. */
export function checked(changed: unknown, like: ApiObject): ApiObject {
  const object = checkManifest({
    apiVersion: KINDS[like.kind].apiVersion,
    ...JSON.parse(JSON.stringify(changed)),
  }) as ApiObject;
  if (object.kind !== like.kind || object.metadata.name !== like.metadata.name) {
    throw new CommandError('error: the kind and name of an object cannot be changed');
  }
  return {
    ...object,
    apiVersion: like.apiVersion,
    metadata: { ...object.metadata, namespace: like.metadata.namespace },
  } as ApiObject;
}

/** False when that changed nothing. */
export function save({ cluster }: Shell, { object }: Target, changed: unknown): boolean {
  return put(cluster, checked(changed, object)) !== 'unchanged';
}
