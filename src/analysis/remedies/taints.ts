import { getOrCreate } from '../../model/maps';
import type { Node } from '../../model/node';
import { formatTaint, tolerates, type Taint, type Toleration } from '../../model/taints';
import { listInWords } from '../../model/words';
import { gesture } from '../fixes/commands';
import { editOption } from '../fixes/edits';
import { Cost, type Option } from '../fixes/remedy';
import { isControlPlaneKey } from '../nodeLabels';
import { ownTaintsAgainst } from '../obstacles';
import { barredBy, nodeNames, nodesInWords, type Stuck } from './stuck';

const MOST_TAINT_SETS = 4;

const tolerationOf = ({ key, value, effect }: Taint): Toleration =>
  value ? { key, operator: 'Equal', value, effect } : { key, operator: 'Exists', effect };

export function taintOptions(stuck: Stuck): Option[] {
  const { cluster, waiting, pod } = stuck;
  const groups = new Map<string, { taints: Taint[]; nodes: Node[] }>();
  for (const node of barredBy(stuck, 'taint')) {
    const taints = ownTaintsAgainst(node, pod.template);
    getOrCreate(groups, listInWords(taints.map(formatTaint)), () => ({ taints, nodes: [] })).nodes.push(node);
  }
  return [...groups].slice(0, MOST_TAINT_SETS).flatMap(([words, { taints, nodes }]) => {
    const guardsControlPlane = taints.some(({ key }) => isControlPlaneKey(key));
    const tolerate = editOption(
      waiting,
      {
        family: `tolerate ${words}`,
        cost: guardsControlPlane ? Cost.risk : Cost.widen,
        summary: (names) => `Let ${names} tolerate ${words}`,
        tradeOff: guardsControlPlane
          ? 'These pods would compete with the control plane for its nodes.'
          : 'These pods may then take room on nodes that the taint set aside.',
      },
      (spec) => {
        const fresh = taints.filter((taint) => !tolerates(spec.tolerations, taint));
        if (fresh.length) spec.tolerations = [...(spec.tolerations ?? []), ...fresh.map(tolerationOf)];
      },
    );
    const untaint: Option = {
      most: nodes.length,
      sized: (size) => ({
        family: `untaint ${words}`,
        cost: guardsControlPlane ? Cost.risk + 1 : Cost.loosen,
        summary: `Remove the taint ${words} from ${nodesInWords(nodes.slice(0, size))}`,
        tradeOff: guardsControlPlane
          ? 'Any pod could then run beside the control plane.'
          : 'Any pod may then go there.',
        steps: gesture(cluster, { type: 'taint', nodes: nodeNames(nodes.slice(0, size)), remove: taints }),
      }),
    };
    return [...tolerate, untaint];
  });
}
