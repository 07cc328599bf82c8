import { hpasByTarget, scaleTargetOf } from '../../cluster/addons/load/targets';
import type { Cluster } from '../../cluster/cluster';
import { nodeNamed } from '../../cluster/faults';
import { kubeletRejection } from '../../cluster/pods/kubelet';
import { poolChange } from '../../cluster/pools/change';
import type { Intent, Quantities } from './intents';
import { findTarget } from '../../commands/resources/targets';
import { createMergePatch } from '../../commands/patches/merge';
import { withManifests } from '../../commands/output/yaml';
import { checkManifest } from '../../manifests/check';
import { formatDuration } from '../../model/duration';
import { InputError } from '../../manifests/problem';
import { readFreshManifests } from '../../manifests/read';
import { canonical } from '../../model/hash';
import { hasTrait } from '../../model/kinds';
import { allocatableOf, type Node } from '../../model/kinds/node';
import { formatLabels, labelOf, type Labels } from '../../model/labels';
import { MAX_NODES, MAX_PODS } from '../../model/limits';
import { isSchedulerFile, keyOf, splitKey, type Manifest } from '../../model/objects';
import { amountOf } from '../../model/quantity';
import { Refusal } from '../../model/refusal';
import { formatTaint, sameTaint, type Taint } from '../../model/taints';
import { DEFAULT_NAMESPACE, HOSTNAME_LABEL, KUBELET_MAX_PODS, ZONE_LABEL } from '../../model/wellKnown';
import { isScalable, isWorkload, replicasOf, type Workload } from '../../model/workloads';
import { slicesForCopy } from '../../scheduler/devices/copies';
import type { Step } from '../format';
import { resizeSchema } from '../steps/resize';
import { CommandBuilder } from './commandBuilder';
import { priceStep } from './priceEdits';
import { rulesPatch } from './workloadRules';

const PLACEHOLDER_IMAGE = 'registry.k8s.io/pause:3.10';

function workloadAt({ objects }: Cluster, key: string): Workload {
  const object = objects.at(key)?.object;
  if (!object || !isWorkload(object)) throw new Refusal(`${splitKey(key).name} no longer exists`);
  return object;
}

const kindAndName = ({ kind, metadata }: Workload): string => `${kind.toLowerCase()}/${metadata.name}`;
const taintsOf = (node: Node): Taint[] => node.spec?.taints ?? [];

function label(builder: CommandBuilder, nodes: Node[], set: Labels, remove: string[]): void {
  const has = (node: Node, key: string): string | undefined => labelOf(node.metadata.labels, key);
  const pairs = Object.entries(set).filter(([key, value]) => nodes.some((node) => has(node, key) !== value));
  const removed = remove.filter(
    (key) => !Object.hasOwn(set, key) && nodes.some((node) => has(node, key) !== undefined),
  );
  const overwrites = pairs.some(([key]) => nodes.some((node) => has(node, key) !== undefined));
  const changes = [...pairs.map((pair) => pair.join('=')), ...removed.map((key) => `${key}-`)];
  if (changes.length) builder.onNodes(nodes, ['label', 'node'], [...changes, ...(overwrites ? ['--overwrite'] : [])]);
}

function taint(builder: CommandBuilder, nodes: Node[], add: Taint[], remove: Taint[]): void {
  for (const one of remove.filter((gone) => !add.some((added) => sameTaint(added, gone)))) {
    const holders = nodes.filter((node) => taintsOf(node).some((other) => sameTaint(one, other)));
    builder.onNodes(holders, ['taint', 'node'], [`${one.key}:${one.effect}-`]);
  }
  const lacking = nodes.filter((node) =>
    add.some((one) => !taintsOf(node).map(formatTaint).includes(formatTaint(one))),
  );
  const overwrites = lacking.some((node) => taintsOf(node).some((other) => add.some((one) => sameTaint(one, other))));
  builder.onNodes(lacking, ['taint', 'node'], [...add.map(formatTaint), ...(overwrites ? ['--overwrite'] : [])]);
}

/** An HPA leaves a workload at zero alone. */
function scaleToMaximum(cluster: Cluster, builder: CommandBuilder): void {
  const scaled = [...hpasByTarget(cluster).values()].flatMap(([{ object: hpa }]) => {
    const target = scaleTargetOf(cluster, hpa)?.object;
    return target && replicasOf(target) > 0 ? { target, most: hpa.spec.maxReplicas } : [];
  });
  if (scaled.length === 0)
    throw new Refusal('No workload has a HorizontalPodAutoscaler. “Play load” gives one an HPA.');
  if (scaled.reduce((sum, { most }) => sum + most, 0) > MAX_PODS)
    throw new Refusal(`The maxima add up to more than the ${MAX_PODS} pods that are simulated.`);
  for (const { target, most } of scaled)
    if (replicasOf(target) !== most)
      builder.add(['scale', kindAndName(target), `--replicas=${most}`], target.metadata.namespace);
}

function newNodes(
  { objects, cache }: Cluster,
  models: {
    prefix: string;
    labels: Labels | undefined;
    taints: Taint[] | undefined;
    allocatable: Quantities;
    like?: string;
  }[],
): Step {
  if (objects.list('Node').length + models.length > MAX_NODES)
    throw new Refusal(`at most ${MAX_NODES} nodes are simulated`);
  const lastTaken = new Map<string, number>();
  const slices: Manifest[] = [];
  const nodes = models.map(({ prefix, labels, taints, allocatable, like }) => {
    let number = (lastTaken.get(prefix) ?? 0) + 1;
    while (objects.get('Node', '', `${prefix}-${number}`)) number++;
    const name = `${prefix}-${number}`;
    lastTaken.set(prefix, number);
    if (like) slices.push(...slicesForCopy(cache, like, name));
    return checkManifest({
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name, labels: { ...labels, [HOSTNAME_LABEL]: name } },
      ...(taints?.length ? { spec: { taints } } : {}),
      status: { allocatable: { pods: KUBELET_MAX_PODS, ...allocatable } },
    });
  });
  return { apply: [...nodes, ...slices] };
}

/** Short enough for the copy's name to be a label value. */
const copyPrefix = (name: string): string => name.split('.')[0].replace(/-\d+$/, '').slice(0, 56);

function editObject(cluster: Cluster, key: string, yaml: string): Step | null {
  const { objects } = readFreshManifests([{ name: 'editor', content: yaml }]);
  const [edited] = objects;
  if (objects.length !== 1) throw new InputError({ message: 'the editor must hold exactly one object' });
  if (isSchedulerFile(edited))
    return canonical(edited) === canonical(cluster.state.get('scheduling').file) ? null : { apply: [edited] };
  if (keyOf(edited) !== key) return { apply: [edited] };
  const { kind, namespace, name } = splitKey(key);
  const bare = (object: Manifest | undefined): string => canonical({ ...object, apiVersion: null });
  const live = findTarget(cluster, kind, namespace, name)?.object;
  if (bare(live) === bare(edited)) return null;
  // A Job cannot be replaced without the selector that a real API server gave it.
  if (live && hasTrait(edited, 'runsToCompletion')) {
    const builder = new CommandBuilder(cluster);
    const changes = createMergePatch(live, { ...edited, apiVersion: live.apiVersion });
    builder.add(['patch', kindAndName(edited), '--type=merge', '-p', JSON.stringify(changes)], namespace);
    return builder.step;
  }
  return withManifests(`${cluster.distribution.openshift ? 'oc' : 'kubectl'} replace`, [edited]);
}

/** The kubelet would fail a pod that does not fit, and its owner make another. */
function bindPod(cluster: Cluster, key: string, node: string): Step {
  const [namespace, name] = key.split('/');
  const pod = cluster.pods.find(key);
  const rejection = pod && kubeletRejection(cluster, pod, node);
  if (rejection) throw new Refusal(`That pod does not fit on ${node}. ${rejection.message}`);
  return {
    apply: [
      checkManifest({ apiVersion: 'v1', kind: 'Binding', metadata: { name, namespace }, target: { name: node } }),
    ],
  };
}

function buildCommands(cluster: Cluster, builder: CommandBuilder, nodes: Node[], intent: Intent): void {
  switch (intent.type) {
    case 'label':
      return label(builder, nodes, intent.set ?? {}, intent.remove ?? []);
    case 'taint':
      return taint(builder, nodes, intent.add ?? [], intent.remove ?? []);
    case 'cordon':
      return builder.onNodes(
        nodes.filter(({ spec }) => !!spec?.unschedulable !== intent.unschedulable),
        [intent.unschedulable ? 'cordon' : 'uncordon'],
      );
    case 'deleteNodes':
      return builder.onNodes(nodes, ['delete', 'node']);
    case 'deletePod':
      return builder.add(['delete', 'pod', intent.pod.split('/')[1]], intent.pod.split('/')[0]);
    case 'addWorkload': {
      const { name, replicas, requests } = intent;
      builder.add(
        ['create', 'deployment', name, `--image=${PLACEHOLDER_IMAGE}`, `--replicas=${replicas}`],
        DEFAULT_NAMESPACE,
      );
      if (formatLabels(requests))
        builder.add(
          ['set', 'resources', `deployment/${name}`, `--requests=${formatLabels(requests)}`],
          DEFAULT_NAMESPACE,
        );
      return;
    }
    case 'addPriorityClass':
      return builder.add(['create', 'priorityclass', intent.name, `--value=${intent.value}`]);
    case 'restart': {
      const workloads = intent.workloads.map((key) => workloadAt(cluster, key));
      for (const namespace of new Set(workloads.map(({ metadata }) => metadata.namespace))) {
        builder.add(
          [
            'rollout',
            'restart',
            ...workloads.filter(({ metadata }) => metadata.namespace === namespace).map(kindAndName),
          ],
          namespace,
        );
      }
      return;
    }
    case 'scaleToMaximum':
      return scaleToMaximum(cluster, builder);
    case 'scale':
    case 'editWorkload':
    case 'deleteWorkload': {
      const workload = workloadAt(cluster, intent.workload);
      const onWorkload = (verb: string, ...rest: string[]): void =>
        builder.add([verb, kindAndName(workload), ...rest], workload.metadata.namespace);
      if (intent.type === 'deleteWorkload') return onWorkload('delete');
      if (intent.type === 'scale') {
        return isScalable(workload) && replicasOf(workload) === intent.replicas
          ? undefined
          : onWorkload('scale', `--replicas=${intent.replicas}`);
      }
      const operations = rulesPatch(workload, intent.rules);
      if (operations.length) onWorkload('patch', '--type=json', '-p', JSON.stringify(operations));
    }
  }
}

/** The step that does what a gesture asks; null when there is nothing to do. */
export function toStep(cluster: Cluster, intent: Intent): Step | null {
  const nodes = 'nodes' in intent ? intent.nodes.map((name) => nodeNamed(cluster, name)) : [];
  switch (intent.type) {
    case 'addNode':
      return newNodes(cluster, [{ taints: undefined, ...intent }]);
    case 'addNodes': {
      const { count, zones, labels } = intent;
      const labelsOf = (index: number): Labels =>
        zones.length ? { ...labels, [ZONE_LABEL]: zones[index % zones.length] } : labels;
      const length = Math.min(count, MAX_NODES + 1);
      const models = Array.from({ length }, (_, index) => ({ taints: undefined, ...intent, labels: labelsOf(index) }));
      return models.length ? newNodes(cluster, models) : null;
    }
    case 'duplicateNodes':
      return newNodes(
        cluster,
        nodes.map((node) => ({
          like: node.metadata.name,
          prefix: copyPrefix(node.metadata.name),
          labels: node.metadata.labels,
          taints: taintsOf(node).filter(({ key }) => !key.startsWith('node.kubernetes.io/')),
          allocatable: allocatableOf(node),
        })),
      );
    case 'resizeNodes': {
      const { data: resize, error } = resizeSchema.safeParse({
        nodes: intent.nodes,
        allocatable: intent.allocatable,
      });
      if (error) throw new Refusal(error.issues[0].message);
      const differs = (node: Node): boolean =>
        Object.entries(resize.allocatable).some(
          ([name, text]) => amountOf(name, text) !== amountOf(name, allocatableOf(node)[name]),
        );
      return nodes.some(differs) ? { resize } : null;
    }
    case 'changePool': {
      const { data: pool, error } = poolChange.safeParse(intent.change);
      if (error) throw new Refusal(`${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
      return Object.keys(pool).length > 1 ? { pool } : null;
    }
    case 'bindPod':
      return bindPod(cluster, intent.pod, intent.node);
    case 'setPrices':
      return priceStep(cluster, intent.edits);
    case 'setProfile': {
      const { choice, file } = cluster.state.get('scheduling');
      return canonical(choice ?? (file ? null : 'LowNodeUtilization')) === canonical(intent.profile)
        ? null
        : { profile: intent.profile };
    }
    case 'setMode':
      return cluster.state.get('mode') === intent.mode ? null : { mode: intent.mode };
    case 'wait':
      return { wait: formatDuration(intent.seconds) };
    case 'fault':
      return { fault: intent.fault };
    case 'apply':
      return { apply: intent.objects };
    case 'editObject':
      return editObject(cluster, intent.key, intent.yaml);
    default: {
      const builder = new CommandBuilder(cluster);
      buildCommands(cluster, builder, nodes, intent);
      return builder.step;
    }
  }
}
