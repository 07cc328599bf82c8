import type { Cluster } from '../../cluster/cluster';
import { isUnknownOf } from '../../cluster/scheduling/undecided';
import { hasEnded, type PodRecord } from '../../cluster/state/podRecord';
import { allocatableOf, isReady, type Node } from '../../model/kinds/node';
import { getOrCreate, Memo } from '../../model/maps';
import { unknownOf, unlistedOn } from '../../model/pasted';
import { UNSCHEDULABLE_TAINT } from '../../model/wellKnown';
import { toResources } from '../../scheduler/requests';
import type { Amounts, NodeView } from '../protocol/views';
import { deviceInputs, withDevices } from './deviceViews';

const NOTHING = { cpu: 0, memory: 0, pods: 0 };
const NO_TAINTS: NodeView['taints'] = [];

function requestedOn(node: Node, pods: readonly PodRecord[]): Amounts {
  const requested: Record<string, number> = { ...NOTHING, ...Object.fromEntries(unlistedOn(node)) };
  const add = (amount: number, resource: string): number => (requested[resource] = (requested[resource] ?? 0) + amount);
  for (const pod of pods) {
    if (hasEnded(pod)) continue;
    requested.pods++;
    pod.template.held.forEach(add);
  }
  return requested;
}

const indexes = new WeakMap<object, ReadonlyMap<string, number>>();

/** By name, each node's place in a view. */
export function nodeIndexesOf({ objects }: Cluster): ReadonlyMap<string, number> {
  const nodes = objects.all('Node');
  return getOrCreate(indexes, nodes, () => new Map(nodes.map(({ object }, index) => [object.metadata.name, index])));
}

export class NodeViews {
  private readonly known = new Memo<string, NodeView>();
  /** Nodes of one size share an object, which is then copied to the page only once. */
  private readonly sizes = new Map<string, Amounts>();

  constructor(private readonly cluster: Cluster) {}

  all(): NodeView[] {
    const { objects, pods, hiddenNodes } = this.cluster;
    return objects.all('Node').map(({ object }) => {
      const { name } = object.metadata;
      const [residents, unseen] = [pods.on(name), hiddenNodes.get(name) !== undefined];
      return this.known.get(name, [object, residents, unseen, ...deviceInputs(this.cluster, object)], () =>
        this.describe(object, residents, unseen),
      );
    });
  }

  private describe(node: Node, residents: readonly PodRecord[], unseen: boolean): NodeView {
    const { name, labels = {} } = node.metadata;
    const size = allocatableOf(node);
    const unknown = unknownOf(node.metadata).filter((fact) => isUnknownOf(this.cluster, node, fact));
    return {
      name,
      labels,
      // That taint only mirrors the cordon, and comes back if it is removed.
      taints: node.spec?.taints?.filter(({ key }) => key !== UNSCHEDULABLE_TAINT) ?? NO_TAINTS,
      unschedulable: !!node.spec?.unschedulable,
      ready: isReady(node),
      unseen,
      ...(unknown.length > 0 && { unknown }),
      ...withDevices(this.cluster, node, {
        allocatable: getOrCreate(this.sizes, JSON.stringify(size), () => ({
          ...NOTHING,
          ...Object.fromEntries(toResources(size)),
        })),
        requested: requestedOn(node, residents),
      }),
    };
  }
}
