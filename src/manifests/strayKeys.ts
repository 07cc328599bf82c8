import { distance } from 'fastest-levenshtein';
import { isMapping } from './entry';

const IN_POD_SPEC = `in the pod's spec, beside containers`;
const POD_RULES = ['affinity', 'tolerations', 'nodeSelector', 'topologySpreadConstraints'];

const HOMES = new Map(
  Object.entries({
    [IN_POD_SPEC]: `${POD_RULES.join(' ')} nodeName priorityClassName schedulerName schedulingGates runtimeClassName
      hostNetwork initContainers volumes`,
    [`in the pod's spec, which in a workload is spec.template.spec`]: 'containers',
    'under affinity': 'nodeAffinity podAffinity podAntiAffinity',
    'under nodeAffinity, podAffinity or podAntiAffinity':
      'requiredDuringSchedulingIgnoredDuringExecution preferredDuringSchedulingIgnoredDuringExecution',
    'under the required rule of nodeAffinity': 'nodeSelectorTerms',
    'in a preferred term': 'weight preference podAffinityTerm',
    'in a spread constraint or a required term, or under the podAffinityTerm of a preferred one':
      'labelSelector topologyKey matchLabelKeys namespaceSelector namespaces',
    'in a spread constraint': 'maxSkew whenUnsatisfiable minDomains',
    'under a label selector': 'matchLabels',
    'under a label selector or a node selector term': 'matchExpressions',
    'in a container': 'resources',
    [`under a container's resources`]: 'requests limits',
    'under requests, limits or allocatable': 'cpu memory',
    [`in one of a container's ports`]: 'hostPort',
    [`in a workload's spec`]: 'replicas selector template',
    [`in a Deployment's spec`]: 'strategy',
    [`in a StatefulSet's spec`]: 'volumeClaimTemplates',
    'under rollingUpdate': 'maxSurge',
    [`under rollingUpdate, or in a PodDisruptionBudget's spec`]: 'maxUnavailable',
    [`in a PodDisruptionBudget's spec`]: 'minAvailable',
    [`in a node's spec`]: 'taints unschedulable',
    [`in a node's status`]: 'allocatable capacity',
    'under metadata': 'labels namespace',
    'beside metadata': 'spec',
  }).flatMap(([home, keys]) => keys.split(/\s+/).map((key) => [key, home])),
);

/** Where a field that bears on scheduling belongs. */
export function homeOf(key: string): string | undefined {
  return HOMES.get(key);
}

export function isPodRule(key: string, value: unknown): boolean {
  return typeof value === 'object' && POD_RULES.includes(key);
}

/** The path to a pod's rule that was indented into the field above it, which we would drop unread. */
export function swallowedRule(value: unknown): (string | number)[] | undefined {
  const last: unknown = Array.isArray(value) ? value.at(-1) : value;
  const rule = isMapping(last) && POD_RULES.find((key) => typeof last[key] === 'object');
  return rule ? (Array.isArray(value) ? [value.length - 1, rule] : [rule]) : undefined;
}

/** The known word that `word` is most likely a slip for. */
export function nearMiss(word: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let fewest = Infinity;
  for (const candidate of known) {
    const allowed = candidate.length < 4 ? 0 : candidate.length < 8 ? 1 : Math.max(2, candidate.length / 6);
    if (Math.abs(candidate.length - word.length) > allowed) continue;
    const [typed, meant] = [word.toLowerCase(), candidate.toLowerCase()];
    const edits = distance(typed, meant);
    const swapped = edits === 2 && [...typed].sort().join() === [...meant].sort().join();
    if ((edits <= allowed || swapped) && edits < fewest) [best, fewest] = [candidate, edits];
  }
  return best;
}
