import { apiObjects } from '../../cluster/load';
import { isMapping } from '../../manifests/entry';
import { objectNameFault, type Labels } from '../../model/labels';
import { KINDS, type ApiKind } from '../../model/objects';
import { attempting, checkedAs } from '../edit';
import { OPTIONAL, SWITCH, VALUE, type Flags, type FlagTable } from '../flags';
import { mergePatch } from '../merge';
import { OUTPUT_FLAG, parseOutput } from '../output';
import { parseSelector } from '../selector';
import { namespaceFor, titleOf } from '../targets';
import { usageError, type Invocation, type Verb } from '../verb';
import { toPlainObject } from '../yaml';
import { ALREADY_EXISTS, create, FILENAME_FLAG, readPiped } from './apply';
import { parseJsonOrYaml } from './patch';

interface Generator {
  names: string[];
  kind: ApiKind;
  summary: string;
  example: string;
  flags: FlagTable;
  /** How kubectl opens its message when the object is already there. */
  failure?: string;
  build(name: string, invocation: Invocation): object;
}

export function parsePairs(text: string, flag: string): Labels {
  const pairs = text
    .split(',')
    .filter(Boolean)
    .map((pair) => pair.split('='));
  if (pairs.some((pair) => pair.length !== 2)) usageError(`--${flag} must be like key=value,key=value`);
  return Object.fromEntries(pairs);
}

function isDryRun(flags: Flags): boolean {
  const mode = flags.text('dry-run') ?? 'none';
  if (mode === 'server') usageError('--dry-run=server is not supported; use --dry-run=client');
  if (!['none', 'false', 'client', 'true'].includes(mode))
    usageError(`Invalid dry-run value (${mode}). Must be "none", "server", or "client".`);
  return mode === 'client' || mode === 'true';
}

function nameIn(kind: ApiKind, { args }: Invocation): string {
  // What follows a pod's name is its command.
  if (kind === 'Pod' ? args.length === 0 : args.length !== 1)
    usageError(`exactly one NAME is required, got ${args.length}`);
  const [name] = args;
  const fault =
    objectNameFault(name) ??
    (kind === 'Namespace' && name.includes('.') && `"${name}" is not a valid name: must not contain dots`);
  return fault ? usageError(fault) : name;
}

function generating({ kind, build, failure, ...verb }: Generator): Verb {
  return {
    ...verb,
    flags: { ...verb.flags, ...OUTPUT_FLAG, 'dry-run': OPTIONAL },
    reads: ({ flags }) => isDryRun(flags),
    parse(invocation) {
      const { flags } = invocation;
      const name = nameIn(kind, invocation);
      const built = build(name, invocation);
      const dryRun = isDryRun(flags);
      if (flags.text('output') === 'wide') usageError('-o wide is for get; use name, yaml or json');
      const output = flags.text('output') ? parseOutput(flags) : null;
      return (shell) => {
        const { cluster } = shell;
        const named = KINDS[kind].namespaced && (!dryRun || flags.text('namespace'));
        const head = { kind, metadata: { name, namespace: named ? namespaceFor(cluster, flags) : undefined } };
        const object = checkedAs(kind, mergePatch(head, built, false), shell);
        const title = titleOf(object);
        if (!dryRun) create(cluster, object, failure);
        if (output)
          output(shell, [{ kind, title, document: () => toPlainObject(object) }], { single: true, mixed: false });
        else shell.print(`${title} created${dryRun ? ' (dry run)' : ''}`);
      };
    },
  };
}

function imagesOf({ flags }: Invocation): string[] {
  const images = flags.all('image').flatMap((list) => list.split(','));
  return images.length ? images : usageError('required flag(s) "image" not set');
}

const commandOf = ({ trailing }: Invocation): string[] | undefined => (trailing.length ? trailing : undefined);
const containerNameOf = (image: string): string =>
  (image.split('/').at(-1) ?? '').split(/[:@]/)[0].replace(/[^a-z0-9-]/g, '-');

function portsOf({ flags }: Invocation): object[] | undefined {
  const containerPort = flags.integer('port');
  return containerPort === undefined ? undefined : [{ containerPort }];
}

export const createDeployment = generating({
  names: ['create deployment', 'create deploy'],
  kind: 'Deployment',
  failure: 'error: failed to create deployment: ',
  summary: 'Create a Deployment',
  example: 'kubectl create deployment web --image=nginx --replicas=3',
  flags: { image: VALUE, replicas: { ...VALUE, short: 'r' }, port: VALUE },
  build(app, invocation) {
    const containers = imagesOf(invocation).map((image) => ({
      name: containerNameOf(image),
      image,
      command: commandOf(invocation),
      ports: portsOf(invocation),
    }));
    const template = { metadata: { labels: { app } }, spec: { containers } };
    return {
      metadata: { labels: { app } },
      spec: { replicas: invocation.flags.integer('replicas') ?? 1, selector: { matchLabels: { app } }, template },
    };
  },
});

export const createNamespace = generating({
  names: ['create namespace', 'create ns'],
  kind: 'Namespace',
  summary: 'Create a namespace',
  example: 'kubectl create namespace shop',
  flags: {},
  build: () => ({}),
});

export const createJob = generating({
  names: ['create job'],
  kind: 'Job',
  failure: 'error: failed to create job: ',
  summary: 'Create a Job',
  example: 'kubectl create job report --image=busybox',
  flags: { image: VALUE },
  build: (name, invocation) => ({
    spec: {
      template: { spec: { containers: [{ name, image: imagesOf(invocation)[0], command: commandOf(invocation) }] } },
    },
  }),
});

export const createPriorityClass = generating({
  names: ['create priorityclass', 'create pc'],
  kind: 'PriorityClass',
  failure: 'error: failed to create priorityclass: ',
  summary: 'Create a priority class',
  example: 'kubectl create priorityclass urgent --value=1000',
  flags: { value: VALUE, 'global-default': SWITCH, 'preemption-policy': VALUE, description: VALUE },
  build: (_, { flags }) => ({
    value: flags.integer('value') ?? 0,
    globalDefault: flags.on('global-default') || undefined,
    preemptionPolicy: flags.text('preemption-policy'),
  }),
});

export const createBudget = generating({
  names: ['create poddisruptionbudget', 'create pdb'],
  kind: 'PodDisruptionBudget',
  failure: 'error: failed to create poddisruptionbudgets: ',
  summary: 'Create a disruption budget',
  example: 'kubectl create pdb web --selector=app=web --min-available=2',
  flags: { selector: VALUE, 'min-available': VALUE, 'max-unavailable': VALUE },
  build(_, { flags }) {
    const [minAvailable, maxUnavailable] = ['min-available', 'max-unavailable'].map((name) =>
      flags.text(name)?.endsWith('%') ? flags.text(name) : flags.integer(name),
    );
    if (minAvailable === undefined && maxUnavailable === undefined)
      usageError('one of min-available or max-unavailable must be specified');
    if (minAvailable !== undefined && maxUnavailable !== undefined)
      usageError('min-available and max-unavailable cannot be both specified');
    const requirements = parseSelector(flags.text('selector')?.trim() || usageError('a selector must be specified'));
    const plain = requirements.every(({ operator, values }) => operator === 'In' && values?.length === 1);
    const matchLabels = Object.fromEntries(requirements.map(({ key, values }) => [key, values?.[0]]));
    return {
      spec: { minAvailable, maxUnavailable, selector: plain ? { matchLabels } : { matchExpressions: requirements } },
    };
  },
});

export const run = generating({
  names: ['run'],
  kind: 'Pod',
  summary: 'Create one pod, without a controller',
  example: 'kubectl run probe --image=busybox --labels=app=probe',
  flags: {
    image: VALUE,
    labels: { ...VALUE, short: 'l' },
    port: VALUE,
    overrides: VALUE,
    restart: VALUE,
    env: VALUE,
    command: SWITCH,
  },
  build(name, invocation) {
    const { flags } = invocation;
    const restart = flags.text('restart') ?? 'Always';
    if (!['Always', 'OnFailure', 'Never'].includes(restart)) usageError(`invalid restart policy: ${restart}`);
    const overrides = parseJsonOrYaml(flags.text('overrides') || '{}');
    if (!isMapping(overrides)) usageError('--overrides must be a JSON object');
    const labels = parsePairs(flags.text('labels') ?? `run=${name}`, 'labels');
    const pod = {
      metadata: { labels },
      spec: { containers: [{ name, image: imagesOf(invocation)[0], ports: portsOf(invocation) }] },
    };
    return mergePatch(pod, overrides, false) as object;
  },
});

export const createFromFile: Verb = {
  names: ['create'],
  summary: 'Create objects from a heredoc',
  example: "kubectl create -f - <<'EOF' … EOF",
  flags: FILENAME_FLAG,
  parse(invocation) {
    if (invocation.args.length > 0) {
      usageError(
        `"create ${invocation.args[0]}" is not supported. These are: deployment, job, namespace, poddisruptionbudget, priorityclass, and -f - with a heredoc`,
      );
    }
    const piped = readPiped(invocation);
    return (shell) => {
      const manifests = piped.objects(shell);
      const objects = apiObjects(manifests);
      if (objects.length < manifests.length)
        usageError('a scheduler configuration is not an API object; load it with apply');
      for (const object of objects) {
        attempting(shell, () => {
          create(shell.cluster, object, `${ALREADY_EXISTS}error when creating "STDIN": `);
          shell.print(`${titleOf(object)} created`);
        });
      }
    };
  },
};
