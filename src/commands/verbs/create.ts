import { apiObjects } from '../../cluster/load';
import { checkManifest } from '../../manifests/check';
import { objectNameFault, type Labels } from '../../model/labels';
import { KINDS, type ApiKind, type ApiObject } from '../../model/objects';
import { attempting } from '../edit';
import { SWITCH, VALUE, type FlagTable } from '../flags';
import { mergePatch } from '../merge';
import { parseSelector } from '../selector';
import { namespaceFor } from '../targets';
import { usageError, type Invocation, type Verb } from '../verb';
import { create, FILENAME_FLAG, readPiped } from './apply';
import { parseJsonOrYaml } from './patch';

interface Generator {
  names: string[];
  kind: ApiKind;
  summary: string;
  example: string;
  flags: FlagTable;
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

function generating({ kind, build, ...verb }: Generator): Verb {
  return {
    ...verb,
    parse(invocation) {
      const { args, flags } = invocation;
      if (args.length !== 1) usageError(`exactly one NAME is required, got ${args.length}`);
      const [name] = args;
      const fault = objectNameFault(name);
      if (fault) usageError(fault);
      const built = build(name, invocation);
      return (shell) => {
        const namespace = KINDS[kind].namespaced ? namespaceFor(shell.cluster, flags) : undefined;
        const whole = mergePatch(
          { apiVersion: KINDS[kind].apiVersion, kind, metadata: { name, namespace } },
          built,
          false,
        );
        create(shell, checkManifest(JSON.parse(JSON.stringify(whole))) as ApiObject);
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
  summary: 'Create a disruption budget',
  example: 'kubectl create pdb web --selector=app=web --min-available=2',
  flags: { selector: VALUE, 'min-available': VALUE, 'max-unavailable': VALUE },
  build(_, { flags }) {
    const [minAvailable, maxUnavailable] = ['min-available', 'max-unavailable'].map((name) =>
      flags.text(name)?.endsWith('%') ? flags.text(name) : flags.integer(name),
    );
    if ((minAvailable === undefined) === (maxUnavailable === undefined))
      usageError('exactly one of min-available and max-unavailable must be specified');
    const matchExpressions = parseSelector(flags.text('selector') || usageError('a selector must be specified'));
    return { spec: { minAvailable, maxUnavailable, selector: { matchExpressions } } };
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
    const labels = parsePairs(flags.text('labels') ?? `run=${name}`, 'labels');
    const pod = {
      metadata: { labels },
      spec: { containers: [{ name, image: imagesOf(invocation)[0], ports: portsOf(invocation) }] },
    };
    return mergePatch(pod, parseJsonOrYaml(flags.text('overrides') ?? '{}'), false) as object;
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
      for (const object of objects) attempting(shell, () => create(shell, object));
    };
  },
};
