import type { Cluster } from '../cluster/cluster';
import { podsOfWorkload } from '../cluster/rollout';
import { isPodReady } from '../cluster/state/podRecord';
import { formatDuration } from '../model/duration';
import { getOrCreate } from '../model/maps';
import { isReady } from '../model/node';
import type { Step } from '../scenario/format';
import type { Replay } from '../scenario/replay';
import { whyWaiting } from '../scenario/waiting';
import { belongsToNode } from './drains';
import { zoneOf } from './placement';
import { kindOf, pendingOf, subjectsOf, type Subject, type Subjects } from './subjects';
import { actLive, excursion, mark } from './trial';
import { mapWork, type Work } from './work';

export interface Loss {
  workload: string;
  name: string;
  pods: number;
}

export interface Outage {
  kind: 'node' | 'zone';
  name: string;
  /** Running pods there, other than the nodes' own. */
  pods: number;
  /** Workloads that have no running pod left at the moment of the failure. */
  down: Loss[];
  /** Workloads that are still short once the pods have been evicted and their replacements tried. */
  stranded: (Loss & { why: string })[];
  /** Play these to see it. */
  steps: Step[];
}

const running = ({ pods }: Subject): Subject['pods'] => pods.filter((pod) => isPodReady(pod) && !belongsToNode(pod));

function whyShort(cluster: Cluster, before: Subject, now: Subject | undefined): string {
  if (!now?.stored) return 'It has no controller to bring it back.';
  const [pending] = pendingOf(now);
  if (pending) return whyWaiting(cluster, pending).summary;
  return kindOf(before) === 'StatefulSet' && podsOfWorkload(cluster, now.stored).some(({ leaving }) => leaving)
    ? 'A StatefulSet does not replace a pod until its node is back, or is deleted.'
    : 'Its pods tolerate the failure, and stay bound to the lost node.';
}

/** Who has fewer running pods than before, and why. */
export function lossesSince(cluster: Cluster, before: Subjects): Outage['stranded'] {
  const after = subjectsOf(cluster);
  return [...before.values()].flatMap((subject) => {
    const now = after.get(subject.key);
    // A Job's pods may have finished in the meantime.
    const pods =
      kindOf(subject) === 'Job'
        ? (now ? pendingOf(now).length : 0) - pendingOf(subject).length
        : running(subject).length - (now ? running(now).length : 0);
    return pods > 0 ? { workload: subject.row, name: subject.name, pods, why: whyShort(cluster, subject, now) } : [];
  });
}

function outageOf(replay: Replay, before: Subjects, kind: Outage['kind'], name: string, nodes: string[]): Outage {
  const { cluster } = replay;
  const lost = new Set<string | null>(nodes);
  const there = [...before.values()].map((subject) => {
    const all = running(subject);
    return { subject, all: all.length, pods: all.filter(({ node }) => lost.has(node)).length };
  });
  const pods = there.reduce((sum, one) => sum + one.pods, 0);
  const down = there
    .filter((one) => one.pods > 0 && one.pods === one.all)
    .map(({ subject, pods }) => ({ workload: subject.row, name: subject.name, pods }));
  const fault = kind === 'zone' ? { type: 'zoneOutage' as const, zone: name } : { type: 'nodeFailure' as const, nodes };
  if (pods === 0) return { kind, name, pods, down, stranded: [], steps: [{ fault }] };

  return excursion(replay, () => {
    actLive(replay, { fault });
    const waited = cluster.state.get('waited');
    const longest = nodes
      .flatMap((node) => cluster.pods.on(node))
      .reduce((latest, { evictAt }) => Math.max(latest, evictAt ?? 0), waited + 1);
    const wait = formatDuration(longest - waited);
    actLive(replay, { wait });
    return { kind, name, pods, down, stranded: lossesSince(cluster, before), steps: [{ fault }, { wait }] };
  });
}

/** Fails each zone, then each node, and waits until the pods there have been evicted. */
export function* outagesOf(replay: Replay): Work<Outage[]> {
  const { cluster, clock } = replay;
  const goBack = mark(replay);
  try {
    clock.settle();
    const before = subjectsOf(cluster);
    const nodes = cluster.objects.all('Node').flatMap(({ object }) => (isReady(object) ? object : []));
    const zones = new Map<string, string[]>();
    for (const node of nodes) {
      const zone = zoneOf(node);
      if (zone !== null) getOrCreate(zones, zone, () => []).push(node.metadata.name);
    }
    const targets = [
      ...[...zones].map(([name, members]) => ({ kind: 'zone' as const, name, members })),
      ...nodes.map(({ metadata: { name } }) => ({ kind: 'node' as const, name, members: [name] })),
    ];
    return yield* mapWork(targets, ({ kind, name, members }) => outageOf(replay, before, kind, name, members));
  } finally {
    goBack();
  }
}
