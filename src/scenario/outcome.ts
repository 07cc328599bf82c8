import { cloudOf } from '../cluster/addons/cloud';
import { costOf } from '../cluster/addons/costs';
import { deschedulingsOf } from '../cluster/addons/descheduler/history';
import { upgradesOf } from '../cluster/addons/upgrade/history';
import { cannotStart, startProblem, workloadProblem } from '../cluster/workloads/status';
import type { Stored } from '../cluster/state/objectStore';
import { isActive } from '../cluster/state/podRecord';
import { addCount } from '../model/maps';
import { WORKLOAD_KINDS, type Workload } from '../model/workloads';
import { poolNotices, noticesOf } from './notices';
import type { Outcome } from './outcomeFormat';
import type { Replay } from './replay';
import { describeStep } from './steps';
import { nodeVerdicts, podVerdicts } from './why/autoscalerVerdicts';
import { pendingReason } from './why/pending';
import { recordedFor } from './why/recorded';

/** Where a replay ended. Finished and terminating pods are left out. */
export function outcomeOf({ cluster, played }: Replay): Outcome {
  const { objects, distribution, seed } = cluster;
  const all = cluster.pods.all();
  const pods = all.filter(isActive);
  const counts = new Map<string | null, number>();
  for (const { node } of pods) addCount(counts, node, 1);

  const problems = WORKLOAD_KINDS.flatMap((kind): readonly Stored<Workload>[] => objects.all(kind)).flatMap(
    (stored) => {
      const problem = objects.rootOf(stored) === stored && workloadProblem(cluster, stored);
      return problem ? `${stored.object.kind} ${stored.object.metadata.name}: ${problem}` : [];
    },
  );
  const refused = all
    .filter(({ rejection, template }) => rejection && !template.owner)
    .map(({ name, rejection }) => `The kubelet refused ${name}: ${rejection?.message}`);
  const stuck = pods.filter((pod) => cannotStart(pod) && !pod.template.owner).flatMap((pod) => startProblem(pod) ?? []);
  const caveats = new Set([
    ...pods.filter((pod) => pod.caveats.length > 0).flatMap((pod) => pod.caveats),
    ...cluster.setup.profiles.flatMap((profile) => profile.caveats),
  ]);
  const [nodeVerdictOf, podVerdictOf] = [nodeVerdicts(cluster), podVerdicts(cluster)];
  return {
    release: distribution.id,
    seed,
    nodes: objects.all('Node').map(({ object: { metadata } }) => ({
      name: metadata.name,
      labels: metadata.labels ?? {},
      pods: counts.get(metadata.name) ?? 0,
      ...nodeVerdictOf(metadata.name),
    })),
    pods: pods.map((pod) => {
      const { message = null, summary = null } = pod.node ? {} : pendingReason(cluster, pod);
      const recorded = recordedFor(cluster, pod);
      return {
        namespace: pod.template.namespace,
        name: pod.name,
        labels: pod.template.labels,
        node: pod.node,
        message,
        summary,
        ...(recorded && { recorded }),
        ...podVerdictOf(pod),
      };
    }),
    pending: counts.get(null) ?? 0,
    cost: costOf(cluster),
    steps: played.map(({ step, output, error }) => ({ text: describeStep(step, distribution).text, output, error })),
    scalings: cloudOf(cluster).history.items.map(({ step, added, removed, plain, message }) => ({
      step,
      added,
      removed,
      summary: plain,
      message,
    })),
    deschedulings: [...deschedulingsOf(cluster).items],
    upgrades: upgradesOf(cluster).items.map(({ report }) => report),
    notices: [...noticesOf(cluster), ...poolNotices(cluster), ...problems, ...refused, ...stuck, ...caveats],
  };
}
