import { draw, Purpose } from '../../../model/hash';
import { allocatableOf, type Node } from '../../../model/kinds/node';
import { MAX_NODES } from '../../../model/limits';
import { getOrCreate } from '../../../model/maps';
import { tolerates, type Taint } from '../../../model/taints';
import { Framework } from '../../../scheduler/framework';
import type { Obstacle } from '../../../scheduler/plugin';
import { toResources, type Resources } from '../../../scheduler/requests';
import type { Template } from '../../../scheduler/template';
import type { Cluster } from '../../cluster';
import type { PodRecord } from '../../state/podRecord';
import { bootingNodes, cloudOf } from '../cloud';
import { daemonsIn } from '../daemons';
import type { PoolRefusal } from '../scaleUpOutlook';
import { fitOf, profileOf, withFiltersFor, type Fit, type Trial } from '../trial';
import { distinctBy, NodeClaim, type Misfit } from './nodeClaim';
import type { Offering } from './offerings';
import { poolNameOf, poolsOf, type Pool } from './pools';
import { relaxationsOf, type Rules } from './preferences';
import { explain, NO_RESOURCE_CLAIMS } from './refusals';

export interface Solution {
  /** Those with the fewest pods first, as a stable sort after each pod would leave them. */
  claims: NodeClaim[];
  refusals: Map<PodRecord, PoolRefusal[]>;
}

/** The filters that depend on the node alone, and those that depend on other pods. Room is counted by offering. */
const OF_NODE: Obstacle[] = ['taint', 'selector', 'volumeReach'];
const OF_PODS: Obstacle[] = ['port', 'spread', 'neighbours', 'volumeUse'];

function softTaintAgainst({ spec }: Node, { template, heedsSoftTaints }: Rules): Taint | undefined {
  if (!heedsSoftTaints) return undefined;
  return spec?.taints?.find(
    (taint) => taint.effect === 'PreferNoSchedule' && !tolerates(template.spec.tolerations, taint),
  );
}

const needOf = ({ template }: PodRecord, resource: string): number => template.needed.get(resource) ?? 0;

const largestFirst = (a: PodRecord, b: PodRecord): number =>
  needOf(b, 'cpu') - needOf(a, 'cpu') || needOf(b, 'memory') - needOf(a, 'memory') || a.id - b.id;

/** Where the claims with at least so many pods begin. */
function firstWith(claims: readonly NodeClaim[], pods: number): number {
  let [low, high] = [0, claims.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (claims[middle].pods.length < pods) low = middle + 1;
    else high = middle;
  }
  return low;
}

const capacityOf = (node: Node): Resources =>
  new Map([...toResources(node.status?.capacity ?? allocatableOf(node)), ['nodes', 1]]);

interface Room {
  open: number[];
  /** How many of the open nodes are known to turn down pods with these rules. */
  searched: Map<Rules, number>;
  /** Of each pool's limits. */
  remaining: Map<Pool, Map<string, number>>;
}

const sizeOf = ({ capacity }: Offering, resource: string): number =>
  resource === 'nodes' ? 1 : (capacity.get(resource) ?? 0);

/** Karpenter's scheduler: it finds each pod a node that is there, one that it already means to ask for, or a new one. */
export class Batcher {
  readonly pools: Pool[];
  private readonly cluster: Cluster;
  /** The nodes that may take pods, those still booting last. */
  private readonly slots: number[] = [];
  private readonly members = new Map<string, { slot: number; capacity: Resources }[]>();
  private readonly relaxations = new Map<Template, Rules[]>();
  private readonly suited = new Map<Rules, Map<Pool, Uint8Array>>();
  private readonly probed = new Set<Offering>();

  constructor(private readonly trial: Trial) {
    const cluster = (this.cluster = trial.cluster);
    const { drains } = cloudOf(cluster);
    this.pools = poolsOf(cluster);
    const count = (node: Node, slot: number | undefined): void => {
      if (slot === undefined || drains.get(node.metadata.name)) return;
      this.slots.push(slot);
      const pool = this.pools.find(({ name, limits }) => name === poolNameOf(node) && limits.size > 0);
      if (pool) getOrCreate(this.members, pool.name, () => []).push({ slot, capacity: capacityOf(node) });
    };
    for (const { object } of cluster.objects.all('Node'))
      count(object, cluster.cache.nodes.slotOf(object.metadata.name));
    const daemonsOf = daemonsIn(cluster);
    for (const node of bootingNodes(cluster, 'karpenter')) count(node, trial.addNode(node, daemonsOf([node])));
  }

  /** As if the `leaving` nodes were gone. It stops once it would need more than `mostClaims` new nodes. */
  solve(
    pods: readonly PodRecord[],
    leaving: readonly number[] = [],
    mostClaims = MAX_NODES - this.slots.length,
  ): Solution {
    const { trial, cluster } = this;
    for (const pod of new Map(pods.map((one) => [one.template, one])).values()) this.showDomains(pod);
    return trial.fork(() => {
      for (const slot of leaving) for (const pod of cluster.cache.podsOn(slot)) trial.lift(pod, slot);
      const open = leaving.length > 0 ? this.slots.filter((slot) => !leaving.includes(slot)) : this.slots;
      const remaining = new Map(this.pools.map((pool) => [pool, this.remainingOf(pool, leaving)]));
      const solution: Solution = { claims: [], refusals: new Map() };
      const known = new Map<Template, PoolRefusal[]>();
      const searched = new Map<Rules, number>();
      // A pod that was refused may fit once others are placed, by its affinity or spread.
      for (let queue = pods.toSorted(largestFirst); queue.length > 0;) {
        solution.refusals.clear();
        for (const pod of queue) {
          const refusals =
            known.get(pod.template) ?? this.schedule(pod, solution.claims, { open, searched, remaining });
          if (solution.claims.length > mostClaims) return solution;
          if (refusals) solution.refusals.set(pod, known.set(pod.template, refusals).get(pod.template) ?? []);
          else known.clear();
        }
        queue = solution.refusals.size < queue.length ? [...solution.refusals.keys()] : [];
      }
      return solution;
    });
  }

  private relaxationsFor({ template }: PodRecord): Rules[] {
    return getOrCreate(this.relaxations, template, () => {
      const soft = this.pools.some(({ object }) =>
        object.spec.template.spec.taints?.some(({ effect }) => effect === 'PreferNoSchedule'),
      );
      return relaxationsOf(this.cluster, template, soft);
    });
  }

  private nodeFit(pod: PodRecord, { template }: Rules, { offerings }: Pool): Fit {
    return fitOf(
      new Framework(offerings.cache, withFiltersFor(profileOf(this.cluster, template), OF_NODE), template),
      pod,
    );
  }

  private suitedOfferings(pod: PodRecord, rules: Rules, pool: Pool): Uint8Array {
    const byPool = getOrCreate(this.suited, rules, () => new Map<Pool, Uint8Array>());
    return getOrCreate(byPool, pool, () => {
      const { passes } = this.nodeFit(pod, rules, pool);
      return Uint8Array.from(pool.offerings.all, ({ index, node }) =>
        Number(passes(index) && !softTaintAgainst(node, rules)),
      );
    });
  }

  /** Pods are spread over every domain that a pool offers, so each gets an empty node that takes no pod. */
  private showDomains(pod: PodRecord): void {
    for (const rules of this.relaxationsFor(pod)) {
      if (rules.domainKeys.length === 0 || !rules.template.spec.topologySpreadConstraints?.length) continue;
      for (const pool of this.pools) {
        const suited = this.suitedOfferings(pod, rules, pool);
        for (const offering of distinctBy(
          pool.offerings.all.filter(({ index }) => suited[index]),
          rules.domainKeys,
        )) {
          if (!this.probed.has(offering)) this.trial.addNode(offering.node);
          this.probed.add(offering);
        }
      }
    }
  }

  private remainingOf({ name, limits }: Pool, leaving: readonly number[]): Map<string, number> {
    const staying = (this.members.get(name) ?? []).filter(({ slot }) => !leaving.includes(slot));
    const used = (resource: string): number =>
      staying.reduce((sum, { capacity }) => sum + (capacity.get(resource) ?? 0), 0);
    return new Map([...limits].map(([resource, limit]) => [resource, limit - used(resource)]));
  }

  private schedule(pod: PodRecord, claims: NodeClaim[], room: Room): PoolRefusal[] | null {
    if (pod.template.spec.resourceClaims?.length)
      return this.pools.map(({ name }) => ({ name, pool: name, ...NO_RESOURCE_CLAIMS }));
    let refusals: PoolRefusal[] = [];
    for (const rules of this.relaxationsFor(pod)) {
      if (this.putOnNode(pod, rules, room)) return null;
      const ofPods = withFiltersFor(profileOf(this.cluster, pod.template), OF_PODS);
      const add = (claim: NodeClaim): Misfit | null =>
        claim.add(pod, rules, this.suitedOfferings(pod, rules, claim.pool), (evenest) =>
          this.trial.fit(pod, evenest ? rules.evenest : rules.template, ofPods),
        );
      for (let at = 0; at < claims.length; at++) {
        if (claims[at].fullFor === rules || add(claims[at])) continue;
        const [grown] = claims.splice(at, 1);
        claims.splice(firstWith(claims, grown.pods.length), 0, grown);
        return null;
      }
      refusals = [];
      for (const pool of this.pools) {
        const remaining = room.remaining.get(pool) ?? new Map<string, number>();
        const claim = this.newClaim(pool, remaining, claims.length);
        const failure = add(claim);
        if (failure) {
          const suited = this.suitedOfferings(pod, rules, pool);
          refusals.push({
            name: pool.name,
            pool: pool.name,
            ...explain(pod, rules, claim, failure, suited, () => this.nodeFit(pod, rules, pool)),
          });
          continue;
        }
        // It does not know yet which type it will get, and so counts the largest against the limits.
        for (const [resource, left] of remaining)
          remaining.set(resource, left - Math.max(...claim.offerings.map((offering) => sizeOf(offering, resource))));
        claims.splice(firstWith(claims, 2), 0, claim);
        return null;
      }
    }
    return refusals;
  }

  private putOnNode(pod: PodRecord, rules: Rules, { open, searched }: Room): boolean {
    const { nodes } = this.cluster.cache;
    const { affinity, topologySpreadConstraints } = rules.template.spec;
    // Without such rules, a node that has turned down one pod turns down the next like it.
    const mayReopen = !!affinity?.podAffinity || rules.domainKeys.length > 0 || !!topologySpreadConstraints?.length;
    let at = mayReopen ? 0 : (searched.get(rules) ?? 0);
    if (at === open.length) return false;
    const { passes } = this.trial.fit(pod, rules.template);
    while (at < open.length && (!passes(open[at]) || softTaintAgainst(nodes.at(open[at]), rules))) at++;
    searched.set(rules, at);
    if (at < open.length) this.trial.place(pod, open[at]);
    return at < open.length;
  }

  private newClaim(pool: Pool, remaining: Resources, count: number): NodeClaim {
    const { cluster } = this;
    const limits = [...remaining];
    const within = pool.offerings.all.filter((offering) =>
      limits.every(([resource, left]) => sizeOf(offering, resource) <= left),
    );
    return new NodeClaim(
      this.trial,
      pool,
      within,
      draw(cluster.seed, Purpose.autoscaler, 2, cluster.counters.get('launches') ?? 0, count),
    );
  }
}
