import { BUDGET_VIOLATED, evict } from '../../cluster/budgets';
import { deletePod } from '../../cluster/podLifecycle';
import { hasEnded, type PodRecord } from '../../cluster/state/podRecord';
import { formatDuration } from '../../model/duration';
import { meetsAll } from '../../model/selectors';
import { MIRROR_POD_ANNOTATION } from '../../model/wellKnown';
import { compareText } from '../../model/words';
import { podKey } from '../../scheduler/template';
import { attempting } from '../edit';
import { SELECTOR_FLAG, SWITCH, VALUE, type Flags } from '../flags';
import { parseSelector } from '../selector';
import { usageError, type Shell, type Verb } from '../verb';
import { parseNodes, setCordon } from './cordon';

const RETRY_SECONDS = 5;

const isDaemon = (pod: PodRecord): boolean => pod.template.owner?.kind === 'DaemonSet' && !hasEnded(pod);

/** The pods to evict. Refuses, before any is touched, those that need a flag. */
function podsToEvict({ cluster, warn }: Shell, node: string, flags: Flags): PodRecord[] {
  const requirements = parseSelector(flags.text('pod-selector') ?? '');
  const pods = cluster.pods
    .on(node)
    .filter(
      ({ annotations, template }) =>
        annotations?.[MIRROR_POD_ANNOTATION] === undefined && meetsAll(requirements, template.labels),
    )
    .sort((a, b) => compareText(podKey(a), podKey(b)));
  const others = pods.filter((pod) => !isDaemon(pod) && !hasEnded(pod));
  const guards = [
    {
      pods: pods.filter(isDaemon),
      flag: 'ignore-daemonsets',
      what: 'DaemonSet-managed Pods',
      doing: 'ignoring',
      to: 'ignore',
    },
    {
      pods: others.filter(({ template }) => template.spec.volumes?.some(({ emptyDir }) => emptyDir)),
      flag: flags.on('delete-local-data') ? 'delete-local-data' : 'delete-emptydir-data',
      what: 'Pods with local storage',
      doing: 'deleting',
      to: 'override',
    },
    {
      pods: others.filter(({ template }) => !template.owner),
      flag: 'force',
      what: 'Pods that declare no controller',
      doing: 'deleting',
      to: 'override',
    },
  ].filter((guard) => guard.pods.length > 0);
  const list = (some: PodRecord[]): string => some.map(podKey).join(', ');

  const refusals = guards
    .filter(({ flag }) => !flags.on(flag))
    .map((guard) => `cannot delete ${guard.what} (use --${guard.flag} to ${guard.to}): ${list(guard.pods)}`);
  if (refusals.length)
    usageError(
      `unable to drain node "${node}" due to error: ${refusals.length > 1 ? `[${refusals.join(', ')}]` : refusals[0]}`,
    );
  if (guards.length)
    warn(`Warning: ${guards.map((guard) => `${guard.doing} ${guard.what}: ${list(guard.pods)}`).join('; ')}`);
  return pods.filter((pod) => !isDaemon(pod));
}

/** Without a timeout kubectl would retry for ever; here it gives up once the cluster is at rest and nothing more can go. */
function drainNode(shell: Shell, node: string, flags: Flags): void {
  const { cluster, clock, print } = shell;
  const timeout = flags.seconds('timeout') || Infinity;
  const deadline = cluster.now + timeout;
  let waiting = podsToEvict(shell, node, flags);
  let leaving: PodRecord[] = [];
  const refusals = new Map<number, string>();
  for (const pod of waiting) print(`evicting pod ${podKey(pod)}`);

  for (let atRest = false; ;) {
    const before = waiting.length;
    waiting = waiting.filter((pod) => {
      const current = cluster.pods.get(pod.id);
      const refusal =
        current && (flags.on('disable-eviction') ? void deletePod(cluster, current) : evict(cluster, current));
      if (!refusal) leaving.push(pod);
      else if (!refusals.has(pod.id) && refusal === BUDGET_VIOLATED) {
        shell.warn(
          `error when evicting pods/"${pod.name}" -n "${pod.template.namespace}" (will retry after 5s): ${refusal}`,
        );
      }
      if (refusal) refusals.set(pod.id, refusal);
      return !!refusal;
    });
    const stuck = atRest && waiting.length === before;
    atRest = clock.pause(Math.min(waiting.length ? RETRY_SECONDS : cluster.timing.termination, deadline - cluster.now));
    for (const pod of leaving) if (!cluster.pods.get(pod.id)) print(`pod/${pod.name} evicted`);
    leaving = leaving.filter(({ id }) => cluster.pods.get(id));
    if (waiting.length + leaving.length === 0) return print(`node/${node} drained`);
    if (stuck || cluster.now >= deadline) break;
  }

  const ending =
    timeout === Infinity ? 'kubectl would keep trying for ever' : `global timeout reached: ${formatDuration(timeout)}`;
  const causes = [
    ...waiting.map(
      ({ id, name, template }) =>
        `error when evicting pods/"${name}" -n "${template.namespace}": ${refusals.get(id) === BUDGET_VIOLATED ? ending : refusals.get(id)}`,
    ),
    ...leaving.map(({ name }) => `error when waiting for pod "${name}" to terminate: ${ending}`),
  ];
  usageError(
    `unable to drain node "${node}" due to error: ${causes.length > 1 ? `[${causes.join(', ')}]` : causes[0]}`,
  );
}

export const drain: Verb = {
  names: ['drain', 'adm drain'],
  summary: 'Cordon a node and evict its pods, within their disruption budgets',
  example: 'kubectl drain worker-1 --ignore-daemonsets',
  flags: {
    ...SELECTOR_FLAG,
    'ignore-daemonsets': SWITCH,
    'delete-emptydir-data': SWITCH,
    'delete-local-data': SWITCH,
    'disable-eviction': SWITCH,
    force: SWITCH,
    'grace-period': VALUE,
    'pod-selector': VALUE,
    timeout: VALUE,
  },
  parse(invocation) {
    const { flags } = invocation;
    const selection = parseNodes(invocation);
    flags.seconds('timeout');
    parseSelector(flags.text('pod-selector') ?? '');
    return (shell) => {
      const targets = selection.resolve(shell);
      for (const target of targets) setCordon(shell, target, true);
      for (const { object } of targets) attempting(shell, () => drainNode(shell, object.metadata.name, flags));
    };
  },
};
