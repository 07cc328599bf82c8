import { hasAutoscaler, nodeOutlooks, outlooksInWords, podOutlooks } from '../../cluster/addons/outlooks';
import type { Cluster } from '../../cluster/cluster';
import type { PodRecord } from '../../cluster/state/podRecord';
import { getOrCreate } from '../../model/maps';
import type { Template } from '../../scheduler/template';
import type { NodeOutcome, PodOutcome } from '../outcomeFormat';

export function nodeVerdicts(cluster: Cluster): (name: string) => Pick<NodeOutcome, 'autoscaler'> | undefined {
  const outlooks = nodeOutlooks(cluster, hasAutoscaler(cluster) ? cluster.objects.list('Node') : []);
  return (name) => {
    const outlook = outlooks.get(name);
    return outlook && { autoscaler: { goes: outlook.goes, summary: outlook.plain, message: outlook.message } };
  };
}

export function podVerdicts(cluster: Cluster): (pod: PodRecord) => Pick<PodOutcome, 'autoscaler'> | undefined {
  const known = new Map<Template, Pick<PodOutcome, 'autoscaler'>>();
  const verdictOf = (pod: PodRecord): Pick<PodOutcome, 'autoscaler'> => {
    const outlooks = podOutlooks(cluster, pod);
    const message = outlooks.flatMap(({ event }) => event?.message ?? []).join('\n') || null;
    return outlooks.length > 0 ? { autoscaler: { summary: outlooksInWords(outlooks), message } } : {};
  };
  return (pod) => (pod.node === null ? getOrCreate(known, pod.template, () => verdictOf(pod)) : undefined);
}
