import type { Cluster } from '../../cluster/cluster';
import { isFromDump } from '../../cluster/pods/manifest';
import type { PodRecord } from '../../cluster/state/podRecord';
import { ofKind } from '../../model/kinds';
import type { Omission, OmittedPods } from '../../model/kinds/omission';
import type { ReplicaSet } from '../../model/kinds/replicaSet';
import { MAX_PODS } from '../../model/limits';
import { addCount, getOrCreate } from '../../model/maps';
import { namespaceOf } from '../../model/metadata';
import { keyOf, type Manifest } from '../../model/objects';
import type { Container, PodSpec } from '../../model/podSpec';
import { hasLabels } from '../../model/selectors';
import { HAND_SCHEDULER, KUBELET_MAX_PODS } from '../../model/wellKnown';
import { isScalable, isWorkload, replicasOf, type Scalable } from '../../model/workloads';
import { suppliedResources } from '../../scheduler/devices/extendedResources';
import { onlyNode } from '../../scheduler/devices/pools';
import type { Template } from '../../scheduler/template';
import { withoutLesson } from '../narration';
import { Replay } from '../replay';
import { selectPods } from './selectedPods';
import { targetOf, titleOf } from './omissions';
import { MAY_BE_UNKNOWN, unknownsIn } from './unknowns';

// Pods that an expectation does not select can still take its pods' room, or be what they want to be near. Whether they
// would is found by replaying with as many of them as there may be, and with as few.

export type Extreme = 'minReplicas' | 'maxReplicas';

export interface RivalReplay {
  replay: Replay;
  /** What was played out. */
  causes: string[];
}

interface Rivals {
  standIns: { cause: string; object: ReplicaSet }[];
  scalings: { cause: string; target: Scalable; replicas: number }[];
}

const STAND_IN_LABEL = 'schedlab/stand-in';

function standIn(namespace: string, name: string, { count, labels, spec }: Required<OmittedPods>): ReplicaSet {
  const matchLabels = { [STAND_IN_LABEL]: name };
  const template = { metadata: { labels: { ...labels, ...matchLabels } }, spec };
  return {
    kind: 'ReplicaSet',
    metadata: { namespace, name },
    spec: { replicas: count, selector: { matchLabels }, template },
  };
}

function podsOmitted(cluster: Cluster, omission: Omission, all: Omission[]): Required<OmittedPods>[] {
  const { source, pods = [] } = omission.spec;
  const namespace = namespaceOf(omission);
  const scaler = all.find(
    (one) =>
      namespaceOf(one) === namespace &&
      one.spec.target?.kind === source.kind.split('.')[0] &&
      one.spec.target.name === source.name,
  );
  return pods.flatMap(({ count, labels = {}, spec }) => {
    const perNode = source.kind.includes('DaemonSet') ? cluster.objects.all('Node').length : 0;
    // A dump holds some of them already.
    const present = Object.keys(labels).length
      ? selectPods(cluster, '', namespace).filter(({ template }) => hasLabels(template.labels, labels)).length
      : 0;
    const missing = Math.max(count, perNode, scaler?.spec.maxReplicas ?? 0) - present;
    return spec && missing > 0 ? { count: missing, labels, spec } : [];
  });
}

const isLeftUnplaced = (cluster: Cluster, { template, failure }: PodRecord): boolean =>
  (!cluster.profileFor(template) && template.spec.schedulerName !== HAND_SCHEDULER) || !!failure?.unsimulated;

/** It takes the rest of what the pod would, and prefers a node that has devices. */
function withoutDevices({ cache, objects }: Cluster, template: Template): PodSpec {
  const { resourceClaims, ...spec } = template.spec;
  const supplied = suppliedResources(cache, template);
  const rest = (amounts: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(amounts).filter(([name]) => !supplied.includes(name)));
  const lighten = ({ resources, ...container }: Container): Container => ({
    ...container,
    resources: { requests: rest(resources?.requests), limits: rest(resources?.limits) },
  });
  const hosts = new Set(objects.list('ResourceSlice').flatMap(({ spec }) => spec.nodeName ?? []));
  const preferred = [...hosts].map((name) => ({ weight: 100, preference: onlyNode(name).nodeSelectorTerms[0] }));
  const nodeAffinity = { ...spec.affinity?.nodeAffinity, preferredDuringSchedulingIgnoredDuringExecution: preferred };
  return {
    ...spec,
    containers: spec.containers.map(lighten),
    initContainers: spec.initContainers?.map(lighten),
    affinity: { ...spec.affinity, nodeAffinity },
  };
}

/** `names` gives each stand-in the same name at every step. `explained` has the keys of what is no longer unknown in the end. */
function rivalsIn(cluster: Cluster, extreme: Extreme, names: Map<unknown, string>, explained: Set<string>): Rivals {
  const unknown = unknownsIn(cluster).filter(({ key }) => !explained.has(key));
  const omissions = [...cluster.objects.list('Omission'), ...unknown.map(({ omission }) => omission)];
  const most = Math.min(MAX_PODS, cluster.objects.all('Node').length * Number(KUBELET_MAX_PODS));
  const scalings = omissions.flatMap((omission) => {
    const [target, replicas] = [targetOf(cluster, omission), omission.spec[extreme]];
    return target && isScalable(target) && replicas !== undefined && replicas !== replicasOf(target)
      ? { cause: titleOf(omission), target, replicas: Math.min(replicas, most) }
      : [];
  });
  if (extreme === 'minReplicas') return { standIns: [], scalings };

  const rival = (
    cause: string,
    key: unknown,
    namespace: string,
    pods: Required<OmittedPods>,
  ): Rivals['standIns'][0] => {
    const name = getOrCreate(names, key, () => `stand-in-${names.size}`);
    return { cause, object: standIn(namespace, name, { ...pods, count: Math.min(pods.count, most) }) };
  };
  const unplaced = new Map<Template, number>();
  for (const pod of cluster.pods.waiting()) if (isLeftUnplaced(cluster, pod)) addCount(unplaced, pod.template, 1);
  const standIns = [
    ...omissions.flatMap((omission) =>
      podsOmitted(cluster, omission, omissions).map((pods, index) =>
        rival(titleOf(omission), `${keyOf(omission)}/${index}`, namespaceOf(omission), pods),
      ),
    ),
    ...[...unplaced].map(([template, count]) => {
      const { schedulerName, ...spec } = template.spec;
      const { labels, namespace } = template;
      return cluster.profileFor(template)
        ? rival('the allocation of devices', template, namespace, {
            count,
            labels,
            spec: withoutDevices(cluster, template),
          })
        : rival(`the scheduler ${schedulerName}`, template, namespace, { count, labels, spec });
    }),
  ];
  return { standIns, scalings };
}

function scale(trial: Replay, { scalings }: Rivals): void {
  const commands = scalings.flatMap(({ target, replicas }) => {
    const present = trial.cluster.objects.at(keyOf(target))?.object;
    return present && isScalable(present) && replicasOf(present) !== replicas
      ? `kubectl scale ${target.kind}/${target.metadata.name} -n ${namespaceOf(target)} --replicas=${replicas}`
      : [];
  });
  if (commands.length > 0) trial.play(commands.join('; '));
}

/** The replay up to its position, with its rivals at one extreme. Null where it has none. */
export function tryRivals(replay: Replay, extreme: Extreme): RivalReplay | null {
  const { cluster, position, scenario } = replay;
  const hasUnplaced = cluster.pods.waiting().some((pod) => isLeftUnplaced(cluster, pod));
  const unknown = unknownsIn(cluster);
  if (cluster.objects.all('Omission').length + unknown.length === 0 && !hasUnplaced) return null;
  const explained = new Set(MAY_BE_UNKNOWN.flatMap((kind) => cluster.objects.all(kind)).map(({ key }) => key));
  for (const { key } of unknown) explained.delete(key);
  const names = new Map<unknown, string>();
  const byStep = Array.from({ length: position + 1 }, (_, step) =>
    cluster.journal.visit(replay.offsetAt(step), () => rivalsIn(cluster, extreme, names, explained)),
  );
  const causes = byStep.flatMap(({ standIns, scalings }) => [...standIns, ...scalings].map(({ cause }) => cause));
  if (causes.length === 0) return null;

  // New pods go first in line. An autoscaler acts once the step has.
  const [first, ...later] = byStep;
  const objectsOf = ({ standIns }: Rivals): ReplicaSet[] => standIns.map(({ object }) => object);
  const isDump = ofKind(scenario.objects, 'Pod').some(isFromDump);
  const waits = (object: Manifest): boolean => !isDump && first.standIns.length > 0 && isWorkload(object);
  const objects = [...objectsOf(first), ...scenario.objects.filter((object) => !waits(object))];
  const trial = new Replay({ ...withoutLesson(scenario), objects, steps: [] });
  if (scenario.objects.some(waits)) trial.play({ apply: scenario.objects.filter(waits) });
  scale(trial, first);
  later.forEach((rivals, index) => {
    const arriving = objectsOf(rivals).filter((object) => !trial.cluster.objects.at(keyOf(object)));
    if (arriving.length > 0) trial.play({ apply: arriving });
    trial.play(scenario.steps[index]);
    scale(trial, rivals);
  });
  return { replay: trial, causes: [...new Set(causes)] };
}
