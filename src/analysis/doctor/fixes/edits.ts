import type { Cluster } from '../../../cluster/cluster';
import { JOB_LABELS } from '../../../cluster/workloads/jobLabels';
import { standsFor } from '../../../cluster/state/objectStore';
import { awaitsNode } from '../../../cluster/state/podRecord';
import { withoutLabels } from '../../../cluster/workloads/replicaSetRevisions';
import { isOnMissingNode } from '../../../cluster/workloads/status';
import { isMapping } from '../../../manifests/entry';
import { canonical } from '../../../model/hash';
import { hasTrait } from '../../../model/kinds';
import { controllerOf } from '../../../model/metadata';
import type { Manifest } from '../../../model/objects';
import type { PodSpec } from '../../../model/podSpec';
import type { Workload } from '../../../model/workloads';
import { kindOf, namesOf, placedOf, type PodOwner } from '../../pods/owners';
import { byHand, changing, referenceTo, running, type Change } from './change';
import { command } from '../../kubectl';
import { manifestDiff } from './manifestDiff';
import { deletingPending } from './podChanges';
import { Cost, fixed, type Option, type Remedy } from './remedy';

// From a changed pod spec to the commands that bring it about, which differ by the kind of controller.

type Edit = (spec: PodSpec) => void;
type Operation = { op: string; path: string; value?: unknown };

const CHANGEABLE_IN_A_POD = /^\/spec\/(tolerations|schedulingGates)/;

/** Undefined where the spec belongs to a controller that is not simulated, whose commands we do not know. */
export function specOf({ stored, pods: [pod] }: PodOwner): PodSpec | undefined {
  if (stored) return standsFor.of(stored) ? undefined : stored.object.spec.template.spec;
  return pod.template.owner ? undefined : pod.template.spec;
}

function isHollow(value: unknown): boolean {
  return value === undefined || (typeof value === 'object' && Object.values(value ?? {}).every(isHollow));
}

function changed(spec: PodSpec, edits: Edit[]): PodSpec {
  const copy = JSON.parse(JSON.stringify(spec)) as PodSpec;
  for (const edit of edits) edit(copy);
  for (const key of ['nodeSelector', 'affinity', 'topologySpreadConstraints', 'schedulingGates'] as const)
    if (isHollow(copy[key]) && !isHollow(spec[key])) Reflect.deleteProperty(copy, key);
  return copy;
}

/** Touches as little as it can, so that the patch also suits the real object, of which we keep only a part. */
function operations(before: unknown, after: unknown, path: string): Operation[] {
  if (canonical(before) === canonical(after)) return [];
  if (after === undefined) return [{ op: 'remove', path }];
  if (isMapping(before) && isMapping(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      operations(before[key], after[key], `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`),
    );
  }
  if (Array.isArray(before) && Array.isArray(after) && after.length >= before.length) {
    return after.flatMap((value, index) =>
      index < before.length
        ? operations(before[index], value, `${path}/${index}`)
        : { op: 'add', path: `${path}/-`, value },
    );
  }
  return [{ op: before === undefined ? 'add' : 'replace', path, value: after }];
}

function recreated({ stored, namespace, name, pods: [pod] }: PodOwner, spec: PodSpec): Manifest {
  const object = stored?.object;
  if (!hasTrait(object, 'runsToCompletion')) {
    const metadata = { name, namespace, labels: pod.template.labels };
    return { apiVersion: 'v1', kind: 'Pod', metadata, spec: { ...spec, priority: undefined } };
  }
  const template = { ...withoutLabels(object.spec.template, JOB_LABELS), spec };
  const metadata = { name, namespace, labels: object.metadata.labels, annotations: object.metadata.annotations };
  return { ...object, metadata, spec: { ...object.spec, selector: undefined, template }, status: undefined };
}

/** A new template does not reach such a controller's Pending pods, and a StatefulSet waits for them for ever. */
export function keepsPendingPods(workload: Workload): boolean {
  return hasTrait(workload, 'onEveryNode')
    ? workload.spec.updateStrategy?.type === 'OnDelete'
    : !hasTrait(workload, 'ownsRevisions');
}

/** Our copy lacks most of the object, so only the user's own manifest can bring it back. */
function recreating(cluster: Cluster, owner: PodOwner, after: PodSpec, diff: [object, object]): Change {
  const { name, namespace, stored } = owner;
  const kind = kindOf(owner);
  const steps = [
    command(cluster, ['delete', `${kind.toLowerCase()}/${name}`], namespace),
    { apply: [recreated(owner, after)] },
  ];
  const maker = stored && controllerOf(stored.object);
  const text = maker
    ? `A Job’s template cannot change. Make this change in the pod template of the ${maker.kind} ${maker.name}, and have it start a new Job:`
    : `This part of a ${kind} cannot change. Make the change in your own manifest of ${name}, then delete the ${kind} and create it again from that:`;
  return byHand(steps, text, { diff });
}

export function editChanges(cluster: Cluster, owner: PodOwner, edits: Edit[]): Change[] {
  const { stored, namespace, name } = owner;
  const before = specOf(owner);
  const after = before && changed(before, edits);
  const patch = operations(before, after, stored ? '/spec/template/spec' : '/spec');
  if (!after || patch.length === 0) return [];
  const within = (spec: PodSpec): object => (stored ? { spec: { template: { spec } } } : { spec });
  const diff: [object, object] = [within(before), within(after)];
  if (kindOf(owner) === 'Job' || (!stored && !patch.every(({ path }) => CHANGEABLE_IN_A_POD.test(path))))
    return [recreating(cluster, owner, after, diff)];

  const flags = ['--type=json', '-p', JSON.stringify(patch)];
  if (!stored) {
    const { steps, instruction } = running(cluster, ['patch', `pod/${name}`, ...flags], namespace);
    return [{ steps, instruction: () => ({ ...instruction(), diff: manifestDiff(...diff) }) }];
  }
  const changes = [changing(cluster, stored, ['patch', referenceTo(stored), ...flags], diff)];
  if ('paused' in stored.object.spec && stored.object.spec.paused) {
    const { steps, instruction } = changing(cluster, stored, ['rollout', 'resume', referenceTo(stored)]);
    const text = `The rollout of ${name} is paused. Resume it only when all that it holds back may go out.`;
    changes.push({ steps, instruction: () => ({ ...instruction(), text }) });
  }
  const unplaced = owner.pods.filter((pod) => awaitsNode(pod) || isOnMissingNode(cluster, pod));
  const stuck = keepsPendingPods(stored.object) ? unplaced : [];
  return stuck.length > 0 ? [...changes, deletingPending(cluster, owner, stuck)] : changes;
}

/** A change to the pod spec of those owners to which it makes a difference. `summary` is given their names. */
export function editing(
  owners: readonly PodOwner[],
  { summary, ...rest }: Pick<Remedy, 'family' | 'cost' | 'tradeOff'> & { summary(names: string): string },
  change: Edit,
): Remedy {
  const touched = owners.filter((owner) => {
    const spec = specOf(owner);
    return spec && canonical(changed(spec, [change])) !== canonical(spec);
  });
  const restartsJob = touched.some((owner) => kindOf(owner) === 'Job');
  const losesWork = touched.some((owner) => kindOf(owner) === 'Job' && placedOf(owner).length > 0);
  return {
    ...rest,
    ...(restartsJob && {
      cost: Math.max(rest.cost, losesWork ? Cost.risk - 1 : Cost.loosen),
      tradeOff: `${rest.tradeOff} A Job’s template cannot change, so the Job starts again.`,
    }),
    summary: summary(namesOf(touched)),
    edit: { owners: touched.map(({ key }) => key), change },
  };
}

/** As `editing`, and nothing when it makes no difference to any of them. */
export function editOption(...words: Parameters<typeof editing>): Option[] {
  const remedy = editing(...words);
  return remedy.edit?.owners.length ? [fixed(remedy)] : [];
}
