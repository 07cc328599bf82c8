import { objectKey } from '../model/objects';
import { fill, type Wording } from '../scheduler/releases/release';
import type { PodRecord } from './state/podRecord';

/** The events that every pod has are put into words on demand. */
export type Happening =
  | { reason: 'Scheduled' | 'SuccessfulCreate' | 'SuccessfulDelete'; pod: PodRecord }
  | { reason: string; subject: string; message: string; warning?: boolean };

export interface ClusterEvent {
  what: Happening;
  at: number;
  step: number;
  /** The journal's offset just after it. */
  offset: number;
}

export interface EventText {
  type: 'Normal' | 'Warning';
  reason: string;
  /** The key of the object that it is about. */
  subject: string;
  message: string;
}

export const subjectOf = (pod: PodRecord): string => objectKey('Pod', pod.template.namespace, pod.name);

export function describeEvent({ what }: ClusterEvent, wording: Wording): EventText {
  const { reason } = what;
  if ('message' in what) {
    return { type: what.warning ? 'Warning' : 'Normal', reason, subject: what.subject, message: what.message };
  }
  const { name, node, owner, template } = what.pod;
  if (reason === 'Scheduled') {
    const message = fill(wording.scheduled, template.namespace, name, node ?? '');
    return { type: 'Normal', reason, subject: subjectOf(what.pod), message };
  }
  const created = reason === 'SuccessfulCreate';
  const message =
    template.owner?.kind === 'StatefulSet'
      ? `${created ? 'create' : 'delete'} Pod ${name} in StatefulSet ${template.owner.name} successful`
      : `${created ? 'Created' : 'Deleted'} pod: ${name}`;
  return { type: 'Normal', reason, subject: owner, message };
}
