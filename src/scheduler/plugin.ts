import * as z from 'zod';
import type { Pod } from '../model/kinds/pod';
import type { ApiKind, ApiObject } from '../model/objects';
import type { PluginArgs } from '../model/schedulerConfiguration';
import type { Cache } from './cache/cache';
import type { Behaviours, ConfigApi, Wording } from './releases/release';
import type { SchedulerPod, Template } from './template';

export interface PluginContext<Args = PluginArgs> {
  /** The name under which the plugin is configured. */
  plugin: string;
  pod: Template;
  cache: Cache;
  args: Args;
  behaviours: Behaviours;
  wording: Wording;
}

export interface Rejection {
  /** The scheduler's own words. */
  reasons: string[];
  /** Evicting pods cannot help. */
  unresolvable: boolean;
  /** About this node, such as "Needs 2 CPU; 1.5 are free." */
  plain: string;
  /** The same for every node rejected for this cause. Completes "… (3 nodes)". */
  cause: string | string[];
}

/** A plugin that fails outright, which ends the whole attempt. */
export interface PluginError {
  plugin: string;
  cause: string;
  plain: string;
  /** The failure is ours: the real scheduler would go on, and we cannot say how. */
  unsimulated?: true;
}

/** A filter made ready for one template. Nodes go by their slots. */
export interface Filter {
  /** Rejects the pod before any node is looked at. Older releases notice a `late` one only when a node reaches the filter. */
  podRejection?: { reason: string; plain: string; late?: boolean; bare?: boolean };
  /** For a filter that tells the pods of one template apart: turns to this one, and may reject it. */
  select?(pod: SchedulerPod): Filter['podRejection'];
  /** It reads labels of the pod that no selector names. */
  readsEveryLabel?: boolean;
  /** The only nodes worth examining. */
  nodeNames?: string[];
  /** Takes note of pods that came or went. */
  refresh?(): void;
  passes(node: number): boolean;
  /** What `passes` reads, where that depends on the node alone. */
  mask?: Int32Array;
  /** `passes` for the first `count` nodes at once: moves those that pass to the front, and says how many. */
  filterBatch?(nodes: Int32Array, count: number): number;
  /** All the nodes that pass, in search order, where the filter has them at hand. */
  passing?(): Int32Array;
  /** Only for a node that does not pass. */
  explain(node: number): Rejection;
  /** Only for a node that does not pass: a small whole number, the same only where `explain` differs in `plain` alone. */
  rejectionKind?(node: number): number;
  /** Whether `passes` now depends on nothing but the node and its own pods. A filter with a `mask` need not say. */
  isLocal?(): boolean;
  /** Only for a node that does not pass: the error that it ends the attempt with, if any. */
  errorOn?(node: number): PluginError | undefined;
  /** When no node was found, given those that it refused: its words for the message, and objects as they are to be stored. */
  postFilter?(pod: SchedulerPod, refused: number[]): { note: string; changes: Exclude<ApiObject, Pod>[] } | undefined;
}

export interface Scorer {
  /**
   * Finds what the scores of these nodes are normalised against, and gives a score that none of them exceeds.
   * Null when the scorer sits this decision out.
   */
  preScore(nodes: Int32Array): number | null;
  /** A whole number. Like `evidence`, only for a node of the last `preScore`. */
  score(node: number): number;
  /** A faster `score`, for a scorer with a `localKey`: adds it, times `weight`, to `sums` for the first `count` nodes. */
  addScores?(nodes: Int32Array, count: number, weight: number, sums: Float64Array): void;
  /** What the scorer saw on a node, in plain words. */
  evidence(node: number): string;
  /** The score that it gives every node, where that is known beforehand. */
  constant?: number;
  /** Where a score needs no `preScore`, and depends only on the node's amounts. The same key means the same scores. */
  localKey?: string;
}

/** What keeps a pod off a node, as the advice tells causes apart. */
export type Obstacle =
  | 'cordon'
  | 'condition'
  | 'taint'
  | 'selector'
  | 'port'
  | 'room'
  | 'spread'
  | 'neighbours'
  | 'volumeReach'
  | 'volumeUse'
  | 'devices'
  | 'policy';

/** The changes that wake only some parked pods. `nodeTainted` is a node that gained nothing but taints or a cordon. */
export const CLUSTER_EVENTS = ['podBound', 'podGone', 'nodeTainted', 'devicesChanged'] as const;
export type ClusterEvent = (typeof CLUSTER_EVENTS)[number];

export interface FilterPlugin<Args = PluginArgs> {
  title: string;
  obstacle: Obstacle;
  /** What wakes a pod that it refused. */
  wakesOn: ClusterEvent[];
  /** A change to an object of these kinds wakes every parked pod, as any other change to a node does. */
  wakesAllOn?: ApiKind[];
  /** Why a pod with resource claims may not enter the queue yet. */
  preEnqueue?(cache: Cache, pod: SchedulerPod): string | undefined;
  /** Any other filter is prepared once for all the pods of a DaemonSet. */
  readsNodeAffinity?: true;
  /** Does the per-template work once, and gives null when the plugin has nothing to say about it. */
  prepare(context: PluginContext<Args>): Filter | null;
}

export interface ScorePlugin<Args = PluginArgs> {
  /** Its newest Kubernetes name, by which scenarios know it in every release. */
  id: string;
  title: string;
  description: string;
  prepare(context: PluginContext<Args>): Scorer | null;
}

/** All that is known of one plugin. Releases say where it runs. */
export interface Plugin<Args = PluginArgs> {
  /** As configurations spell it. */
  name: string;
  args?: {
    schema: z.ZodObject;
    /** Refuses what the scheduler would not start with. */
    check?(args: Args, api: ConfigApi): void;
  };
  filter?: FilterPlugin<Args>;
  score?: ScorePlugin<Args>;
  /** Where the arguments or the release choose how it scores, or whether. */
  chooseScore?(args: Args, behaviours: Behaviours): ScorePlugin<Args> | undefined;
  /** Sets aside what the pod needs on its node: gives the objects that change, as they are to be stored. */
  reserve?(context: PluginContext<Args>, pod: SchedulerPod, nodeName: string): Exclude<ApiObject, Pod>[];
}

export function maskFilter(
  mask: Int32Array,
  explain: Filter['explain'],
  rejectionKind?: Filter['rejectionKind'],
): Filter {
  return {
    mask,
    passes: (node) => mask[node] !== 0,
    filterBatch(nodes, count) {
      let kept = 0;
      for (let index = 0; index < count; index++) if (mask[nodes[index]] !== 0) nodes[kept++] = nodes[index];
      return kept;
    },
    explain,
    rejectionKind,
  };
}

export function constantScorer(score: number, evidence: string): Scorer {
  return { constant: score, preScore: () => score, score: () => score, evidence: () => evidence };
}

function largestAmong(nodes: Int32Array, column: Int32Array): number {
  let largest = 0;
  for (let index = 0; index < nodes.length; index++) largest = Math.max(largest, column[nodes[index]]);
  return largest;
}

/** Scores that depend on nothing but the node. */
export function columnScorer(cache: Cache, scores: Int32Array, evidence: Scorer['evidence']): Scorer {
  const { least, most } = cache.columns.rangeOf(scores);
  return { constant: least === most ? most : undefined, preScore: () => most, score: (node) => scores[node], evidence };
}

/** Scores from a column of raw values, each scaled against the largest among the feasible nodes. */
export function scaledToLargest(
  cache: Cache,
  raws: Int32Array,
  scale: (raw: number, largest: number) => number,
): Omit<Scorer, 'evidence'> {
  const { least, most } = cache.columns.rangeOf(raws);
  let largest = 0;
  return {
    constant: least === most ? scale(most, most) : undefined,
    preScore(nodes) {
      largest = largestAmong(nodes, raws);
      return Math.max(scale(0, largest), scale(largest, largest));
    },
    score: (node) => scale(raws[node], largest),
  };
}
