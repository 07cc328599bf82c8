import { put } from '../../cluster/api';
import { addMissingOwners, apiObjects, configureFrom, schedulerFileOf } from '../../cluster/load';
import { readManifests } from '../../manifests/read';
import { formatProblem, InputError } from '../../manifests/problem';
import { namespaceOf } from '../../model/metadata';
import { KINDS, type ApiObject, type Manifest } from '../../model/objects';
import { attempting, checked } from '../edit';
import { SWITCH, VALUE } from '../flags';
import { threeWayMerge } from '../merge';
import { qualifiedPlural } from '../resources';
import { findTarget, namespaceFor, notFound, titleOf } from '../targets';
import { CommandError, usageError, type Invocation, type Shell, type Verb } from '../verb';

export const FILENAME_FLAG = { filename: { ...VALUE, short: 'f' } };

export interface Piped {
  /** In the namespace that the command runs in, unless they name their own. */
  objects(shell: Shell): Manifest[];
}

export function readPiped({ flags, stdin, args }: Invocation): Piped {
  const file = flags.text('filename') ?? usageError('must specify -f');
  if (args.length > 0) usageError(`unexpected arguments: ${args.join(' ')}`);
  if (file !== '-')
    usageError(`there are no files here to read ${file} from. Drop it on the page, or use -f - with a heredoc`);
  if (!stdin?.trim()) usageError("no objects were passed. Follow -f - with <<'EOF', the YAML, and a line EOF");
  try {
    const { objects, skipped, warnings } = readManifests([{ name: 'stdin', content: stdin }]);
    return {
      objects({ cluster, warn }) {
        for (const warning of warnings) warn(`Warning: ${formatProblem(warning)}`);
        for (const [kind, count] of Object.entries(skipped))
          warn(`Warning: skipped ${count} of kind ${kind}, which is not simulated`);
        const namespace = namespaceFor(cluster, flags);
        return objects.map((object) => {
          if (!('metadata' in object) || !KINDS[object.kind].namespaced) return object;
          const own = object.metadata.namespace;
          if (own && flags.text('namespace') && own !== namespace) {
            usageError(`the namespace from the provided object "${own}" does not match the namespace "${namespace}"`);
          }
          return { ...object, metadata: { ...object.metadata, namespace: own || namespace } };
        });
      },
    };
  } catch (error) {
    if (error instanceof InputError) usageError(error.message);
    throw error;
  }
}

export function create({ cluster, print }: Shell, object: ApiObject, said = 'created'): void {
  const { kind, metadata } = object;
  if (findTarget(cluster, kind, namespaceOf(object), metadata.name)) {
    throw new CommandError(
      `Error from server (AlreadyExists): ${qualifiedPlural(kind)} "${metadata.name}" already exists`,
    );
  }
  put(cluster, object);
  print(`${titleOf(object)} ${said}`);
}

function applyObject({ cluster, print }: Shell, object: ApiObject): void {
  const live = findTarget(cluster, object.kind, namespaceOf(object), object.metadata.name)?.stored;
  const merged = live ? checked(threeWayMerge(live.object, live.memory.applied, object), live.object) : object;
  print(`${titleOf(object)} ${put(cluster, merged, { applied: object })}`);
}

export function applyObjects(shell: Shell, manifests: Manifest[]): void {
  const file = schedulerFileOf(manifests);
  if (file) {
    attempting(shell, () => {
      configureFrom(shell.cluster, manifests);
      shell.print(`The scheduler restarted with this ${file.kind}`);
    });
  }
  const objects = apiObjects(manifests);
  const applyEach = (some: ApiObject[]): void =>
    some.forEach((object) => attempting(shell, () => applyObject(shell, object)));
  applyEach(objects.filter(({ kind }) => kind !== 'Pod'));
  addMissingOwners(shell.cluster, objects);
  applyEach(objects.filter(({ kind }) => kind === 'Pod'));
}

export const apply: Verb = {
  names: ['apply'],
  summary: 'Create or update objects from a heredoc',
  example: "kubectl apply -f - <<'EOF' … EOF",
  flags: { ...FILENAME_FLAG, 'server-side': SWITCH },
  parse(invocation) {
    const piped = readPiped(invocation);
    return (shell) => applyObjects(shell, piped.objects(shell));
  },
};

export const replace: Verb = {
  names: ['replace'],
  summary: 'Replace objects with those of a heredoc',
  example: "kubectl replace -f - <<'EOF' … EOF",
  flags: FILENAME_FLAG,
  parse(invocation) {
    const piped = readPiped(invocation);
    return (shell) => {
      const manifests = piped.objects(shell);
      if (schedulerFileOf(manifests))
        applyObjects(
          shell,
          manifests.filter((object) => !('metadata' in object)),
        );
      for (const object of apiObjects(manifests)) {
        attempting(shell, () => {
          const { kind, metadata } = object;
          if (!findTarget(shell.cluster, kind, namespaceOf(object), metadata.name))
            throw new CommandError(notFound(kind, metadata.name));
          put(shell.cluster, object);
          shell.print(`${titleOf(object)} replaced`);
        });
      }
    };
  },
};
