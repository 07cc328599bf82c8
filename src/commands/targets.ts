import type { Cluster } from '../cluster/cluster';
import { toManifest } from '../cluster/podManifest';
import type { Stored } from '../cluster/state/objectStore';
import type { PodRecord } from '../cluster/state/podRecord';
import { KINDS, objectKey, type ApiKind, type ApiObject } from '../model/objects';
import { meetsAll } from '../model/selectors';
import { compareText } from '../model/words';
import type { Flags } from './flags';
import { ALL_KINDS, kindNamed, qualified, qualifiedPlural } from './resources';
import { parseFieldSelector, parseSelector } from './selector';
import { usageError, type Shell } from './verb';

/** An object that a command acts on. It has `pod` or `stored`. */
export interface Target {
  object: ApiObject;
  /** As in `deployment.apps/web`. */
  title: string;
  pod?: PodRecord;
  stored?: Stored;
}

/** What the arguments ask for. A name of null means every match. */
export interface Selection {
  wanted: { kind: ApiKind; name: string | null }[];
  /** Reports each name that is not found, and gives the rest. */
  resolve(shell: Shell): Target[];
}

export function namespaceFor(cluster: Cluster, flags: Flags): string {
  return flags.text('namespace') || cluster.state.get('namespace');
}

export const titleOf = ({ kind, metadata }: ApiObject): string => `${qualified(kind)}/${metadata.name}`;
const ofPod = (pod: PodRecord): Target => ({ object: toManifest(pod), title: `pod/${pod.name}`, pod });
const ofStored = (stored: Stored): Target => ({ object: stored.object, title: titleOf(stored.object), stored });

export function findTarget(
  { pods, objects }: Cluster,
  kind: string,
  namespace: string,
  name: string,
): Target | undefined {
  const pod = kind === 'Pod' ? pods.find(`${namespace}/${name}`) : undefined;
  const stored = objects.at(objectKey(kind, namespace, name));
  return pod ? ofPod(pod) : stored && ofStored(stored);
}

/** By namespace and name, as the API server lists them. */
export function listTargets({ pods, objects }: Cluster, kind: ApiKind, namespace: string | undefined): Target[] {
  const within = KINDS[kind].namespaced ? namespace : undefined;
  const targets =
    kind === 'Pod'
      ? pods
          .all()
          .filter(({ template }) => !within || template.namespace === within)
          .map(ofPod)
      : objects.all(kind, within).map((stored) => ofStored(stored as Stored));
  const keyOf = ({ object: { metadata } }: Target): string => `${metadata.namespace}/${metadata.name}`;
  return targets.sort((a, b) => compareText(keyOf(a), keyOf(b)));
}

export const notFound = (kind: ApiKind, name: string): string =>
  `Error from server (NotFound): ${qualifiedPlural(kind)} "${name}" not found`;

function parseWanted(args: string[]): Selection['wanted'] {
  if (args.length === 0)
    usageError('you must provide one or more resources by argument, such as "pods" or "deployment/web"');
  if (args.every((arg) => arg.includes('/'))) {
    return args.map((arg) => {
      const [type, name, extra] = arg.split('/');
      if (!type || !name || extra !== undefined)
        usageError('arguments in resource/name form must have a single resource and name');
      return { kind: kindNamed(type), name };
    });
  }
  if (args.some((arg) => arg.includes('/'))) {
    usageError(
      "there is no need to specify a resource type as a separate argument when passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'",
    );
  }
  const [types, ...names] = args;
  const kinds = types.split(',').flatMap((type) => (type === 'all' ? ALL_KINDS : kindNamed(type)));
  return kinds.flatMap((kind) => (names.length ? names : [null]).map((name) => ({ kind, name })));
}

/** `bareTypeMeansAll` is for verbs such as `get`, which need neither names nor `--all`. */
export function parseSelection(args: string[], flags: Flags, bareTypeMeansAll = false): Selection {
  const wanted = parseWanted(args);
  const selects = flags.text('selector') !== undefined || flags.text('field-selector') !== undefined;
  const requirements = parseSelector(flags.text('selector') ?? '');
  const hasFields = parseFieldSelector(flags.text('field-selector') ?? '');
  const everywhere = flags.on('all-namespaces');
  const named = wanted[0].name !== null;
  if (named && (selects || flags.on('all'))) usageError('name cannot be provided when a selector is specified');
  if (named && everywhere && KINDS[wanted[0].kind].namespaced)
    usageError('a resource cannot be retrieved by name across all namespaces');
  if (!named && !selects && !flags.on('all') && !bareTypeMeansAll)
    usageError('resource(s) were provided, but no name was specified');

  const resolve = ({ cluster, fail }: Shell): Target[] => {
    const namespace = namespaceFor(cluster, flags);
    return wanted.flatMap(({ kind, name }) => {
      if (name === null) {
        const targets = listTargets(cluster, kind, everywhere ? undefined : namespace);
        return targets.filter(({ object }) => meetsAll(requirements, object.metadata.labels) && hasFields(object));
      }
      const target = findTarget(cluster, kind, namespace, name);
      if (!target && !flags.on('ignore-not-found')) fail(notFound(kind, name));
      return target ?? [];
    });
  };
  return { wanted, resolve };
}

/** For verbs whose targets are followed by changes such as `key=value` or `key-`. */
export function splitChanges(args: string[]): { resources: string[]; changes: string[] } {
  const isChange = (arg: string): boolean => /=|.-$|:(NoSchedule|PreferNoSchedule|NoExecute)/.test(arg);
  const first = args.findIndex(isChange);
  const changes = first < 0 ? [] : args.slice(first);
  const stray = changes.find((arg) => !isChange(arg));
  if (stray) usageError(`all resources must be specified before changes: ${stray}`);
  return { resources: first < 0 ? args : args.slice(0, first), changes };
}
