import { hasTrait, isKind, KINDS } from '../model/kinds';
import type { KindDefinition } from '../model/kinds/definition';
import { API_KINDS, pluralOf } from '../model/objects';

/** Not simulated, or not as they are, but they change what a running cluster does next. */
const TELLING_KINDS = [
  'ClusterAutoscaler',
  'ClusterResourceQuota',
  'ConfigMap',
  'ControllerRevision',
  'CSIStorageCapacity',
  'DeviceTaintRule',
  'MachineAutoscaler',
  'MachineSet',
  'MutatingWebhookConfiguration',
  'ScaledObject',
  'VerticalPodAutoscaler',
];

const KINDS_BY_RESOURCE = new Map<string, string>([
  ...API_KINDS.filter((kind) => !hasTrait({ kind }, 'internal')).flatMap((kind) => {
    const { shortNames = [] }: KindDefinition = KINDS[kind];
    return [kind.toLowerCase(), pluralOf(kind), ...shortNames.map((name) => `${name}s`)].map(
      (name) => [name, kind] as const,
    );
  }),
  ...TELLING_KINDS.map((kind) => [kind.toLowerCase().replace(/y$/, 'ie') + 's', kind] as const),
]);

/** Where the ConfigMaps of schedulers and autoscalers are. OpenShift's own scheduler follows from its Scheduler object. */
const CONFIGURING = /^(kube-system|openshift-config|(?!openshift-).*(schedul|autoscal).*)$/;

export interface Resource {
  /** As a bundle spells it: `pods`, `Pods`, `pod`, `pvcs` or `storage-classes`. */
  resource: string;
  group?: string;
  namespace?: string;
}

/** Undefined for a resource that has no bearing on scheduling. */
export function kindOfResource({ resource, group, namespace = '' }: Resource): string | undefined {
  const kind = KINDS_BY_RESOURCE.get(resource.toLowerCase().replaceAll('-', ''));
  if (kind === 'ConfigMap') return CONFIGURING.test(namespace) ? kind : undefined;
  if (!kind || !isKind(kind) || group === undefined) return kind;
  const { groups }: KindDefinition = KINDS[kind];
  return groups.includes(group === 'core' ? '' : group) ? kind : undefined;
}
