import { canonical } from '../model/hash';
import type { Labels } from '../model/labels';
import type { OwnerReference } from '../model/metadata';
import { isSidecar, type PodSpec } from '../model/pod';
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

export class Templates {
  private readonly byContent = new Map<string, Template>();

  constructor(private readonly behaviours: Behaviours) {}

  intern({ namespace, labels, spec, owner }: TemplateContent): Template {
    const content = { namespace, labels, spec, owner };
    const key = canonical(content);
    let template = this.byContent.get(key);
    if (!template) {
      template = {
        ...content,
        ...podRequests(spec, this.behaviours),
        priority: spec.priority ?? 0,
        hostPorts: hostPortsOf(spec, this.behaviours),
        claims: (spec.volumes ?? []).flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []),
      };
      this.byContent.set(key, template);
    }
    return template;
  }
}

export function podKey({ template, name }: Pick<SchedulerPod, 'template' | 'name'>): string {
  return `${template.namespace}/${name}`;
}
