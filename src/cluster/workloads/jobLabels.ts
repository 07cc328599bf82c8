import type { Job } from '../../model/kinds/job';
import type { Labels } from '../../model/labels';
import { requirementsOf, type LabelSelector } from '../../model/selectors';
import type { Stored } from '../state/objectStore';

export const JOB_UID_LABEL = 'batch.kubernetes.io/controller-uid';
const UID_LABELS = ['controller-uid', JOB_UID_LABEL];
const NAME_LABELS = ['job-name', 'batch.kubernetes.io/job-name'];
export const JOB_LABELS = [...NAME_LABELS, ...UID_LABELS];

/** Null for a Job from a dump, whose template has the real one. Like a real UID it tells nothing of the name, and is not used again. */
function madeUid({ object: { spec }, ordinal }: Stored<Job>): string | null {
  const hasOwn = UID_LABELS.some((key) => spec.template.metadata?.labels?.[key] !== undefined);
  return hasOwn ? null : `00000000-0000-4000-9000-${String(ordinal).padStart(12, '0')}`;
}

/** What the API server adds to a Job's template. */
export function generatedLabels(stored: Stored<Job>): Labels {
  const { metadata, spec } = stored.object;
  if (spec.manualSelector) return {};
  const uid = madeUid(stored);
  return Object.fromEntries([
    ...NAME_LABELS.map((key) => [key, metadata.name]),
    ...(uid ? UID_LABELS.map((key) => [key, uid]) : []),
  ]);
}

/** Undefined where it is not known, as for a manifest whose selector the API server would not take. */
export function jobSelector(stored: Stored<Job>): LabelSelector | undefined {
  const { manualSelector, selector } = stored.object.spec;
  if (selector)
    return manualSelector || requirementsOf(selector).some(({ key }) => UID_LABELS.includes(key))
      ? selector
      : undefined;
  const uid = !manualSelector && madeUid(stored);
  return uid ? { matchLabels: { [JOB_UID_LABEL]: uid } } : undefined;
}
