import { configure } from 'safe-stable-stringify';
import { hashText } from '../model/hash';
import { PRUNED_ANNOTATION } from '../model/wellKnown';
import { isMapping } from './entry';
import { MAX_DEPTH } from './limits';

const stringify = configure({ maximumDepth: MAX_DEPTH });

// OpenShift writes these into each ReplicationController's copy of a template.
const PER_REVISION = /^metadata\/annotations\/openshift\.io\/deployment/;

/** Leaves a hash of what was dropped, by path, on a pod template that has just been pruned. */
export function markTemplate(template: Record<string, unknown>, dropped: [string, unknown][]): void {
  const own = dropped.filter(([path]) => !PER_REVISION.test(path));
  if (own.length === 0) return;
  const metadata = (template.metadata ??= {});
  const annotations = isMapping(metadata) && (metadata.annotations ??= {});
  if (!isMapping(annotations)) return;
  const hash = hashText(stringify(Object.fromEntries(own)) ?? '').toString(36);
  // A marked template with more to drop was patched. The same patch twice must not roll out twice.
  const before = annotations[PRUNED_ANNOTATION];
  const original = typeof before === 'string' ? before.split('.')[0] : hash;
  annotations[PRUNED_ANNOTATION] = original === hash ? hash : `${original}.${hash}`;
}
