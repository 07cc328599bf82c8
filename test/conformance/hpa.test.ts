import { describe, expect, it } from 'vitest';
import { describeEvent } from '../../src/cluster/events';
import { runReading } from '../../src/scenario/checks/runReading';
import { Replay } from '../../src/scenario/replay';
import { scenario } from '../unit/builders';
import { recordingsIn } from './recording';

/** A failure's message names a pod, or the metrics API that is missing. */
const comparable = (conditions) =>
  conditions.map(({ message, ...rest }) => (rest.reason.startsWith('Failed') ? rest : { ...rest, message }));

function observe(replay: Replay, namespace: string) {
  const get = (what: string): string =>
    runReading(replay, `kubectl get -n ${namespace} ${what}`).output.replace(/^#.*\n?/gm, '');
  const { spec, status } = JSON.parse(get('deploy web -o json'));
  return {
    replicas: spec.replicas,
    running: status.readyReplicas ?? 0,
    cells: get('hpa --no-headers').split(/ {2,}/).slice(0, -1),
    conditions: comparable(JSON.parse(get('hpa web -o json')).status.conditions),
  };
}

describe.each(recordingsIn('hpa'))('$name', ({ cases }) => {
  it.each(cases())('$name', ({ name: namespace, objects, demands, syncs, events }) => {
    const steps = demands.map(({ cpu, memory }) => ({
      demand: { workload: 'web', namespace, cpu: `${cpu}m`, memory: `${memory}Mi`, over: '15s' },
    }));
    const replay = new Replay(scenario(objects, steps));
    const { cluster } = replay;
    const rescales = (all): string[] =>
      [
        ...new Set<string>(all.flatMap(({ reason, message }) => (reason === 'SuccessfulRescale' ? message : []))),
      ].sort();
    const ours = rescales(cluster.events.items.map((event) => describeEvent(event, cluster.release.wording)));

    const seen = syncs.map((_, at) => {
      replay.goTo(at + 1);
      return observe(replay, namespace);
    });
    expect(seen).toEqual(
      syncs.map((sync) => ({ ...sync, cells: sync.cells.map(String), conditions: comparable(sync.conditions) })),
    );
    // From the tenth on, the real recorder folds similar events into one.
    const real = rescales(events);
    const whole = real.filter((message) => !message.startsWith('(combined'));
    expect(ours).toEqual(whole.length < real.length ? expect.arrayContaining(whole) : whole);
  });
});
