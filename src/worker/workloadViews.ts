import { admit } from '../cluster/admission/admit';
import type { Cluster } from '../cluster/cluster';
import { isRollable, workloadProblem } from '../cluster/rollout';
import type { Stored } from '../cluster/state/objectStore';
import { awaitsNode, isActive, type PodRecord } from '../cluster/state/podRecord';
import { hashText } from '../model/hash';
import { namespaceOf } from '../model/metadata';
import { splitKey } from '../model/objects';
import { Refusal } from '../model/refusal';
import { isScalable, replicasOf, WORKLOAD_KINDS, type Workload } from '../model/workloads';
import type { Template } from '../scheduler/template';
import { traitsOf } from './traits';
import type { WorkloadView } from './views';

/** Rows without an object have no order of creation, so their names pick their colours. */
const UNOWNED_ORDINALS = 1000;

type Sample = { template: Template; caveats: readonly string[] } | undefined;

function nextPodOf(cluster: Cluster, workload: Workload): Sample {
  try {
    return admit(cluster, { ...workload.spec.template, namespace: namespaceOf(workload), owner: undefined });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function describe(
  cluster: Cluster,
  pods: PodRecord[],
  sample: Sample,
): Pick<WorkloadView, 'placed' | 'pending' | 'requests' | 'caveats'> {
  const profile = sample && cluster.profileFor(sample.template);
  return {
    placed: pods.filter((pod) => isActive(pod) && pod.node && cluster.objects.get('Node', '', pod.node)).length,
    pending: pods.filter(awaitsNode).length,
    requests: Object.fromEntries(sample?.template.needed ?? []),
    caveats: [
      ...new Set([...(sample?.caveats ?? []), ...pods.flatMap(({ caveats }) => caveats), ...(profile?.caveats ?? [])]),
    ],
  };
}

function ownedRow(cluster: Cluster, stored: Stored<Workload>, pods: PodRecord[], settled: boolean): WorkloadView {
  const { key, object, ordinal, memory } = stored;
  const { spec, metadata } = object.spec.template;
  return {
    key,
    ...splitKey(key),
    kind: memory.standsFor?.kind ?? object.kind,
    ordinal,
    replicas: isScalable(object) ? replicasOf(object) : null,
    restartable: isRollable(object),
    editable: true,
    traits: traitsOf(spec, metadata?.labels),
    problem: settled ? workloadProblem(cluster, stored) : null,
    ...describe(cluster, pods, nextPodOf(cluster, object)),
  };
}

function unownedRow(cluster: Cluster, key: string, pods: PodRecord[]): WorkloadView {
  const { kind, namespace, name } = splitKey(key);
  const rejected = pods.find(({ rejection }) => rejection);
  return {
    key,
    kind,
    namespace,
    name: name || (pods.length === 1 ? pods[0].name : 'single pods'),
    ordinal: UNOWNED_ORDINALS + (hashText(key) % UNOWNED_ORDINALS),
    replicas: null,
    restartable: false,
    editable: false,
    traits: [],
    problem: rejected ? `The kubelet refused ${rejected.name}: ${rejected.rejection?.message}` : null,
    ...describe(cluster, pods, pods[0]),
  };
}

/** `settled` is false in the middle of a step, when an unfinished rollout is no problem. */
export function workloadViews(cluster: Cluster, rows: Map<string, PodRecord[]>, settled: boolean): WorkloadView[] {
  const { objects } = cluster;
  const owned = WORKLOAD_KINDS.flatMap((kind): Stored<Workload>[] => objects.all(kind))
    .filter((stored) => objects.rootOf(stored) === stored)
    .sort((a, b) => a.ordinal - b.ordinal);
  const ownedKeys = new Set(owned.map(({ key }) => key));
  const unowned = [...rows].filter(([key]) => !ownedKeys.has(key));
  return [
    ...owned.map((stored) => ownedRow(cluster, stored, rows.get(stored.key) ?? [], settled)),
    ...unowned.map(([key, pods]) => unownedRow(cluster, key, pods)),
  ];
}
