import { podAffinityTerms, type NodeSelectorTerm } from '../../model/affinity';
import { allContainers, requiredTerms, type PodSpec } from '../../model/podSpec';
import { Refusal } from '../../model/refusal';
import type { GatedField, Release } from '../../scheduler/releases/release';

function nodeSelectorTerms(spec: PodSpec): NodeSelectorTerm[] {
  return [
    ...requiredTerms(spec),
    ...(spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map(
      (term) => term.preference,
    ),
  ];
}

interface Gate {
  /** The parts of the spec that may hold the keys. */
  holders(spec: PodSpec): object[];
  keys: string[];
  where?: string;
  effect: string;
}

const top = (spec: PodSpec): object[] => [spec];
const terms = (spec: PodSpec): object[] => podAffinityTerms(spec.affinity);

const GATES: Record<GatedField, Gate> = {
  priority: { holders: top, keys: ['priorityClassName', 'priority'], effect: 'all pods rank alike' },
  matchFields: { holders: nodeSelectorTerms, keys: ['matchFields'], effect: 'only labels are matched' },
  topologySpreadConstraints: { holders: top, keys: ['topologySpreadConstraints'], effect: 'they do not apply' },
  overhead: { holders: top, keys: ['runtimeClassName', 'overhead'], effect: 'no overhead is counted' },
  preemptionPolicy: { holders: top, keys: ['preemptionPolicy'], effect: 'the pod is not held back from preempting' },
  namespaceSelector: {
    holders: terms,
    keys: ['namespaceSelector'],
    effect: 'the term covers only the namespaces it lists, or its own',
  },
  spreadOptions: {
    holders: (spec) => spec.topologySpreadConstraints ?? [],
    keys: ['minDomains', 'nodeAffinityPolicy', 'nodeTaintsPolicy', 'matchLabelKeys'],
    where: ' in spread constraints',
    effect: 'the constraint applies with the defaults',
  },
  sidecars: {
    holders: (spec) => spec.initContainers ?? [],
    keys: ['restartPolicy'],
    where: ' on init containers',
    effect: 'a sidecar counts as an ordinary init container',
  },
  schedulingGates: { holders: top, keys: ['schedulingGates'], effect: 'the pod is scheduled at once' },
  affinityLabelKeys: {
    holders: terms,
    keys: ['matchLabelKeys', 'mismatchLabelKeys'],
    where: ' in pod affinity',
    effect: 'the selector applies as written',
  },
  podResources: {
    holders: top,
    keys: ['resources'],
    where: ' at pod level',
    effect: 'only the containers’ requests count',
  },
  resourceClaims: { holders: top, keys: ['resourceClaims'], effect: 'no device is waited for' },
};

const GATE_LIST = Object.entries(GATES);

const saysSomething = (value: unknown): boolean =>
  value !== undefined &&
  value !== 0 &&
  value !== '' &&
  value !== 'PreemptLowerPriority' &&
  !(Array.isArray(value) && value.length === 0);

/** Drops from the spec what the release's API server would, and says what that was. */
export function dropGatedFields(spec: PodSpec, release: Release): string[] {
  const caveats: string[] = [];
  for (const [field, { holders, keys, where = '', effect }] of GATE_LIST) {
    if (release.fields.includes(field as GatedField)) continue;
    const parts = holders(spec) as Record<string, unknown>[];
    const used = keys.filter((key) => parts.some((part) => saysSomething(part[key])));
    for (const part of parts) for (const key of keys) Reflect.deleteProperty(part, key);
    if (used.length) caveats.push(`Kubernetes ${release.kubernetes} ignores ${used.join(' and ')}${where}: ${effect}.`);
  }
  if (!release.fields.includes('matchFields')) refuseWhatOldServersDo(spec);
  return caveats;
}

function refuseWhatOldServersDo(spec: PodSpec): void {
  const required = requiredTerms(spec);
  if (required.some(({ matchExpressions }) => !matchExpressions?.length)) {
    throw new Refusal('in this release a node affinity term must have at least one of matchExpressions');
  }
  if (allContainers(spec).some(({ resources }) => resources?.limits?.['ephemeral-storage'])) {
    throw new Refusal('this release does not allow an ephemeral-storage limit');
  }
}
