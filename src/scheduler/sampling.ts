import type { Profile } from './config/profile';
import type { Behaviours } from './releases/release';

const FEWEST_NODES = 100;
const LOWEST_PERCENTAGE = 5;

/** How many feasible nodes the search looks for before it stops. */
export function nodesToFind(nodes: number, profile: Profile, behaviours: Behaviours): number {
  if (behaviours.stopsAtFirstNodeWithoutScorers && profile.scorers.length === 0) return 1;
  if (!behaviours.samplesNodes || nodes < FEWEST_NODES) return nodes;
  const percentage = profile.percentageOfNodesToScore || Math.max(LOWEST_PERCENTAGE, 50 - Math.floor(nodes / 125));
  return Math.max(FEWEST_NODES, Math.floor((nodes * percentage) / 100));
}
