import type { Cluster } from '../../cluster/cluster';
import { isUnknownOf } from '../../cluster/scheduling/undecided';
import type { Stored } from '../../cluster/state/objectStore';
import { canonical } from '../../model/hash';
import { getOrCreate } from '../../model/maps';
import type { Node } from '../../model/kinds/node';
import type { Fact } from '../../model/pasted';
import { requiredAffinity, selectsNode } from '../../model/podSpec';
import { blockingTaints } from '../../model/taints';
import type { Template } from '../../scheduler/template';
import { RuledOut } from '../protocol/ruledOut';

/** A DaemonSet's controller gives its pods tolerations for Kubernetes' own taints. */
const OWN_TAINT = /^node\.kubernetes\.io\//;

export interface Rules {
  signature: string;
  judge(node: Node): number;
}

/** What a template's own rules say of a node, as far as its scheduler runs those filters and both are known. */
export function rulesOf(cluster: Cluster, template: Template, perNode: boolean, unknown: Fact[]): Rules {
  // The affinity of a pasted DaemonSet is made up from where its pods are.
  const spec = unknown.includes('affinity') ? { ...template.spec, affinity: undefined } : template.spec;
  const obstacles = cluster.profileFor(template)?.filters.map(({ plugin }) => plugin.obstacle) ?? [];
  const [taints, selectors] = [
    obstacles.includes('taint') && !unknown.includes('tolerations'),
    obstacles.includes('selector'),
  ];
  const required = requiredAffinity(spec);
  return {
    signature: canonical([perNode, taints && (spec.tolerations ?? []), selectors && [spec.nodeSelector, required]]),
    judge: (node) =>
      (taints &&
      blockingTaints(node.spec?.taints, spec.tolerations).some(({ key }) => !(perNode && OWN_TAINT.test(key)))
        ? RuledOut.taint
        : 0) |
      (selectors && !isUnknownOf(cluster, node, 'labels') && !selectsNode(spec, node.metadata) ? RuledOut.selector : 0),
  };
}

/** Workloads with the same rules share a mask, and only nodes that changed are judged again. */
export class RuledOutMasks {
  private known = new Map<string, Uint8Array>();
  private nodes: readonly Stored<Node>[] = [];

  all(nodes: readonly Stored<Node>[], rules: (Rules | null)[]): (Uint8Array | null)[] {
    const unchanged = nodes === this.nodes;
    const places = new Map(unchanged ? [] : this.nodes.map(({ object }, index) => [object, index]));
    const origins = unchanged ? [] : nodes.map(({ object }) => places.get(object));
    const masks = new Map<string, Uint8Array>();
    const maskOf = ({ signature, judge }: Rules): Uint8Array => {
      const old = this.known.get(signature);
      if (old && unchanged) return old;
      return Uint8Array.from(nodes, ({ object }, index) => {
        const origin = origins[index];
        return old && origin !== undefined ? old[origin] : judge(object);
      });
    };
    const all = rules.map((one) => one && getOrCreate(masks, one.signature, () => maskOf(one)));
    [this.known, this.nodes] = [masks, nodes];
    return all;
  }
}
