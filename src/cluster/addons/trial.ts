import type { Node } from '../../model/kinds/node';
import { getOrCreate } from '../../model/maps';
import type { Cache } from '../../scheduler/cache/cache';
import type { Profile } from '../../scheduler/config/profile';
import { Framework } from '../../scheduler/framework';
import type { Obstacle, Rejection } from '../../scheduler/plugin';
import type { SchedulerPod, Template } from '../../scheduler/template';
import type { Cluster } from '../cluster';
import { withHostname } from './cloud';

/** Answers for one pod, until the trial next changes. */
export interface Fit {
  passes(slot: number): boolean;
  /** Only for a node that does not pass. */
  explain(slot: number): Pick<Rejection, 'reasons' | 'plain'>;
}

export function fitOf(framework: Framework, pod: SchedulerPod): Fit {
  const { podRejection } = framework;
  framework.refresh();
  return {
    passes: (slot) => !podRejection && !framework.firstFailure(pod, slot),
    explain: (slot) =>
      podRejection
        ? { reasons: [podRejection.reason], plain: podRejection.plain }
        : framework.rejections(pod, slot, 0)[0],
  };
}

export const profileOf = (cluster: Cluster, template: Template): Profile =>
  cluster.profileFor(template) ?? cluster.setup.profiles[0];

const narrowed = new WeakMap<Profile, Map<readonly Obstacle[], Profile>>();

/** The profile with only those of its filters that stand for these obstacles. */
export function withFiltersFor(profile: Profile, obstacles: readonly Obstacle[]): Profile {
  const known = getOrCreate(narrowed, profile, () => new Map<readonly Obstacle[], Profile>());
  return getOrCreate(known, obstacles, () => ({
    ...profile,
    filters: profile.filters.filter(({ plugin }) => obstacles.includes(plugin.obstacle)),
  }));
}

/**
 * Tries out nodes and placements with the scheduler's own filters. It works on the scheduler's cache, since a copy would
 * cost as much as the cluster is large, and so the journal must not be written until it has been taken back.
 */
export class Trial {
  private readonly cache: Cache;
  private readonly undo: (() => void)[] = [];
  private readonly frameworks = new Map<Profile, Map<Template, Framework>>();
  /** One stands on every added node, as nothing tells a DaemonSet's pods apart there. */
  private readonly daemonPods = new Map<Template, SchedulerPod>();
  private generation = -1;
  private nextSlot: number;
  private nextId: number;

  private constructor(readonly cluster: Cluster) {
    this.cache = cluster.cache;
    this.nextSlot = cluster.counters.get('nodes') ?? 0;
    this.nextId = cluster.counters.get('pods') ?? 0;
  }

  static run<Result>(cluster: Cluster, look: (trial: Trial) => Result): Result {
    cluster.cache.keepToBudget();
    const trial = new Trial(cluster);
    return trial.fork(() => look(trial));
  }

  /** Takes back what `look` did, unless its result is one to keep. */
  fork<Result>(look: () => Result, keep?: (result: Result) => boolean): Result {
    const mark = this.undo.length;
    let kept = false;
    try {
      const result = look();
      kept = keep?.(result) ?? false;
      return result;
    } finally {
      while (!kept && this.undo.length > mark) this.undo.pop()?.();
    }
  }

  /** Gives its slot. */
  addNode(node: Node, daemons: readonly Template[] = []): number {
    const slot = this.nextSlot++;
    // No real node can have such a name.
    this.cache.setNode(slot, withHostname(node, `new node ${slot}`));
    const pods = daemons.map((template) => this.daemonPods.get(template) ?? this.newDaemonPod(template));
    for (const pod of pods) this.cache.addPod(pod, slot);
    this.undo.push(() => {
      for (const pod of pods.reverse()) this.cache.removePod(pod, slot);
      this.cache.setNode(slot, undefined);
      this.nextSlot--;
    });
    return slot;
  }

  /** It keeps its name and its pods. */
  replaceNode(slot: number, node: Node): void {
    const before = this.cache.nodes.at(slot);
    this.cache.setNode(
      slot,
      node.metadata.name === before.metadata.name ? node : withHostname(node, before.metadata.name),
    );
    this.undo.push(() => this.cache.setNode(slot, before));
  }

  removeNode(slot: number): void {
    const node = this.cache.nodes.at(slot);
    for (const pod of this.cache.podsOn(slot)) this.lift(pod, slot);
    this.cache.setNode(slot, undefined);
    this.undo.push(() => this.cache.setNode(slot, node));
  }

  place(pod: SchedulerPod, slot: number): void {
    this.cache.addPod(pod, slot);
    this.undo.push(() => this.cache.removePod(pod, slot));
  }

  lift(pod: SchedulerPod, slot: number): void {
    this.cache.removePod(pod, slot);
    this.undo.push(() => this.cache.addPod(pod, slot));
  }

  /** `template` takes the place of the pod's own rules. */
  fit(pod: SchedulerPod, template = pod.template, profile = profileOf(this.cluster, template)): Fit {
    const { cache, frameworks } = this;
    if (this.generation !== cache.generation) frameworks.clear();
    this.generation = cache.generation;
    const byTemplate = getOrCreate(frameworks, profile, () => new Map<Template, Framework>());
    return fitOf(
      getOrCreate(byTemplate, template, () => new Framework(cache, profile, template)),
      pod,
    );
  }

  private newDaemonPod(template: Template): SchedulerPod {
    const pod = { id: this.nextId++, name: template.owner?.name ?? '', template, startedAt: null, leaving: null };
    this.daemonPods.set(template, pod);
    return pod;
  }
}
