import { templateIdentity } from '../../model/defaults';
import { hashText, nameSuffix, podSuffix } from '../../model/hash';
import { hasTrait, KINDS } from '../../model/kinds';
import { SYSTEM_PRIORITIES } from '../../model/kinds/priorityClass';
import type { Labels } from '../../model/labels';
import { getOrCreate } from '../../model/maps';
import { namespaceOf, type OwnerReference } from '../../model/metadata';
import type { PodSpec, PodTemplateSpec } from '../../model/podSpec';
import { Refusal } from '../../model/refusal';
import type { Workload } from '../../model/workloads';
import { admit } from '../admission/admit';
import { injected, withInjection } from '../admission/injection';
import type { Cluster } from '../cluster';
import { createPod, deletePod, refuseTaken } from '../pods/lifecycle';
import { QuotaRefusal, roomForPods, type QuotaBreach } from '../quota/admission';
import { inferred, standsFor, type Stored } from '../state/objectStore';
import type { PodRecord } from '../state/podRecord';
import { StateKey } from '../state/stateKey';

export interface PodRequest {
  template: PodTemplateSpec;
  /** How many, and how many the owner wants in all. */
  count: number;
  desired: number;
  name?: string;
  /** Of an Indexed Job's pod, which has it in its name. */
  index?: number;
  revision?: string | null;
  /** Takes the place of `ANY_NODE` once the template has been admitted. */
  pin?: string;
}

/** Why a workload's pods cannot be created. */
export const createFailure = new StateKey<string>();
/** Beside that, where a quota is the reason. */
export const quotaBreach = new StateKey<QuotaBreach>();

const LONGEST_NAME_PREFIX = 58;
const mostPodsFor = (desired: number): number => 4 * desired + 10;

export const counterOf = (workload: Stored): string => `pods of ${workload.ordinal}`;

export function referenceTo({ kind, metadata }: Workload): OwnerReference {
  return { apiVersion: KINDS[kind].apiVersion, kind, name: metadata.name, controller: true };
}

export function withLabels(template: PodTemplateSpec, labels: Labels): PodTemplateSpec {
  return { ...template, metadata: { ...template.metadata, labels: { ...template.metadata?.labels, ...labels } } };
}

/** Ten letters, as in the names of ReplicaSets. */
export function revisionSuffix(text: string, revision: number): string {
  return nameSuffix(hashText(text, revision)) + nameSuffix(hashText(text, ~revision));
}

const revisions = new WeakMap<PodTemplateSpec, string>();

/** The same for templates that differ only in spelling. */
export const revisionOf = (template: PodTemplateSpec): string =>
  getOrCreate(revisions, template, () => revisionSuffix(templateIdentity(template), 0));

/** A template that was rebuilt from a pod shows that pod's priority. The next gets its own, if a class gave that one. */
export function specToSubmit({ objects }: Cluster, owner: Stored, given: PodSpec): PodSpec {
  const root = objects.rootOf(owner);
  const spec = withInjection(given, injected.of(root));
  if (!inferred.of(owner) && !inferred.of(root)) return spec;
  const { priority, preemptionPolicy, ...unresolved } = spec;
  const values = [0, ...Object.values(SYSTEM_PRIORITIES), ...objects.list('PriorityClass').map(({ value }) => value)];
  return spec.priorityClassName || values.includes(priority ?? 0) ? unresolved : spec;
}

function create(
  cluster: Cluster,
  owner: Stored<Workload>,
  { template, count: wanted, desired, name, index, revision = null, pin }: PodRequest,
  made?: PodRecord[],
): void {
  const { podsCreated } = cluster.controllers;
  const before = podsCreated.get(owner.key) ?? 0;
  if (before + wanted > mostPodsFor(desired)) {
    const cause = cluster.pods.ownedBy(owner.key).findLast(({ rejection }) => rejection)?.rejection?.message;
    throw new Refusal(
      `its pods keep failing or being evicted, and a real cluster would replace them for ever${cause ? ` (${cause})` : ''}`,
    );
  }
  const namespace = namespaceOf(owner.object);
  const root = cluster.objects.rootOf(owner);
  const admitted = admit(cluster, {
    metadata: template.metadata,
    spec: specToSubmit(cluster, owner, template.spec),
    namespace,
    owner: standsFor.of(owner) ?? referenceTo(owner.object),
  });
  if (pin) admitted.template = cluster.templates.pin(admitted.template, pin);
  if (name) refuseTaken(cluster, namespace, name);
  const { count: room, breach } = roomForPods(cluster, admitted.template);
  const count = Math.min(wanted, room);
  podsCreated.set(owner.key, before + count);

  const infix = index === undefined ? '' : `${index}-`;
  const prefix = `${owner.object.metadata.name}-`.slice(0, LONGEST_NAME_PREFIX - infix.length) + infix;
  const base = hashText(owner.object.metadata.name);
  const firstId = cluster.take('pods', count);
  let counter = cluster.counters.get(counterOf(root)) ?? 0;
  const mayClash = !name && cluster.pods.hasStem(namespace, prefix);
  for (let at = 0; at < count; at++, counter++) {
    let own = name ?? prefix + podSuffix(base, counter);
    while (mayClash && cluster.pods.named(namespace, own)) own = prefix + podSuffix(base, ++counter);
    const identity = { id: firstId + at, name: own, owner: owner.key, ordinal: root.ordinal, counter, revision };
    const pod = createPod(cluster, admitted, identity);
    made?.push(pod);
    cluster.record({ reason: 'SuccessfulCreate', pod });
  }
  cluster.counters.set(counterOf(root), counter);
  if (breach && count < wanted) throw new QuotaRefusal(breach, `pods "${name ?? prefix + podSuffix(base, counter)}"`);
}

/** False when the work was refused; the owner then remembers why. `name` is that of what it was to create. */
export function creating(cluster: Cluster, owner: Stored<Workload>, work: () => void, name?: string): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { key, object } = owner;
    if (!cluster.controllers.takeTurnToBeRefused()) return false;
    if (createFailure.of(cluster.objects.at(key)) === error.message) return false;
    const [reason, lead] = hasTrait(object, 'ownsRevisions')
      ? ['ReplicaSetCreateError', `Failed to create new replica set "${name}"`]
      : [
          'FailedCreate',
          name ? `create Pod ${name} in ${object.kind} ${object.metadata.name} failed error` : 'Error creating',
        ];
    cluster.record({ reason, regarding: key, message: `${lead}: ${error.message}`, warning: true });
    const breach = error instanceof QuotaRefusal ? error.breach : undefined;
    cluster.objects.setState(key, createFailure.entry(error.message), quotaBreach.entry(breach));
    return false;
  }
}

/** Adds the pods to `made`. A quota may let only some of them in. */
export function createPods(
  cluster: Cluster,
  owner: Stored<Workload>,
  request: PodRequest,
  made?: PodRecord[],
): boolean {
  const succeeds = creating(cluster, owner, () => create(cluster, owner, request, made), request.name);
  if (succeeds) forgetFailure(cluster, owner);
  return succeeds;
}

/** Once it has all that it wanted to create. */
export function forgetFailure({ objects }: Cluster, { key }: Stored): void {
  objects.setState(key, createFailure.entry(undefined), quotaBreach.entry(undefined));
}

export function deleteOwnedPod(cluster: Cluster, pod: PodRecord): void {
  deletePod(cluster, pod);
  cluster.record({ reason: 'SuccessfulDelete', pod });
}
