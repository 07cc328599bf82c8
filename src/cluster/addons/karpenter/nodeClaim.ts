import { labelOf } from '../../../model/labels';
import { ZONE_LABEL } from '../../../model/wellKnown';
import type { Resources } from '../../../scheduler/requests';
import type { PodRecord } from '../../state/podRecord';
import type { Fit, Trial } from '../trial';
import { requirementsOf, type Offering } from './offerings';
import type { Pool } from './pools';
import type { Rules } from './preferences';

export type Misfit = 'room' | 'minValues' | 'topology';

export const distinctBy = (offerings: readonly Offering[], keys: string[]): Offering[] =>
  [...new Map(offerings.toReversed().map((offering) => [domainOf(offering, keys), offering])).values()].sort(
    (a, b) => a.index - b.index,
  );

const domainOf = ({ labels }: Offering, keys: string[]): string => keys.map((key) => labelOf(labels, key)).join(' ');

export function meetsMinValues({ object }: Pool, offerings: readonly Offering[]): boolean {
  return requirementsOf(object).every(
    ({ key, minValues }) =>
      !minValues || new Set(offerings.map(({ labels }) => labelOf(labels, key))).size >= minValues,
  );
}

function holdsAll({ allocatable }: Offering, requests: [string, number][]): boolean {
  for (let at = 0; at < requests.length; at++)
    if (requests[at][1] > (allocatable.get(requests[at][0]) ?? 0)) return false;
  return true;
}

/** A node that Karpenter means to ask for. Each pod that it takes leaves it fewer offerings to choose from. */
export class NodeClaim {
  readonly pods: PodRecord[] = [];
  /** Whether a preference that it took as a rule kept one of its pods from the others. */
  hardened = false;
  /** The rules of the last pod for which it had no room. It never will have: its pods stay, and its offerings narrow. */
  fullFor: Rules | undefined;
  requests: Resources;
  /** The trial has a node with the labels of this one. */
  private shown: Offering | undefined;
  private slot = -1;

  constructor(
    private readonly trial: Trial,
    readonly pool: Pool,
    public offerings: readonly Offering[],
    private readonly lot: number,
  ) {
    this.requests = pool.overhead;
  }

  /** The cheapest, in the zone in which its pods were tried. */
  get choice(): Offering {
    const [cheapest] = this.offerings;
    const zone = this.shown?.labels[ZONE_LABEL];
    return this.offerings.find(({ rank, labels }) => rank === cheapest.rank && labels[ZONE_LABEL] === zone) ?? cheapest;
  }

  totalWith({ template }: PodRecord): Map<string, number> {
    const total = new Map(this.requests);
    for (const [name, amount] of [...template.needed, ['pods', 1] as const])
      total.set(name, (total.get(name) ?? 0) + amount);
    return total;
  }

  /** `suited` tells the offerings that the pod's own rules allow, and `fitOf` judges what depends on other pods. */
  add(pod: PodRecord, rules: Rules, suited: Uint8Array, fitOf: (evenest: boolean) => Fit): Misfit | null {
    const total = this.totalWith(pod);
    const requests = [...total];
    const fitting = this.offerings.filter((offering) => suited[offering.index] && holdsAll(offering, requests));
    if (fitting.length === 0) {
      this.fullFor = rules;
      return 'room';
    }
    if (!meetsMinValues(this.pool, fitting)) return 'minValues';
    const narrowed = this.trial.fork(() => this.findDomain(fitting, rules, suited, fitOf), Boolean);
    if (!narrowed) return 'topology';
    [this.offerings, this.shown, this.slot] = [narrowed.offerings, narrowed.shown, narrowed.slot];
    this.requests = total;
    this.hardened ||= rules.hardened;
    this.pods.push(pod);
    this.trial.place(pod, this.slot);
    return null;
  }

  /** Tries the node in each domain that is still open to it. A pod with a rule over domains ties it to the one found. */
  private findDomain(
    fitting: Offering[],
    rules: Rules,
    suited: Uint8Array,
    fitOf: (evenest: boolean) => Fit,
  ): { offerings: Offering[]; shown: Offering; slot: number } | null {
    const { trial, pool } = this;
    let { shown, slot } = this;
    const keys = shown ? rules.domainKeys : [...rules.domainKeys, ZONE_LABEL];
    const domains = keys.length > 0 ? distinctBy(fitting, keys) : fitting.slice(0, 1);
    const ties = domains.filter(({ rank }) => rank === domains[0].rank).length;
    const first = Math.max(
      0,
      shown ? domains.findIndex((one) => domainOf(one, keys) === domainOf(this.shown ?? one, keys)) : this.lot % ties,
    );
    const inTurn = [...domains.slice(first), ...domains.slice(0, first)];
    for (const evenest of domains.length > 1 && rules.evenest !== rules.template ? [true, false] : [false]) {
      for (const offering of inTurn) {
        const domain = domainOf(offering, keys);
        const isTied = rules.domainKeys.length > 0 || offering !== inTurn[0];
        const offerings = isTied ? fitting.filter((one) => domainOf(one, keys) === domain) : fitting;
        if (!meetsMinValues(pool, offerings)) continue;
        if (!shown || !suited[shown.index] || domainOf(shown, keys) !== domain) {
          if (shown) trial.replaceNode(slot, offering.node);
          else slot = trial.addNode(offering.node, pool.daemons);
          shown = offering;
        }
        if (fitOf(evenest).passes(slot)) return { offerings, shown, slot };
      }
    }
    return null;
  }
}
