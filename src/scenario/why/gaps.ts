import type { Cluster } from '../../cluster/cluster';
import { hidesRules, isUndecided, unshown, vagueNodes, wouldGuess } from '../../cluster/scheduling/undecided';
import type { PodRecord } from '../../cluster/state/podRecord';
import { InputError } from '../../manifests/problem';
import { isAutoscaled } from '../../model/kinds/nodeGroup';
import { askForOutput, isPasted, lacksSize, UNKNOWN_NODE } from '../../model/pasted';
import { Refusal } from '../../model/refusal';

const TO_ASSUME = 'or assume that what is not shown is absent (--assume)';
const BY_NAME =
  'Workloads were told from their pods’ names, and have as many replicas as the pastes list. Their kinds and strategies are guesses.';
export const ASSUMED = 'It rests on your choice to count what the pastes do not show as absent.';

export const areAutoscalersLeftOut = (cluster: Cluster): boolean =>
  (cluster.objects.list('NodePool').length > 0 || cluster.objects.list('NodeGroup').some(isAutoscaled)) &&
  wouldGuess(cluster);

/** Nothing, for a cluster that did not come from pastes. */
export function gapsInWords(cluster: Cluster): string[] {
  const { state } = cluster;
  const { unknown = [], byName = false } = state.get('gaps') ?? {};
  const consequence = state.get('assumes')
    ? 'As you chose, that counts as absent, apart from a node’s size. Every result here rests on it.'
    : 'No pod is placed on a guess about them.';
  return [
    unknown.length > 0 && `${unshown(unknown)} ${consequence}`,
    areAutoscalersLeftOut(cluster) &&
      'No autoscaler adds or removes a node here, since what it would do turns on that.',
    byName && BY_NAME,
  ].filter((note) => note !== false);
}

/** For a pod that was judged here, among pasted ones. */
export function gapCaveats({ state }: Cluster, pod: PodRecord): string[] {
  if (!state.get('gaps')) return [];
  if (state.get('assumes')) return [ASSUMED];
  if (pod.node) return ['The pastes do not show the nodes’ images or other pods’ affinity, which had no part in this.'];
  return isPasted(pod)
    ? ['The pastes do not show its affinity, which may rule out some nodes for a further reason.']
    : [];
}

/** Why there is no telling where these pods would go, were they to move. Null where there is. */
export function whyUnanswerable(cluster: Cluster, pods: readonly PodRecord[] = cluster.pods.all()): string | null {
  if (!wouldGuess(cluster, pods)) return null;
  const paste = (words: string): string =>
    askForOutput(`${cluster.distribution.openshift ? 'oc' : 'kubectl'} ${words}`);
  const needs = (what: string): string => `That takes ${what}, which the pastes do not show.`;
  if (vagueNodes(cluster).some(lacksSize) || cluster.cache.nodes.count === 0)
    return `${needs('the nodes’ sizes and their pods')} ${paste('describe nodes')}.`;
  if (pods.some(({ node }) => node === UNKNOWN_NODE))
    return `${needs('each pod’s node')} ${paste('get pods -A -o wide')}.`;
  const [pod, other] = pods.filter((one) => hidesRules(cluster, one));
  if (!pod) return `${needs('all of the nodes’ labels, taints and pods')} ${paste('describe nodes')}, ${TO_ASSUME}.`;
  const whose = other ? 'pods -A' : `pod ${pod.name} -n ${pod.template.namespace}`;
  return `${needs('rules of the pods, such as their affinity')} ${paste(`get ${whose} -o yaml`)}, ${TO_ASSUME}.`;
}

/** For a question that moves pods about. `question` completes "… cannot be worked out". */
export function refuseToGuess(cluster: Cluster, question: string, pods?: readonly PodRecord[]): void {
  const reason = whyUnanswerable(cluster, pods);
  if (reason) throw new InputError({ message: `${question} cannot be worked out. ${reason}`, unknown: true });
}

/** For a step that does. */
export function refuseStepOnGuess(cluster: Cluster, question: string): void {
  const reason = whyUnanswerable(cluster);
  if (reason) throw new Refusal(`${question} cannot be worked out. ${reason}`);
}

/** For what counts Pending pods, which would take a new pod of unknown place for one. */
export function refuseGuessedPlacement(cluster: Cluster): void {
  const pod = cluster.state.get('gaps') && cluster.pods.waiting().find((one) => !one.imported && isUndecided(one));
  if (!pod) return;
  const reason = whyUnanswerable(cluster) ?? pod.failure?.summary;
  throw new InputError({ message: `Where ${pod.name} goes cannot be worked out. ${reason}`, unknown: true });
}
