import { podAffinityTerms } from '../model/affinity';
import { canonical } from '../model/hash';
import { keysThatDiffer, type Labels } from '../model/labels';
import { getOrCreate } from '../model/maps';
import type { OwnerReference } from '../model/metadata';
import { ANY_NODE, isOnlyPinned, targetNodeName, pinnedTo } from '../model/pinning';
import { isSidecar, type PodSpec } from '../model/podSpec';
import { requirementsOf } from '../model/selectors';
import type { Behaviours } from './releases/release';
import { podRequests, type Requests } from './requests';

export interface TemplateContent {
  namespace: string;
  labels: Labels;
  /** As admitted, and without `nodeName`. */
  spec: PodSpec;
  owner: OwnerReference | undefined;
}

export interface HostPort {
  ip: string;
  protocol: string;
  port: number;
}

/** All that the scheduler knows of a pod but its name. Pods that agree in it share one template. */
export interface Template extends TemplateContent, Requests {
  priority: number;
  hostPorts: HostPort[];
  claims: string[];
  /** A template that is the same but for labels which its own rules do not read, as among a StatefulSet's pods. */
  sibling: Template | null;
  /** A template that is the same but for the node to which it is pinned, as among a DaemonSet's pods. */
  unpinned: Template | null;
}

/** A pod as the scheduler sees it. */
export interface SchedulerPod {
  /** Rises with the order of creation. */
  id: number;
  name: string;
  template: Template;
  /** Seconds on the cluster's clock; null before it starts. */
  startedAt: number | null;
  /** Why the pod is terminating, if it is. */
  leaving: 'deleted' | 'preempted' | null;
}

const ANY_IP = '0.0.0.0';

export function portsClash(a: HostPort, b: HostPort, behaviours: Behaviours): boolean {
  if (a.port !== b.port) return false;
  return (
    behaviours.portsCompareByNumberOnly ||
    (a.protocol === b.protocol && (a.ip === b.ip || a.ip === ANY_IP || b.ip === ANY_IP))
  );
}

function hostPortsOf(spec: PodSpec, behaviours: Behaviours): HostPort[] {
  const sidecars = behaviours.sidecarsHoldPorts ? (spec.initContainers ?? []).filter(isSidecar) : [];
  return [...sidecars, ...spec.containers]
    .flatMap((container) => container.ports ?? [])
    .flatMap(({ hostPort, hostIP, protocol = 'TCP' }) =>
      hostPort ? { ip: hostIP || ANY_IP, protocol, port: hostPort } : [],
    );
}

/** Without a spread, which would give each template a shape of its own and slow down all code that reads one. */
function templateOf(
  { namespace, labels, spec, owner }: TemplateContent,
  behaviours: Behaviours,
  sibling: Template | null = null,
  unpinned: Template | null = null,
): Template {
  const alike = sibling ?? unpinned;
  const { needed, held, heldNonZero, scored, scoredNonZero, scoredOverhead } = alike ?? podRequests(spec, behaviours);
  return {
    namespace,
    labels,
    spec,
    owner,
    needed,
    held,
    heldNonZero,
    scored,
    scoredNonZero,
    scoredOverhead,
    priority: spec.priority ?? 0,
    hostPorts: alike?.hostPorts ?? hostPortsOf(spec, behaviours),
    claims: alike?.claims ?? (spec.volumes ?? []).flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []),
    sibling,
    unpinned,
  };
}

function labelKeysReadBy({ affinity, topologySpreadConstraints = [] }: PodSpec): string[] {
  const terms = podAffinityTerms(affinity);
  return [
    ...terms.flatMap(({ mismatchLabelKeys = [] }) => mismatchLabelKeys),
    ...[...terms, ...topologySpreadConstraints].flatMap(({ labelSelector = {}, matchLabelKeys = [] }) => [
      ...requirementsOf(labelSelector).map(({ key }) => key),
      ...matchLabelKeys,
    ]),
  ];
}

const keyWithoutLabels = ({ namespace, spec, owner }: TemplateContent): string => canonical([namespace, spec, owner]);

/** Joined, since a sum of strings would keep each of the hundreds of pieces that they were made of. */
const keyWithLabels = (key: string, labels: Labels): string => [key, canonical(labels)].join();

export class Templates {
  private readonly byContent = new Map<string, Template>();
  private readonly relabelled = new Map<Template, { key: string; keysRead: string[] }>();
  private readonly pinned = new Map<Template, Map<string, Template>>();

  constructor(private readonly behaviours: Behaviours) {}

  intern(content: TemplateContent): Template {
    const { namespace, labels, spec, owner } = content;
    const node = isOnlyPinned(spec) && targetNodeName(spec);
    if (node) return this.pin(this.intern({ namespace, labels, spec: pinnedTo(spec, ANY_NODE), owner }), node);
    const key = keyWithLabels(keyWithoutLabels(content), labels);
    return getOrCreate(this.byContent, key, () => templateOf(content, this.behaviours));
  }

  /** Takes one that is pinned to `ANY_NODE`. */
  pin(unpinned: Template, node: string): Template {
    const { namespace, labels, spec, owner } = unpinned;
    const byNode = getOrCreate(this.pinned, unpinned, () => new Map<string, Template>());
    return getOrCreate(byNode, node, () =>
      templateOf({ namespace, labels, spec: pinnedTo(spec, node), owner }, this.behaviours, null, unpinned),
    );
  }

  /** Null where the template is pinned, or its own rules read a label that differs. */
  withLabels(sibling: Template, labels: Labels): Template | null {
    const differing = keysThatDiffer(sibling.labels, labels);
    if (differing.length === 0) return sibling;
    const { namespace, spec, owner, unpinned } = sibling;
    if (unpinned) return null;
    const { key, keysRead } = getOrCreate(this.relabelled, sibling, () => ({
      key: keyWithoutLabels(sibling),
      keysRead: labelKeysReadBy(spec),
    }));
    if (differing.some((one) => keysRead.includes(one))) return null;
    return getOrCreate(this.byContent, keyWithLabels(key, labels), () =>
      templateOf({ namespace, labels, spec, owner }, this.behaviours, sibling),
    );
  }
}

export function podKey({ template, name }: Pick<SchedulerPod, 'template' | 'name'>): string {
  return `${template.namespace}/${name}`;
}
