import type { Cluster } from '../../cluster/cluster';
import { isActive, type PodRecord } from '../../cluster/state/podRecord';
import { parseSelector } from '../../commands/resources/selector';
import { labelOf, type Labels } from '../../model/labels';
import { meets, meetsAll } from '../../model/selectors';
import type { Replay } from '../replay';
import { POD_CLAIM_KEYS, type Expectation } from './expectationFormat';
import { runReading } from './runReading';

const CLAIMS_OF_PLACE = [
  'nodes',
  'zones',
  'mostOnNode',
  'mostInZone',
  'fullest',
  'perNode',
  'nodeCount',
  'costPerHour',
  'score',
  'onNodes',
  'prints',
];

/** The pods that an expectation is about. */
export interface SelectedPods {
  cluster: Cluster;
  pods: PodRecord[];
  /** It claims where they are, and not only that they have a node. */
  asksWhere: boolean;
  /** It counts only the pods on some nodes. */
  onSomeNodes: boolean;
  /** Whether it would take in the pods of this owner, were there any. */
  wouldSelect(owner: { namespace: string; name?: string }, labels: Labels | undefined): boolean;
}

export const isAboutPods = (expected: Expectation): boolean =>
  POD_CLAIM_KEYS.some((key) => expected[key] !== undefined);

export function selectPods({ pods }: Cluster, selector = '', namespace?: string): PodRecord[] {
  const requirements = parseSelector(selector);
  return pods
    .all()
    .filter(
      (pod) =>
        isActive(pod) &&
        (namespace ?? pod.template.namespace) === pod.template.namespace &&
        meetsAll(requirements, pod.template.labels),
    );
}

/** Whether an expectation would take in the pods of an owner, were there any. */
export function ownerSelector(
  expected: Expectation,
): (owner: { namespace: string; name?: string }, labels: Labels | undefined) => boolean {
  const requirements = parseSelector(expected.pods ?? '');
  return ({ namespace, name }, labels) =>
    isAboutPods(expected) &&
    (expected.namespace ?? namespace) === namespace &&
    requirements.every(
      (requirement) =>
        meets(requirement, labels) ||
        // Controllers add labels of their own, such as job-name, whose values start with the owner's name.
        (requirement.operator === 'In' &&
          labelOf(labels, requirement.key) === undefined &&
          !!requirement.values?.some((value) => `${value}-`.startsWith(`${name}-`))),
    );
}

/** Those that a command's output names, by themselves or by their workload. */
function podsPrinted(replay: Replay, command: string): PodRecord[] {
  const { pods, objects } = replay.cluster;
  const words = new Set(`${command} ${runReading(replay, command).output}`.split(/[^\w.-]+/));
  return pods.all().filter((pod) => {
    const owner = objects.at(pod.owner);
    return isActive(pod) && (words.has(pod.name) || (!!owner && words.has(objects.rootOf(owner).object.metadata.name)));
  });
}

export function selectedPods(replay: Replay, expected: Expectation): SelectedPods {
  const { cluster } = replay;
  const selected = isAboutPods(expected) ? selectPods(cluster, expected.pods, expected.namespace) : [];
  return {
    cluster,
    pods: [...selected, ...(expected.command ? podsPrinted(replay, expected.command) : [])],
    asksWhere: CLAIMS_OF_PLACE.some((key) => key in expected),
    onSomeNodes: expected.onNodes !== undefined,
    wouldSelect: ownerSelector(expected),
  };
}
