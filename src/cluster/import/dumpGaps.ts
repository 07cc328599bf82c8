import { hasTrait, ofKind } from '../../model/kinds';
import type { ControllerRevision } from '../../model/kinds/controllerRevision';
import { isFinished, type Pod } from '../../model/kinds/pod';
import { SYSTEM_PRIORITIES } from '../../model/kinds/priorityClass';
import { getOrCreate } from '../../model/maps';
import { controllerOf, namespaceOf, newestFirst } from '../../model/metadata';
import { keyOf, type ApiObject } from '../../model/objects';
import { isPasted } from '../../model/pasted';
import { Refusal } from '../../model/refusal';
import { listInWords } from '../../model/words';
import { isWorkload, type Workload } from '../../model/workloads';
import { admittedSpec } from '../admission/admit';
import { injected, injectedInto, requestsDiffer } from '../admission/injection';
import { store } from '../api/store';
import type { Cluster } from '../cluster';
import { isFromDump } from '../pods/manifest';
import { GKE_PACKING } from '../scheduling/hostedProfiles';
import { ownerKeyOf, type Stored } from '../state/objectStore';
import { isRevised, revisionHistory } from '../workloads/controllerRevisions';
import { addMissingDevices } from './missingDevices';
import { addMissingVolumes } from './missingVolumes';
import { resumeRollout } from './rollouts';

// A dump leaves out some of what shaped its pods. What they show of it is carried over, and the rest is said.

const dumpedPods = (objects: ApiObject[]): Pod[] =>
  ofKind(objects, 'Pod').filter((pod) => pod.metadata.creationTimestamp && !isFinished(pod) && !isPasted(pod.metadata));

function addMissingClasses(cluster: Cluster, pods: Pod[]): void {
  const added: string[] = [];
  const lacks = (kind: 'PriorityClass' | 'RuntimeClass', name: string): boolean => {
    if (cluster.objects.get(kind, '', name)) return false;
    added.push(`${kind} ${name}`);
    return true;
  };
  // Only a list of all the classes has the system's own, and then one that it lacks was deleted.
  const hasAll = Object.keys(SYSTEM_PRIORITIES).every((name) => cluster.objects.get('PriorityClass', '', name));
  for (const { spec } of pods) {
    const { priorityClassName: name, priority: value, preemptionPolicy, runtimeClassName, overhead } = spec;
    if (
      !hasAll &&
      name &&
      value !== undefined &&
      !Object.hasOwn(SYSTEM_PRIORITIES, name) &&
      lacks('PriorityClass', name)
    )
      store(cluster, { kind: 'PriorityClass', metadata: { name }, value, preemptionPolicy });
    if (runtimeClassName && lacks('RuntimeClass', runtimeClassName))
      store(cluster, { kind: 'RuntimeClass', metadata: { name: runtimeClassName }, overhead: { podFixed: overhead } });
  }
  if (added.length > 0)
    cluster.notice(`Not in the input, and rebuilt from the pods that use them: ${listInWords(added)}.`);
}

/** GKE's autoscaling profile holds for the whole cluster, and shows only in its pods. */
function noteGkePacking(cluster: Cluster, objects: ApiObject[], pods: Pod[]): void {
  if (cluster.state.get('injectedScheduler') || !pods.some(({ spec }) => spec.schedulerName === GKE_PACKING)) return;
  if (objects.some((object) => isWorkload(object) && object.spec.template.spec.schedulerName === GKE_PACKING)) return;
  cluster.state.set('injectedScheduler', GKE_PACKING);
  cluster.notice(`GKE gave these pods ${GKE_PACKING}, which packs. New pods get it too, unless they name a scheduler.`);
}

type Difference = 'injected' | 'resized' | 'midway';

const DIFFERENCES: Record<Difference, (names: string) => string> = {
  injected: (names) =>
    `The running pods of ${names} have containers or rules that their template lacks, as from an admission webhook. New pods get the same.`,
  resized: (names) =>
    `The running pods of ${names} request other amounts than their template. New pods follow the template.`,
  midway: (names) => `Pods of ${names} are of an older revision, whose template was rebuilt from them.`,
};

/** Holds an owner's newest pod against the one that its template would give. */
function compareWithTemplate(cluster: Cluster, owner: Stored<Workload>, pods: Pod[]): Difference[] {
  if (pods.length === 0) return [];
  const { object } = owner;
  const [{ spec }] = newestFirst(pods);
  try {
    const expected = admittedSpec(cluster, {
      ...object.spec.template,
      namespace: namespaceOf(object),
      owner: undefined,
    });
    const injection = injectedInto(spec, expected);
    if (injection) cluster.objects.setState(cluster.objects.rootOf(owner).key, injected.entry(injection));
    return [
      ...(injection ? ['injected' as const] : []),
      ...(requestsDiffer(spec, expected) ? ['resized' as const] : []),
    ];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** Call it once the owners are stored, and before the pods are. */
export function fillDumpGaps(cluster: Cluster, objects: ApiObject[]): void {
  const pods = dumpedPods(objects);
  addMissingClasses(
    cluster,
    ofKind(objects, 'Pod').filter((pod) => !isFinished(pod) && (isFromDump(pod) || controllerOf(pod))),
  );
  noteGkePacking(cluster, objects, pods);
  addMissingVolumes(cluster, objects);
  addMissingDevices(cluster, objects);

  const byOwner = new Map<string, Pod[]>();
  const revisions = new Map<string, ControllerRevision[]>();
  for (const one of ofKind(objects, 'ControllerRevision'))
    getOrCreate(revisions, ownerKeyOf(one) ?? '', () => []).push(one);
  for (const pod of pods) getOrCreate(byOwner, ownerKeyOf(pod) ?? '', () => []).push(pod);
  for (const object of objects) if (hasTrait(object, 'rollsOut')) getOrCreate(byOwner, keyOf(object), () => []);
  const concerned = new Map<Difference, Set<string>>();
  for (const [key, own] of byOwner) {
    const owner = cluster.objects.at(key);
    if (!owner || !isWorkload(owner.object)) continue;
    const { upToDate, rebuilt } =
      isRevised(owner) && !revisionHistory.of(owner)
        ? resumeRollout(cluster, owner, own, revisions.get(key) ?? [])
        : { upToDate: own, rebuilt: false };
    const differences = compareWithTemplate(cluster, owner as Stored<Workload>, upToDate);
    for (const difference of rebuilt && upToDate.length < own.length
      ? ['midway' as const, ...differences]
      : differences)
      getOrCreate(concerned, difference, () => new Set()).add(cluster.objects.rootOf(owner).object.metadata.name);
  }
  for (const [difference, names] of concerned) cluster.notice(DIFFERENCES[difference](listInWords([...names])));
}
