import type { Cluster } from '../../cluster/cluster';
import { revisionHistory, type Revision } from '../../cluster/workloads/controllerRevisions';
import {
  revisionNumber,
  revisionsOf,
  sourceTemplate,
  type DeploymentLike,
} from '../../cluster/workloads/replicaSetRevisions';
import { isRollable, workloadProblem, type Rollable } from '../../cluster/workloads/status';
import type { Stored } from '../../cluster/state/objectStore';
import { timestampOf } from '../../cluster/api/store';
import { formatDuration } from '../../model/duration';
import { hasTrait } from '../../model/kinds';
import { RESTARTED_AT_ANNOTATION } from '../../model/wellKnown';
import { alignTabs } from '../descriptions/layout';
import { forEachTarget, save } from '../resources/edit';
import { AMOUNT, SELECTOR_FLAG, SWITCH, type Flags, type FlagTable } from '../flags';
import { qualifiedPlural } from '../resources/names';
import { templateLines } from '../descriptions/podTemplate';
import { describeRollout, secondsToDeadline } from '../descriptions/rollout';
import { parseSelection, type Target } from '../resources/targets';
import { echo, own, usageError } from '../errors';
import type { Shell, Verb } from '../verb';

type RolloutTarget = Target & { stored: Stored<Rollable> };

type Work = (rollout: RolloutTarget, shell: Shell, flags: Flags) => void;

/** As in `deployments.apps "web"`. */
const quoted = ({ object }: Target): string => `${qualifiedPlural(object.kind)} "${object.metadata.name}"`;

function rolloutVerb(names: string[], summary: string, work: Work, flags: FlagTable = {}, reads = false): Verb {
  return {
    names: names.map((name) => `rollout ${name}`),
    summary,
    example: `kubectl rollout ${names[0]} deployment/web`,
    flags: { ...SELECTOR_FLAG, ...flags },
    reads,
    parse({ args, flags: given }) {
      if (args.length === 0) usageError('required resource not specified');
      if ('to-revision' in flags) given.integer('to-revision');
      if ('revision' in flags) given.integer('revision');
      if ('timeout' in flags) given.seconds('timeout');
      return forEachTarget(parseSelection(args, given, { bareTypeMeansAll: true }), (target, shell) => {
        if (!isRollable(target.object))
          usageError(
            echo`${quoted(target)}: only Deployments, DeploymentConfigs, StatefulSets and DaemonSets roll out`,
          );
        work(target as RolloutTarget, shell, given);
      });
    },
  };
}

const UNKNOWN_HISTORY = 'Only the revisions that the dump shows are known here. The real cluster may have more.';
const NO_REVISIONS =
  'The dump lacks its ControllerRevisions, or they do not match it. To have them, add "controllerrevisions" to the "kubectl get" that makes the dump.';

const isPaused = ({ spec }: Rollable): boolean => 'paused' in spec && !!spec.paused;

function saveSpec(shell: Shell, rollout: RolloutTarget, changes: object): boolean {
  const { object } = rollout.stored;
  return save(shell, rollout, { ...object, spec: { ...object.spec, ...changes } });
}

/** Oldest first. */
function historyOf(cluster: Cluster, stored: Stored<Rollable>): Revision[] {
  const { object } = stored;
  if (!hasTrait(object, 'ownsRevisions')) return revisionHistory.of(stored) ?? [];
  return revisionsOf(cluster, stored as Stored<DeploymentLike>)
    .map((set) => ({
      revision: revisionNumber(set.object),
      template: sourceTemplate(object, set.object.spec.template),
    }))
    .sort((a, b) => a.revision - b.revision);
}

function refuseUnknownNumber(rollout: RolloutTarget, history: Revision[], wanted: number): void {
  if (history.at(-1)?.unknown)
    usageError(
      echo`${quoted(rollout)}: there is no telling which revision has the number ${wanted}\n# ${own(NO_REVISIONS)}`,
    );
}

export const rolloutRestart = rolloutVerb(['restart', 'latest'], 'Replace every pod by a rollout', (rollout, shell) => {
  const { object } = rollout.stored;
  if (isPaused(object)) usageError(echo`${quoted(rollout)} can't restart paused deployment (run rollout resume first)`);
  const { template } = object.spec;
  const annotations = { ...template.metadata?.annotations, [RESTARTED_AT_ANNOTATION]: timestampOf(shell.cluster.now) };
  saveSpec(shell, rollout, { template: { ...template, metadata: { ...template.metadata, annotations } } });
  shell.print(`${rollout.title} restarted`);
});

export const rolloutUndo = rolloutVerb(
  ['undo'],
  'Go back to an earlier revision',
  (rollout, shell, flags) => {
    const { stored, title } = rollout;
    if (isPaused(stored.object))
      usageError(
        `you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again`,
      );
    const history = historyOf(shell.cluster, stored);
    const wanted = flags.integer('to-revision');
    if (wanted) refuseUnknownNumber(rollout, history, wanted);
    else if (history.at(-1)?.unknown && (history.at(-2)?.unknown ?? 'place') === 'place')
      usageError(
        echo`${quoted(rollout)}: there is no telling which revision came before this one\n# ${own(NO_REVISIONS)}`,
      );
    const earlier = wanted ? history.find(({ revision }) => revision === wanted) : history.at(-2);
    if (!earlier) {
      const dumped =
        stored.object.metadata.creationTimestamp && hasTrait(stored.object, 'ownsRevisions')
          ? own(`\n# ${UNKNOWN_HISTORY}`)
          : '';
      usageError(
        wanted
          ? echo`unable to find specified revision ${wanted} in history${dumped}`
          : echo`no rollout history found for ${stored.object.kind.toLowerCase()} "${stored.object.metadata.name}"${dumped}`,
      );
    }
    const changed = earlier !== history.at(-1) && saveSpec(shell, rollout, { template: earlier.template });
    shell.print(
      `${title} ${changed ? 'rolled back' : `skipped rollback (current template already matches revision ${earlier.revision})`}`,
    );
  },
  { 'to-revision': AMOUNT },
);

function pausing(paused: boolean): Work {
  return (rollout, shell) => {
    const { object } = rollout.stored;
    if (!hasTrait(object, 'ownsRevisions'))
      usageError(echo`${quoted(rollout)} ${paused ? 'pausing' : 'resuming'} is not supported`);
    if (isPaused(object) === paused) usageError(echo`${quoted(rollout)} is ${paused ? 'already' : 'not'} paused`);
    saveSpec(shell, rollout, { paused: paused || undefined });
    shell.print(`${rollout.title} ${paused ? 'paused' : 'resumed'}`);
  };
}

export const rolloutPause = rolloutVerb(['pause'], 'Hold a Deployment’s rollouts', pausing(true));
export const rolloutResume = rolloutVerb(['resume'], 'Let them go on', pausing(false));

export const rolloutHistory = rolloutVerb(
  ['history'],
  'List the revisions',
  (rollout, { cluster, print, warn }, flags) => {
    const { stored, title } = rollout;
    const [history, wanted] = [historyOf(cluster, stored), flags.integer('revision')];
    if (wanted) refuseUnknownNumber(rollout, history, wanted);
    else if (history.at(-1)?.unknown) warn(`# The real history may be longer, and have other numbers. ${NO_REVISIONS}`);
    if (!wanted)
      return print(
        `${title}\n${alignTabs(['REVISION\tCHANGE-CAUSE', ...history.map(({ revision }) => `${revision}\t<none>`)])}`,
      );
    const found =
      history.find(({ revision }) => revision === wanted) ?? usageError('unable to find the specified revision');
    print(`${title} with revision #${wanted}\n${alignTabs(templateLines(found.template))}`);
  },
  { revision: AMOUNT },
  true,
);

export const rolloutStatus = rolloutVerb(
  ['status'],
  'Say whether a rollout has finished',
  ({ stored }, { cluster, print }, flags) => {
    const { done, message } = describeRollout(cluster, stored);
    const left = done ? Infinity : secondsToDeadline(cluster, stored);
    if (left > 0) print(message);
    if (done || (flags.off('watch') && left > 0)) return;
    const cause = workloadProblem(cluster, stored) ?? 'Some of its pods are not running.';
    if (left < (flags.seconds('timeout') || Infinity)) {
      const wait = left > 0 ? `kubectl would keep waiting for ${formatDuration(left)} first. ` : '';
      usageError(echo`deployment "${stored.object.metadata.name}" exceeded its progress deadline\n# ${wait}${cause}`);
    }
    usageError(
      echo`${flags.seconds('timeout') ? 'timed out waiting for the condition' : 'kubectl would keep waiting'}\n# ${cause}`,
    );
  },
  { watch: { ...SWITCH, short: 'w' }, timeout: AMOUNT },
  true,
);
