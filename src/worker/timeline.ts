import type { Cluster } from '../cluster/cluster';
import { describeEvent, type ClusterEvent } from '../cluster/events';
import { isActive } from '../cluster/state/podRecord';
import { formatDuration } from '../model/duration';
import { addCount } from '../model/maps';
import { splitKey } from '../model/objects';
import type { Replay } from '../scenario/replay';
import { podKey } from '../scheduler/template';
import type { DecisionView, EventView, PodHistory } from './timelineViews';

const MOST_EVENTS = 2000;
/** Points times pods: beyond it the history has only the steps' results. */
const HISTORY_BUDGET = 2_000_000;

export function eventViews({ events, release, now }: Cluster): EventView[] {
  return events.items
    .slice(-MOST_EVENTS)
    .reverse()
    .map((event) => {
      const { subject, ...text } = describeEvent(event, release.wording);
      const { kind, namespace, name } = splitKey(subject);
      return {
        ...text,
        step: event.step,
        age: formatDuration(now - event.at),
        object: `${kind.toLowerCase()}/${name}`,
        namespace,
      };
    });
}

function eventsUpTo(replay: Replay, position: number): ClusterEvent[] {
  const { journal, events } = replay.cluster;
  return journal.visit(replay.offsetAt(Math.min(position, replay.played.length)), () => [...events.items]);
}

/** `offset` is just after the decision took effect. */
export function decisionsIn(replay: Replay, step: number): (DecisionView & { offset: number })[] {
  return eventsUpTo(replay, step).flatMap(({ what, offset, step: during }) => {
    if (during !== step) return [];
    if ('pod' in what) return what.reason === 'Scheduled' ? { pod: podKey(what.pod), node: what.pod.node, offset } : [];
    const { namespace, name } = splitKey(what.subject);
    return what.reason === 'FailedScheduling' ? { pod: `${namespace}/${name}`, node: null, offset } : [];
  });
}

export function podHistory(replay: Replay): PodHistory {
  const { journal, pods, objects, state } = replay.cluster;
  const results = Array.from({ length: replay.played.length + 1 }, (_, step) => replay.offsetAt(step));
  const instants = eventsUpTo(replay, replay.played.length).filter(
    (event, index, all) => all[index + 1]?.at !== event.at,
  );
  const between = instants.length * pods.size > HISTORY_BUDGET ? [] : instants.map(({ offset }) => offset);
  const names = new Set<string>();
  const samples = journal.visit(0, () =>
    [...new Set([...results, ...between])]
      .sort((a, b) => a - b)
      .flatMap((offset) => {
        journal.seek(offset);
        if (state.get('mode') === 'what-if' && !results.includes(offset)) return [];
        for (const { object } of objects.all('Node')) names.add(object.metadata.name);
        const counts = new Map<string | null, number>();
        for (const pod of pods.all()) if (isActive(pod)) addCount(counts, pod.node, 1);
        return { step: state.get('step'), counts };
      }),
  );
  const nodes = [...names];
  return {
    nodes,
    points: samples.map(({ step, counts }) => ({
      step,
      pods: nodes.map((name) => counts.get(name) ?? 0),
      pending: counts.get(null) ?? 0,
    })),
  };
}
