import type { Cluster } from '../../cluster/cluster';
import { selectsNode, type PodSpec } from '../../model/pod';
import { formatRequirement, formatSelector } from '../../model/selectors';
import { plural } from '../../model/words';
import { subjectsAt, type Case, type Scene } from '../fixes/remedy';
import { isPlatformKey, nearestLabel, unmetEverywhere, unmetOn } from '../nodeLabels';
import { selectorOptions } from '../remedies/selectors';
import { byPromise } from '../remedies/stuck';
import { kindOf, pendingOf, type Subject } from '../subjects';
import type { Work } from '../work';
import { survey, type Survey } from './survey';

/** Names a label that the pod asks for and no node has, with the nearest that one has. */
export function nearLabelHint({ objects }: Cluster, spec: PodSpec): string | null {
  const nodes = objects.list('Node');
  if (nodes.some(({ metadata }) => selectsNode(spec, metadata))) return null;
  const [hint = null] = unmetEverywhere(nodes, spec).flatMap((wanted) => {
    const near = nearestLabel(nodes, wanted);
    return near ? `The nearest to ${formatRequirement(wanted)} that a node has is ${near.key}=${near.value}.` : [];
  });
  return hint;
}

function selectsNothing({ objects }: Cluster, { stored }: Subject): PodSpec | undefined {
  const nodes = objects.list('Node');
  const spec = stored?.object.spec.template.spec;
  return spec && nodes.length > 0 && !nodes.some(({ metadata }) => selectsNode(spec, metadata)) ? spec : undefined;
}

/** Many a DaemonSet is meant for machines that the cluster does not have, so only a likely slip counts. */
function isMeantToIdle({ objects }: Cluster, subject: Subject, spec: PodSpec): boolean {
  if (kindOf(subject) === 'Job') return subject.pods.length === 0;
  const nodes = objects.list('Node');
  const slips = unmetEverywhere(nodes, spec).some((one) => !isPlatformKey(one.key) && nearestLabel(nodes, one)?.likely);
  return kindOf(subject) === 'DaemonSet' && !slips;
}

/** Workloads that select no node, and have no Pending pod to show it yet. */
export function unmatchedSelectors({ cluster, subjects }: Scene): Work<Survey> {
  const look = (subject: Subject): Case | null => {
    const spec = pendingOf(subject).length === 0 && selectsNothing(cluster, subject);
    if (!spec || isMeantToIdle(cluster, subject, spec)) return null;
    const { key, name, row, pods } = subject;
    const wanted = formatSelector(unmetOn(cluster.objects.list('Node')[0], spec)) || 'a node by name';
    const outlook = pods.length
      ? 'Its pods stay where they are, but the next one will be Pending.'
      : 'None of its pods can run.';
    const stillUnmatched = (scene: Scene): PodSpec | undefined =>
      subjectsAt(scene, [key]).map((now) => selectsNothing(scene.cluster, now))[0];
    return {
      finding: {
        id: `selector ${key}`,
        kind: 'selector',
        severity: 'warning',
        title: `${name} selects no node`,
        explanation: [`It asks for ${wanted}.`, outlook, nearLabelHint(cluster, spec)].filter(Boolean).join(' '),
        message: null,
        workloads: [row],
        nodes: [],
        pod: null,
      },
      distance: (scene) => Number(!!stillUnmatched(scene)),
      options(scene) {
        const now = stillUnmatched(scene);
        const hosts = new Set(pods.map(({ node }) => node));
        const compare = byPromise(scene.cluster);
        const nodes = scene.cluster.objects
          .list('Node')
          .toSorted((a, b) => Number(hosts.has(b.metadata.name)) - Number(hosts.has(a.metadata.name)) || compare(a, b));
        return now ? selectorOptions(scene.cluster, subjectsAt(scene, [key]), now, nodes) : [];
      },
    };
  };
  const workloads = [...subjects.values()].filter(({ stored }) => stored);
  return survey(workloads, look, (count) => `Selectors not checked: those of ${plural(count, 'more workload')}.`);
}
