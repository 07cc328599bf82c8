import { PRUNED } from '../../manifests/marker';
import { hasTrait, KINDS } from '../../model/kinds';
import type { Container, PodSpec } from '../../model/podSpec';
import { quantityError } from '../../model/quantity';
import { isWorkload } from '../../model/workloads';
import { forEachTarget, save } from '../resources/edit';
import { mapTokens, SELECTOR_FLAG, SWITCH, VALUE } from '../flags';
import { onlyName, parseSelection, splitChanges, type Target } from '../resources/targets';
import { echo, echoError, usageError } from '../errors';
import type { Shell, Verb } from '../verb';
import { parsePairs } from './generator';

const FLAGS = { ...SELECTOR_FLAG, all: SWITCH, record: SWITCH };

function podSpecOf({ object, title }: Target): PodSpec {
  if (object.kind === 'Pod') return object.spec;
  if (hasTrait(object, 'custom'))
    usageError(
      echo`no kind "${object.kind}" is registered for version "${KINDS[object.kind].apiVersion}" in scheme "pkg/scheme/scheme.go:28"\n# "kubectl set" knows only the built-in kinds. Use "kubectl patch --type=json".`,
    );
  return isWorkload(object) ? object.spec.template.spec : usageError(echo`${title} has no pod template`);
}

/** `pattern` is a container's name, in which `*` stands for anything. */
function editContainers(spec: PodSpec, pattern: string, edit: (container: Container) => object): PodSpec {
  const expression = new RegExp(`^${pattern.replace(/[^\w*-]/g, '\\$&').replace(/\*+/g, '.*')}$`);
  if (![...spec.containers, ...(spec.initContainers ?? [])].some(({ name }) => expression.test(name))) {
    usageError(echo`unable to find container named "${pattern}"`);
  }
  const each = (container: Container): Container =>
    expression.test(container.name) ? { ...container, ...edit(container) } : container;
  return { ...spec, containers: spec.containers.map(each), initContainers: spec.initContainers?.map(each) };
}

function saveSpec(shell: Shell, target: Target, spec: PodSpec, said: string, evenIfSame = false): void {
  const { object } = target;
  const changed = isWorkload(object)
    ? { ...object, spec: { ...object.spec, template: { ...object.spec.template, spec } } }
    : { ...object, spec };
  if (save(shell, target, changed) || evenIfSame) shell.print(`${target.title} ${said}`);
}

export const setImage: Verb = {
  names: ['set image'],
  summary: 'Change an image, which starts a rollout',
  example: 'kubectl set image deployment/web nginx=nginx:1.27',
  flags: FLAGS,
  parse({ args, flags }) {
    const { resources, changes } = splitChanges(args, 'image');
    if (changes.length === 0) usageError('at least one image update is required');
    const images = Object.entries(parsePairs(changes.join(','), 'image'));
    return forEachTarget(parseSelection(resources, flags), (target, shell) => {
      const spec = images.reduce(
        (edited, [name, image]) => editContainers(edited, name, () => ({ image })),
        podSpecOf(target),
      );
      saveSpec(shell, target, spec, 'image updated');
    });
  },
};

export const setResources: Verb = {
  names: ['set resources'],
  summary: 'Change requests and limits, which starts a rollout',
  example: 'kubectl set resources deployment/web --requests=cpu=500m,memory=1Gi',
  flags: { ...FLAGS, requests: VALUE, limits: VALUE, containers: { ...VALUE, short: 'c' } },
  parse({ args, flags }) {
    const [requests, limits] = ['requests', 'limits'].map((flag) => parsePairs(flags.text(flag) ?? '', flag));
    const amounts = [...Object.entries(requests), ...Object.entries(limits)];
    if (amounts.length === 0)
      usageError('you must specify an update to requests or limits (in the form of --requests/--limits)');
    const fault = amounts.map(([name, text]) => quantityError(name, text)).find(Boolean);
    if (fault) usageError(echoError(fault));
    const joined = (old: object | undefined, added: object): object | undefined =>
      Object.keys(added).length ? { ...old, ...added } : old;
    return forEachTarget(parseSelection(args, flags), (target, shell) => {
      const spec = editContainers(podSpecOf(target), flags.text('containers') ?? '*', ({ resources: old }) => ({
        resources: { requests: joined(old?.requests, requests), limits: joined(old?.limits, limits) },
      }));
      saveSpec(shell, target, spec, 'resource requirements updated');
    });
  },
  rename: ({ flag, value }, rename) =>
    flag === 'requests' || flag === 'limits' ? value.replace(/[^,=]+(?==)/g, (name) => rename(name)) : undefined,
};

export const setEnv: Verb = {
  names: ['set env'],
  summary: 'Change the environment, which starts a rollout',
  example: 'kubectl set env deployment/web MODE=fast',
  flags: { ...FLAGS, containers: { ...VALUE, short: 'c' } },
  parse({ args, flags }) {
    const { resources, changes } = splitChanges(args, 'environment');
    if (changes.length === 0) usageError('at least one environment variable must be provided');
    // Pruning drops these, and leaves a marker that differs with them.
    const env = changes.map((name) => ({ name }));
    return forEachTarget(parseSelection(resources, flags), (target, shell) => {
      saveSpec(
        shell,
        target,
        editContainers(podSpecOf(target), flags.text('containers') ?? '*', () => ({ env })),
        'env updated',
      );
    });
  },
  prune({ args, flags, tokens }, { mark }) {
    const { resources, changes } = splitChanges(args, 'environment');
    const name = onlyName(parseSelection(resources, flags));
    return mapTokens(tokens, null, (arg) => {
      if (!changes.includes(arg) || /^[\w.-]+-$/.test(arg)) return arg;
      const [, field = PRUNED, value = arg] = /^([\w.-]+)=(.*)$/s.exec(arg) ?? [];
      return `${field}=${mark(value, { field: `env ${field}`, name })}`;
    });
  },
};

export const setServiceAccount: Verb = {
  names: ['set serviceaccount', 'set sa'],
  summary: 'Change the service account, which starts a rollout',
  example: 'kubectl set serviceaccount deployment/web builder',
  flags: { all: SWITCH, record: SWITCH },
  parse({ args, flags }) {
    if (args.length < 2) usageError('serviceaccount is required');
    // Pruning drops it, and leaves a marker that differs with it.
    const dropped = { serviceAccountName: args.at(-1) };
    return forEachTarget(parseSelection(args.slice(0, -1), flags), (target, shell) =>
      saveSpec(shell, target, { ...podSpecOf(target), ...dropped }, 'serviceaccount updated', true),
    );
  },
  prune({ args, flags, tokens }, { mark }) {
    const site = { field: 'serviceAccountName', name: onlyName(parseSelection(args.slice(0, -1), flags)) };
    const last = tokens.findLast(({ flag }) => !flag);
    return tokens.map((token) => (token === last ? { ...token, value: mark(token.value, site) } : token));
  },
};
