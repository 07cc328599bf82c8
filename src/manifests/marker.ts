import { configure } from 'safe-stable-stringify';
import { hashText } from '../model/hash';
import { fieldOf, isMapping, mapValues, valueAt, type Mapping } from '../model/mappings';
import { controllerOf } from '../model/metadata';
import { isSchedulerFile, type Manifest } from '../model/objects';
import { POD_TEMPLATE_HASH_LABEL, PRUNED_ANNOTATION } from '../model/wellKnown';
import { isWorkload } from '../model/workloads';
import { significant, type Dropped } from './droppedDefaults';
import { MAX_DEPTH } from './inputLimits';

const stringify = configure({ maximumDepth: MAX_DEPTH });

/** In a command, stands for a dropped value that nothing depends on. */
export const PRUNED = 'pruned';
/** Opens a marker in a command: equal markers stand for equal values. */
export const MARKER_PREFIX = `${PRUNED}-`;

/** Where a marker stands. It is only ever compared with those of the same field and workload. */
export interface MarkerSite {
  field: string;
  /** Each is absent when the step does not say. */
  name?: string;
  namespace?: string;
}

export const isMarker = (value: unknown): value is string =>
  typeof value === 'string' && /^pruned-[0-9a-z]{1,13}$/.test(value);

/** A value can be guessed from this, so `scenario/markers` replaces it before it is stored or shown. */
export function fingerprint(value: unknown): string {
  return hashText(typeof value === 'string' ? value : (stringify(value) ?? '')).toString(36);
}

// OpenShift writes these into each ReplicationController's copy of a template.
const PER_REVISION = /^metadata\/annotations\/openshift\.io\/deployment/;

/** For a template that was pruned and is not yet checked, which gives a copy. */
const droppedValues = new WeakMap<object, Mapping>();

export const droppedFrom = (template: unknown): Mapping => droppedValues.get(Object(template)) ?? {};

/** Leaves a fingerprint of what was dropped, by path, on a pod template that has just been pruned. */
export function markTemplate(template: Record<string, unknown>, dropped: Dropped[]): void {
  const own = significant(template, dropped).filter(([path]) => !PER_REVISION.test(path));
  if (own.length === 0) return;
  const metadata = (template.metadata ??= {});
  const annotations = isMapping(metadata) && (metadata.annotations ??= {});
  if (!isMapping(annotations)) return;
  const values = Object.fromEntries(own);
  const hash = fingerprint(values);
  droppedValues.set(template, values);
  // A marked template with more to drop was patched. The same patch twice must not roll out twice.
  const before = annotations[PRUNED_ANNOTATION];
  const original = typeof before === 'string' ? before.split('.')[0] : hash;
  annotations[PRUNED_ANNOTATION] = original === hash ? hash : `${original}.${hash}`;
}

/** The annotation of a workload's or a revision's template, or of a pod that was made from one. */
export function markerOf(object: Manifest): string | undefined {
  const path = isWorkload(object) ? 'spec.template' : object.kind === 'ControllerRevision' && 'data.spec.template';
  const annotations = valueAt(path ? valueAt(object, path) : object, 'metadata.annotations');
  return (fieldOf(annotations, PRUNED_ANNOTATION) as string | null) ?? undefined;
}

export function withMarker(object: Manifest, marker: string | undefined): Manifest {
  const marked = <Holder extends { metadata?: { annotations?: object } }>(holder: Holder): Holder => {
    const all = mapValues({ ...holder.metadata?.annotations, [PRUNED_ANNOTATION]: marker }, (value) => value);
    const annotations = Object.keys(all).length > 0 ? all : undefined;
    return { ...holder, metadata: mapValues({ ...holder.metadata, annotations }, (value) => value) };
  };
  if (isSchedulerFile(object) || marker === markerOf(object)) return object;
  if (object.kind === 'ControllerRevision')
    return { ...object, data: { spec: { template: marked(object.data.spec.template) } } };
  if (!isWorkload(object)) return marked(object);
  return { ...object, spec: { ...object.spec, template: marked(object.spec.template) } } as Manifest;
}

/** A revision's template is compared with its controller's, so it goes by that name. */
export function templateSiteOf(object: Manifest): MarkerSite {
  if (isSchedulerFile(object)) return { field: 'template' };
  const { name, namespace, labels } = object.metadata;
  const hash = labels?.[POD_TEMPLATE_HASH_LABEL];
  const stem = hash && name.endsWith(`-${hash}`) ? name.slice(0, -hash.length - 1) : name;
  return { field: 'template', name: controllerOf(object)?.name ?? stem, namespace: namespace || undefined };
}
