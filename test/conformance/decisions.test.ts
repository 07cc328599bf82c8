import { describe, expect, test } from 'vitest';
import { readManifests } from '../../src/manifests/read';
import { audit } from '../../src/scenario/why/audit';
import { recordingsIn } from './recording';

const withoutZeros = (scores = {}) =>
  Object.fromEntries(Object.entries(scores).filter(([, byNode]) => Object.values(byNode).some(Boolean)));

function replay({ config, objects, decisions, release }) {
  const pods = decisions.map(({ pod, node }) => ({ ...pod, spec: { ...pod.spec, nodeName: node ?? undefined } }));
  const text = JSON.stringify({
    apiVersion: 'v1',
    kind: 'List',
    items: [...(config ? [config] : []), ...objects, ...pods],
  });
  const read = readManifests([{ name: 'case.json', content: text }]);
  // A case is a whole cluster, so an owner that it lacks did not exist.
  return new Map(
    audit(read.objects, release, { inferOwners: false }).decisions.map((decision) => [decision.pod, decision]),
  );
}

function compare(real, ours, label) {
  const expected = { message: real.message ?? null, preemption: real.preemption ?? null };
  const found = { message: ours.message, preemption: ours.preemption };
  if (real.totals) {
    Object.assign(expected, { totals: real.totals }, real.scores && { scores: withoutZeros(real.scores) });
    Object.assign(found, { totals: ours.totals }, real.scores && { scores: withoutZeros(ours.scores) });
  } else {
    // Without scores the real scheduler does not log its feasible nodes: either there was one, or nothing scores.
    const unscored = Object.values(ours.totals).length > 0 && Object.keys(ours.scores).length === 0;
    Object.assign(expected, { feasible: real.node ? [real.node] : [] });
    Object.assign(found, { feasible: unscored ? ours.feasible.filter((node) => node === real.node) : ours.feasible });
  }
  expect.soft(found, label).toEqual(expected);
}

describe.each([...recordingsIn('core'), ...recordingsIn('extended')])('$name', ({ cases }) => {
  test.each(cases().map((one) => [one.name, one]))('%s', (_, recorded) => {
    const ours = replay(recorded);
    expect(recorded.decisions.length).toBeGreaterThan(0);
    for (const real of recorded.decisions) {
      const key = `${real.pod.metadata.namespace ?? 'default'}/${real.pod.metadata.name}`;
      compare(real, ours.get(key), key);
    }
  });
});
