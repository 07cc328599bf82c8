import type { Cluster } from '../../cluster/cluster';
import type { PodRecord } from '../../cluster/state/podRecord';
import type { Node } from '../../model/node';
import { listInWords } from '../../model/words';
import type { Scene } from '../fixes/remedy';
import { isControlPlane } from '../nodeLabels';
import { freeOn, obstaclesFor, type Barred, type Obstacle } from '../obstacles';
import type { Subject } from '../subjects';

/** One Pending pod, standing for all of the subjects that wait for the same reason. */
export interface Stuck extends Scene {
  waiting: Subject[];
  pod: PodRecord;
  /** The most promising first. */
  barred: Barred[];
}

export function byPromise(cluster: Cluster): (a: Node, b: Node) => number {
  return (a, b) =>
    Number(isControlPlane(a)) - Number(isControlPlane(b)) || freeOn(cluster, b, 'cpu') - freeOn(cluster, a, 'cpu');
}

export function stuckAt(scene: Scene, waiting: Subject[], pod: PodRecord): Stuck {
  const compare = byPromise(scene.cluster);
  const barred = obstaclesFor(scene.cluster, pod).sort(
    (a, b) => a.obstacles.length - b.obstacles.length || compare(a.node, b.node),
  );
  return { ...scene, waiting, pod, barred };
}

export function barredBy({ barred }: Stuck, obstacle: Obstacle): Node[] {
  return barred.filter(({ obstacles }) => obstacles.includes(obstacle)).map(({ node }) => node);
}

export const nodeNames = (nodes: readonly Node[]): string[] => nodes.map(({ metadata }) => metadata.name);
export const nodesInWords = (nodes: readonly Node[]): string => listInWords(nodeNames(nodes));
