import { canonical } from '../../model/hash';
import { hasTrait, KINDS } from '../../model/kinds';
import type { DaemonSet } from '../../model/kinds/daemonSet';
import type { StatefulSet } from '../../model/kinds/statefulSet';
import type { Labels } from '../../model/labels';
import type { PodTemplateSpec } from '../../model/podSpec';
import type { Cluster } from '../cluster';
import { Table } from '../state/journal';
import type { Stored } from '../state/objectStore';
import type { PodRecord } from '../state/podRecord';
import { StateKey } from '../state/stateKey';
import { revisionOf, revisionSuffix } from './podControl';

export const REVISION_HASH_LABEL = 'controller-revision-hash';
export const GENERATION_LABEL = 'pod-template-generation';

export type Revised = StatefulSet | DaemonSet;

export const isRevised = (stored: Stored | undefined): stored is Stored<Revised> =>
  hasTrait(stored?.object, 'rollsOut') && !hasTrait(stored.object, 'ownsRevisions');

export interface Revision {
  revision: number;
  template: PodTemplateSpec;
  /** The value of its pods' hash label. */
  label?: string;
  /** What a dump without ControllerRevisions leaves open: its number, or also which revisions came after it. */
  unknown?: 'number' | 'place';
}

/** A StatefulSet's or DaemonSet's templates, newest last. */
export const revisionHistory = new StateKey<Revision[]>();
/** How many templates a DaemonSet has had, up to the newest in its history. */
export const templateGeneration = new StateKey<number>();
/** The last template that all of a StatefulSet's pods ran. */
export const settledTemplate = new StateKey<PodTemplateSpec>();

const isRecorded = (stored: Stored<Revised>): boolean => {
  const last = revisionHistory.of(stored)?.at(-1);
  return !!last && revisionOf(last.template) === revisionOf(stored.object.spec.template);
};

export function generationOf(stored: Stored<Revised>): number {
  const known = templateGeneration.of(stored);
  return known === undefined ? 1 : known + Number(!isRecorded(stored));
}

/** A DaemonSet also takes a pod of its own generation for new, even one that it adopted from another template. */
export function upToDateTest(stored: Stored<Revised>): (pod: PodRecord) => boolean {
  const revision = revisionOf(stored.object.spec.template);
  const generation = hasTrait(stored.object, 'onEveryNode') ? String(generationOf(stored)) : null;
  return (pod) => pod.revision === revision || pod.template.labels[GENERATION_LABEL] === generation;
}

/** The value of the hash label on pods of this template. */
export function hashLabelOf(stored: Stored<Revised>, template: PodTemplateSpec): string {
  const known = revisionHistory.of(stored)?.find((entry) => revisionOf(entry.template) === revisionOf(template));
  if (known?.label) return known.label;
  const hash = revisionSuffix(canonical(template), 0);
  return hasTrait(stored.object, 'hasOrdinals') ? `${stored.object.metadata.name}-${hash}` : hash;
}

/** For a pod that comes as a manifest. One without a hash label that we know is taken to be up to date. */
export function revisionOfImported(owner: Stored | undefined, labels: Labels | undefined): string | null {
  if (!isRevised(owner)) return null;
  const label = labels?.[REVISION_HASH_LABEL];
  const known = revisionHistory.of(owner)?.find(({ template }) => hashLabelOf(owner, template) === label);
  return revisionOf((known ?? owner.object.spec).template);
}

/** Keeps the history of each StatefulSet or DaemonSet, as ControllerRevisions do. */
export class RevisionKeeper {
  /** By the key of an owner that was deleted without them. The next of that name adopts them. */
  private readonly orphaned: Table<string, Revision[]>;

  constructor(private readonly cluster: Cluster) {
    this.orphaned = new Table(cluster.journal);
  }

  orphan(stored: Stored<Revised>): void {
    this.orphaned.set(stored.key, revisionHistory.of(stored));
  }

  /** Notes the present template, and gives the object with that state. */
  record<Content extends Revised>(stored: Stored<Content>): Stored<Content> {
    const { objects } = this.cluster;
    const { key, object } = stored;
    let history = revisionHistory.of(stored) ?? this.orphaned.get(key) ?? [];
    if (!isRecorded(stored)) {
      const { template } = object.spec;
      const [last, same] = [history.at(-1), history.find((one) => revisionOf(one.template) === revisionOf(template))];
      const revision = (last?.revision ?? 0) + Number(!same || same !== last);
      history = [
        ...history.filter((one) => one !== same),
        { label: same?.label ?? hashLabelOf(stored, template), revision, template, unknown: last?.unknown && 'number' },
      ];
      this.orphaned.set(key, undefined);
    }
    const kept = this.truncated(stored, history);
    objects.setState(key, revisionHistory.entry(kept), templateGeneration.entry(generationOf(stored)));
    return objects.at(key) as Stored<Content>;
  }

  private truncated(stored: Stored<Revised>, history: Revision[]): Revision[] {
    const { kind, spec } = stored.object;
    const limit = spec.revisionHistoryLimit ?? KINDS[kind].defaults.revisionHistoryLimit;
    if (history.length <= limit + 1) return history;
    const live = new Set(this.cluster.pods.ownedBy(stored.key).map(({ revision }) => revision));
    for (const template of [spec.template, settledTemplate.of(stored)]) if (template) live.add(revisionOf(template));
    const unused = history.filter(({ template }) => !live.has(revisionOf(template)));
    const surplus = unused.slice(0, Math.max(0, unused.length - limit));
    return surplus.length ? history.filter((entry) => !surplus.includes(entry)) : history;
  }
}
