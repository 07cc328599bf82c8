import { hasTrait } from '../../model/kinds';
import type { ControllerRevision } from '../../model/kinds/controllerRevision';
import type { DaemonSet } from '../../model/kinds/daemonSet';
import type { Pod } from '../../model/kinds/pod';
import { addCount, getOrCreate } from '../../model/maps';
import { createdAt, oldestFirst } from '../../model/metadata';
import { targetNodeName } from '../../model/pinning';
import { hasImagesOf } from '../../model/podSpec';
import { compareText } from '../../model/words';
import type { Cluster } from '../cluster';
import type { Stored } from '../state/objectStore';
import {
  GENERATION_LABEL,
  REVISION_HASH_LABEL,
  revisionHistory,
  settledTemplate,
  templateGeneration,
  type Revised,
  type Revision,
} from '../workloads/controllerRevisions';
import { ordinalOf } from '../workloads/ordinals';
import { revisionOf, withLabels } from '../workloads/podControl';
import { formerTemplate } from './formerTemplate';

// Where a dump lacks the ControllerRevisions, its pods have to tell how far a StatefulSet or DaemonSet has rolled.

export interface DumpedRevision {
  label: string;
  /** Oldest first. */
  pods: Pod[];
}

const hashOf = ({ metadata }: Pod): string => metadata.labels?.[REVISION_HASH_LABEL] ?? '';
const generationOf = ({ pods }: DumpedRevision): number =>
  pods.reduce((most, { metadata }) => Math.max(most, Number(metadata.labels?.[GENERATION_LABEL]) || 0), 0);

/** In the order in which they appeared. Within one second, a StatefulSet's higher pod is the newer. */
export function revisionsAmong(pods: Pod[]): DumpedRevision[] {
  const byLabel = new Map<string, Pod[]>();
  for (const pod of oldestFirst(pods)) if (hashOf(pod)) getOrCreate(byLabel, hashOf(pod), () => []).push(pod);
  return [...byLabel]
    .map(([label, own]) => ({ label, pods: own }))
    .sort(
      (a, b) =>
        generationOf(a) - generationOf(b) ||
        compareText(createdAt(a.pods[0]), createdAt(b.pods[0])) ||
        ordinalOf(a.pods[0].metadata.name) - ordinalOf(b.pods[0].metadata.name) ||
        0,
    );
}

/** Those that can be what its status counts as updated. That looks only at the oldest pod of each node. */
function agreeingWith({ status }: DaemonSet, revisions: DumpedRevision[]): DumpedRevision[] {
  const { currentNumberScheduled, updatedNumberScheduled: updated = 0 } = status ?? {};
  if (!currentNumberScheduled) return revisions;
  const oldest = new Map<string | undefined, Pod>();
  for (const pod of oldestFirst(revisions.flatMap(({ pods }) => pods)))
    getOrCreate(oldest, pod.spec.nodeName ?? targetNodeName(pod.spec), () => pod);
  const counts = new Map<string, number>();
  for (const pod of oldest.values()) addCount(counts, hashOf(pod), 1);
  const agreeing = revisions.filter(({ label }) => (counts.get(label) ?? 0) === updated);
  return agreeing.length > 0 || updated === 0 ? agreeing : revisions;
}

/** The hash label of the present template; undefined where no pod has had that yet and no status names it. */
function presentLabel(owner: Revised, revisions: DumpedRevision[]): string | undefined {
  if (hasTrait(owner, 'hasOrdinals') && owner.status?.updateRevision) return owner.status.updateRevision;
  const possible = hasTrait(owner, 'onEveryNode') ? agreeingWith(owner, revisions) : revisions;
  return (possible.findLast(({ pods }) => hasImagesOf(owner.spec.template, pods[0])) ?? possible.at(-1))?.label;
}

/** Two may have differed only in what is not read. The last stays as it is. */
function toldApart(history: Revision[]): Revision[] {
  const last = history[history.length - 1];
  const taken = new Set([revisionOf(last.template)]);
  return history.map((one) => {
    const isTaken = one !== last && taken.has(revisionOf(one.template));
    const template = isTaken ? withLabels(one.template, { [REVISION_HASH_LABEL]: one.label ?? '' }) : one.template;
    taken.add(revisionOf(template));
    return { ...one, template };
  });
}

/** Null unless the newest is the owner's template and every pod has its own, as in a whole dump. */
function recordedHistory(owner: Revised, recorded: ControllerRevision[], shown: DumpedRevision[]): Revision[] | null {
  const history = recorded
    .map(({ metadata: { name, labels }, revision, data }) => ({
      label: hasTrait(owner, 'hasOrdinals') ? name : labels?.[REVISION_HASH_LABEL],
      revision,
      template: data.spec.template,
    }))
    .sort((a, b) => a.revision - b.revision);
  const newest = history.at(-1);
  const { template } = owner.spec;
  if (!newest || revisionOf(newest.template) !== revisionOf(template)) return null;
  if (!shown.every(({ label }) => history.some((one) => one.label === label))) return null;
  return [...history.slice(0, -1), { ...newest, template }];
}

function rebuiltHistory(cluster: Cluster, owner: Revised, shown: DumpedRevision[]): Revision[] {
  const label = shown.length > 0 ? presentLabel(owner, shown) : undefined;
  const present = shown.find((one) => one.label === label);
  const former = shown
    .filter((one) => one !== present)
    .map((one) => ({
      label: one.label,
      template: formerTemplate(cluster, owner, one.pods[0], present?.pods[0]),
      unknown: 'place' as const,
    }));
  const last = { label, template: owner.spec.template, unknown: 'number' as const };
  return [...former, last].map((one, at) => ({ ...one, revision: at + 1 }));
}

export interface ResumedRollout {
  upToDate: Pod[];
  /** The templates of the other pods are only what those show. */
  rebuilt: boolean;
}

/** Gives the owner the history that its ControllerRevisions hold, or else that its pods show. */
export function resumeRollout(
  cluster: Cluster,
  { key, object }: Stored<Revised>,
  pods: Pod[],
  controllerRevisions: ControllerRevision[],
): ResumedRollout {
  const shown = revisionsAmong(pods);
  const recorded = recordedHistory(object, controllerRevisions, shown);
  if (!recorded && shown.length === 0 && !object.metadata.creationTimestamp) return { upToDate: pods, rebuilt: false };
  const history = toldApart(recorded ?? rebuiltHistory(cluster, object, shown));
  const { label } = history[history.length - 1];
  cluster.objects.setState(key, revisionHistory.entry(history));
  const newest = shown.at(-1);
  if (!newest) return { upToDate: pods, rebuilt: false };
  const oldest = shown.find((one) => one.label !== label) ?? newest;
  const settledLabel = hasTrait(object, 'hasOrdinals') && (object.status?.currentRevision ?? oldest.label);
  cluster.objects.setState(
    key,
    templateGeneration.entry(Math.max(1, generationOf(newest)) + Number(newest.label !== label)),
    settledTemplate.entry(history.find((one) => one.label === settledLabel)?.template),
  );
  return { upToDate: pods.filter((pod) => !hashOf(pod) || hashOf(pod) === label), rebuilt: !recorded };
}
