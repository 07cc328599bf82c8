import type { Cluster } from '../cluster/cluster';
import { REVISION_HASH_LABEL } from '../cluster/workloads/controllerRevisions';
import { JOB_UID_LABEL } from '../cluster/workloads/jobLabels';
import { markerOf, templateSiteOf } from '../manifests/marker';
import type { Manifest } from '../model/objects';
import { POD_TEMPLATE_HASH_LABEL } from '../model/wellKnown';
import { WORKLOAD_KINDS } from '../model/workloads';
import type { Scenario, Step } from './format';
import { Replay } from './replay';

const NAMED_BY_CONTROLLERS = ['ReplicaSet', 'PersistentVolumeClaim', 'PersistentVolume'] as const;

/**
 * A scenario and a rewritten copy, played side by side. Replays derive names and hashes from what was rewritten, and a
 * later step may quote them, as an edited object does. This learns what each has become.
 */
export class Twins {
  readonly original: Replay;
  readonly twin: Replay;
  private readonly names = new Map<string, string>();
  private readonly markers = new Map<string, string>();

  constructor(original: Scenario, twin: Scenario) {
    this.original = new Replay({ ...original, steps: [] });
    this.twin = new Replay({ ...twin, steps: [] });
    this.learn(this.original.cluster, this.twin.cluster);
  }

  play(step: Step, rewritten: Step): void {
    this.original.play(step);
    this.twin.play(rewritten);
    this.learn(this.original.cluster, this.twin.cluster);
  }

  /** The twin's word for the name or the hash label of something that a controller made. */
  nameFor(name: string): string | undefined {
    return this.names.get(name);
  }

  /** The twin's `schedlab/pruned` for that of one of the original's objects. */
  markerFor(object: Manifest): string | undefined {
    return this.markers.get(`${templateSiteOf(object).name} ${markerOf(object)}`);
  }

  private learn(original: Cluster, twin: Cluster): void {
    const pair = (name: string | undefined, other: string | undefined): void => {
      if (name && other) this.names.set(name, other);
    };
    for (const { id, name, owner, template } of original.pods.all()) {
      const other = owner ? twin.pods.get(id) : undefined;
      pair(name, other?.name);
      for (const key of [REVISION_HASH_LABEL, JOB_UID_LABEL]) pair(template.labels[key], other?.template.labels[key]);
    }
    for (const kind of NAMED_BY_CONTROLLERS) {
      original.objects.all(kind).forEach(({ object: { metadata } }, index) => {
        const other = twin.objects.all(kind).at(index)?.object.metadata;
        pair(metadata.name, other?.name);
        pair(metadata.labels?.[POD_TEMPLATE_HASH_LABEL], other?.labels?.[POD_TEMPLATE_HASH_LABEL]);
      });
    }
    for (const kind of WORKLOAD_KINDS) {
      original.objects.all(kind).forEach(({ object }, index) => {
        const other = twin.objects.all(kind).at(index)?.object;
        const marker = other && markerOf(other);
        if (marker) this.markers.set(`${templateSiteOf(object).name} ${markerOf(object)}`, marker);
      });
    }
  }
}

/** Replaces each whole name in a text. */
export const mapNames = (text: string, change: (name: string) => string): string =>
  text.replace(/[\w.\P{ASCII}-]+/gu, change);
