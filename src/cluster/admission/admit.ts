import { canonical } from '../../model/hash';
import { hasTrait } from '../../model/kinds';
import type { Metadata, OwnerReference } from '../../model/metadata';
import { allContainers, type PodSpec, type PodTemplateSpec } from '../../model/podSpec';
import type { Template } from '../../scheduler/template';
import type { Cluster } from '../cluster';
import type { ObjectStore, StoredObject } from '../state/objectStore';
import { applyAlphaAnnotations } from './alphaAnnotations';
import { applyPriorityClass, applyRuntimeClass } from './classes';
import { dropGatedFields } from './gatedFields';
import { namesScheduler } from './injection';
import { foldLabelKeys, refuseRepeatedLabelKeys } from './labelKeys';
import { applyLimitRanges } from './limitRanges';
import { applyNamespaceNodeSelector } from './nodeSelector';
import { platformOf } from './platform';
import { enforcePodSecurity } from './podSecurity';
import { defaultPodLevelRequests, defaultRequests } from './resources';
import { restrictTolerations, tolerateExtendedResources, tolerateOutagesBriefly } from './tolerations';
import { topologyLabelCaveats } from './topologyLabels';

/** A pod as the API server would store it, all but its name. */
export interface Admitted {
  template: Template;
  nodeName: string | null;
  annotations: Metadata['annotations'];
  caveats: readonly string[];
}

export interface Submission extends PodTemplateSpec {
  namespace: string;
  owner: OwnerReference | undefined;
  /** It comes from a cluster, whose own admission plugins have had their say. */
  fromDump?: boolean;
}

function useHostPorts(spec: PodSpec): void {
  for (const port of allContainers(spec).flatMap(({ ports = [] }) => ports)) port.hostPort ||= port.containerPort;
}

/** Edits `spec` in place, and gives the caveats. */
function runPlugins(cluster: Cluster, { namespace, metadata, fromDump }: Submission, spec: PodSpec): string[] {
  const { release, objects } = cluster;
  const { labels = {}, annotations } = metadata ?? {};
  const caveats = [...applyAlphaAnnotations(spec, annotations, release), ...dropGatedFields(spec, release)];

  defaultRequests(spec);
  if (spec.hostNetwork) useHostPorts(spec);
  if (release.fields.includes('priority'))
    applyPriorityClass(spec, objects, release.fields.includes('preemptionPolicy'));
  if (!fromDump) {
    caveats.push(...applyLimitRanges(spec, objects.list('LimitRange', namespace)));
    caveats.push(...applyNamespaceNodeSelector(spec, namespace, cluster));
    applyRuntimeClass(spec, objects);
    caveats.push(...enforcePodSecurity(spec, namespace, cluster));
    if (!namesScheduler(spec)) spec.schedulerName = cluster.state.get('injectedScheduler') ?? spec.schedulerName;
  }
  defaultPodLevelRequests(spec);
  if (release.behaviours.taintsNodesByCondition) tolerateOutagesBriefly(spec);
  if (!fromDump)
    caveats.push(...restrictTolerations(spec, namespace, cluster, true), ...tolerateExtendedResources(spec, cluster));
  if (!fromDump) refuseRepeatedLabelKeys(spec, labels);
  foldLabelKeys(spec, labels);
  caveats.push(...topologyLabelCaveats(spec, release));

  return caveats;
}

/** What would become of the spec, where no pod is to be made of it. */
export function admittedSpec(cluster: Cluster, submission: Submission): PodSpec {
  const spec = JSON.parse(JSON.stringify({ ...submission.spec, nodeName: undefined })) as PodSpec;
  runPlugins(cluster, submission, spec);
  return spec;
}

interface LastVerdict extends Pick<Admitted, 'template' | 'caveats'> {
  spec: PodSpec;
  specText: string;
  /** All else that it turned on, but for the labels. */
  context: string;
}

/** The plugins read no workload and no pod, and of a node only whose platform it is. */
function bearsOnAdmission(before: StoredObject | undefined, after: StoredObject | undefined): boolean {
  if (before?.kind === 'Node' && after?.kind === 'Node') return platformOf(before) !== platformOf(after);
  return !hasTrait(after ?? before, 'workload');
}

/** The replicas of one owner come one after another and alike, so the last verdict on each owner's pods is kept. */
export class LastVerdicts {
  readonly byOwner = new Map<string, LastVerdict>();

  constructor(objects: ObjectStore) {
    objects.listen((before, after) => {
      if (this.byOwner.size > 0 && bearsOnAdmission(before?.object, after?.object)) this.byOwner.clear();
    });
  }
}

/** Defaults and admission plugins, in the API server's order. Refuses what it would. */
export function admit(cluster: Cluster, submission: Submission): Admitted {
  const { namespace, metadata: { labels = {}, annotations } = {}, spec, owner, fromDump } = submission;
  const { byOwner } = cluster.lastVerdicts;
  const [key, nodeName] = [`${namespace}/${owner?.name}`, spec.nodeName || null];
  const last = byOwner.get(key);
  // Through JSON, so that parts shared by YAML anchors become separate and can be edited in place.
  const specText =
    last?.spec === spec
      ? last.specText
      : JSON.stringify(spec.nodeName === undefined ? spec : { ...spec, nodeName: undefined });
  const context = JSON.stringify([annotations, owner, fromDump, cluster.state.current.injectedScheduler]);
  const known =
    last?.specText === specText && last.context === context && cluster.templates.withLabels(last.template, labels);
  if (known) return { template: known, nodeName, annotations, caveats: last.caveats };
  const admitted = JSON.parse(specText) as PodSpec;
  const caveats = runPlugins(cluster, submission, admitted);
  const template = cluster.templates.intern({ namespace, labels, spec: admitted, owner });
  byOwner.set(key, { template, caveats, spec, specText, context });
  return { template, nodeName, annotations, caveats };
}

/** The part of that which is done again when a pod is changed. */
export function admitUpdate(cluster: Cluster, old: Template, given: PodSpec): PodSpec {
  const { release } = cluster;
  const spec = JSON.parse(JSON.stringify(given)) as PodSpec;
  dropGatedFields(spec, release);
  defaultRequests(spec);
  if (spec.hostNetwork) useHostPorts(spec);
  if (!namesScheduler(spec) && old.spec.schedulerName === cluster.state.get('injectedScheduler'))
    spec.schedulerName = old.spec.schedulerName;
  spec.priority ??= old.spec.priority;
  spec.preemptionPolicy ??= old.spec.preemptionPolicy;
  defaultPodLevelRequests(spec);
  if (canonical(spec.tolerations) === canonical(old.spec.tolerations)) return spec;
  if (release.behaviours.taintsNodesByCondition) tolerateOutagesBriefly(spec);
  restrictTolerations(spec, old.namespace, cluster, false);
  tolerateExtendedResources(spec, cluster);
  return spec;
}
