import { describe, expect, test } from 'vitest';
import { anonymise } from '../../../src/scenario/exports/anonymise';
import { withoutSecrets } from '../../../src/scenario/markers/withoutSecrets';
import { Replay } from '../../../src/scenario/replay';
import { dumped, node, play, scenario, workload } from '../builders';

const creationTimestamp = '2026-03-01T09:00:00Z';
const spec = (tag, password = `hush-${tag}`) => ({
  containers: [{ name: 'main', image: `app:${tag}`, env: [{ name: 'PASSWORD', value: password }] }],
});

describe.each([
  ['StatefulSet', (tag) => `db-r${tag}`],
  ['DaemonSet', (tag) => `r${tag}`],
])('a dumped %s', (kind, hash) => {
  const owner = { apiVersion: 'apps/v1', kind, name: 'db', controller: true };
  const set = (annotations = undefined) => ({
    ...workload(kind, 'db', {}, spec(3)),
    metadata: { name: 'db', creationTimestamp, annotations },
  });
  const pod = dumped('db-0', 'a', { owner, labels: { app: 'db', 'controller-revision-hash': hash(3) }, spec: spec(3) });
  const revision = (number, tag, own = spec(tag)) => ({
    apiVersion: 'apps/v1',
    kind: 'ControllerRevision',
    metadata: {
      name: `db-r${tag}`,
      creationTimestamp,
      labels: { 'controller-revision-hash': `r${tag}` },
      ownerReferences: [owner],
    },
    revision: number,
    data: { spec: { template: { $patch: 'replace', metadata: { labels: { app: 'db' } }, spec: own } } },
  });
  const whole = [revision(7, 3), revision(6, 1), revision(4, 2)];
  const dump = (revisions) => [node('a'), set(), pod, ...revisions];
  const rollout = (words) => `kubectl rollout ${words} ${kind}/db`;
  const UPDATE = `kubectl set image ${kind}/db main=app:9`;
  const imageOf = ({ cluster }) => cluster.pods.all()[0].template.spec.containers[0].image;

  test.each([
    [whole, [rollout('undo')], 'app:1', null],
    [whole, [rollout('undo'), rollout('undo')], 'app:3', null],
    [whole, [rollout('undo --to-revision=4')], 'app:2', null],
    [whole, [UPDATE, rollout('undo --to-revision=7')], 'app:3', null],
    [whole, [rollout('undo --to-revision=5')], 'app:3', 'unable to find specified revision 5'],
    [[revision(1, 3)], [rollout('undo')], 'app:3', 'no rollout history'],
    [[], [rollout('undo')], 'app:3', 'lacks its ControllerRevisions'],
    [[], [UPDATE, rollout('undo')], 'app:3', null],
    [[], [UPDATE, rollout('undo --to-revision=1')], 'app:9', 'lacks its ControllerRevisions'],
    [[], [rollout('history --revision=1')], 'app:3', 'lacks its ControllerRevisions'],
    [whole.slice(1), [rollout('undo')], 'app:3', 'do not match'],
  ])('goes back only where that is certain: %#', (revisions, steps, image, error) => {
    const played = play(dump(revisions), steps);
    expect([imageOf(played), played.steps.at(-1).error ?? null]).toEqual([
      image,
      error && expect.stringContaining(error),
    ]);
  });

  test('in mid-rollout does not take its old pods for the revision before', () => {
    const old = dumped('db-0', 'a', {
      owner,
      labels: { app: 'db', 'controller-revision-hash': hash(2) },
      spec: spec(2),
    });
    const status = { updateRevision: hash(3), currentNumberScheduled: 1 };
    const held = { ...set(), spec: { ...set().spec, updateStrategy: { type: 'OnDelete' } }, status };
    const steps = [rollout('undo'), 'kubectl delete pod db-0'];
    expect(imageOf(play([node('a'), held, old, ...whole], steps))).toBe('app:1');
    expect(play([node('a'), held, old], steps).steps[0].error).toContain('no telling which revision came before');
  });

  test.each([
    [whole, /^4 .*\n6 .*\n7 /m],
    [[], /^# The real history may be longer/],
  ])('lists its history, and keeps its pod', (revisions, listed) => {
    const played = play(dump(revisions), [rollout('history')]);
    expect(played.steps[0].output).toMatch(listed);
    expect(played.cluster.pods.all().map(({ imported }) => imported)).toEqual([true]);
  });

  test('has its revisions beside a manifest that was applied and then added to', () => {
    const extended = { containers: [{ ...spec(3).containers[0], command: ['run'] }] };
    const live = set({ 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(set()) });
    live.spec.template.spec = extended;
    expect(imageOf(play([node('a'), live, pod, revision(1, 1), revision(2, 3, extended)], [rollout('undo')]))).toBe(
      'app:1',
    );
  });

  test('shares nothing of a revision’s dropped values, and goes back all the same', () => {
    const shared = (password) =>
      withoutSecrets(scenario(dump([revision(1, 1, spec(3, password)), revision(2, 3)]), [rollout('undo')]));
    expect(shared('hush-one')).toEqual(shared('hush-two'));
    for (const replay of [new Replay(shared('hush-one')), anonymise(shared('hush-one'))])
      expect(replay.cluster.pods.all().map(({ imported }) => imported)).toEqual([false]);
  });
});

test('an operator’s ControllerRevision is skipped, and leaves no doubt', () => {
  const ownerReferences = [{ apiVersion: 'kubevirt.io/v1', kind: 'VirtualMachine', name: 'vm', controller: true }];
  const data = { spec: { replicas: 1, template: { spec: spec(1) } } };
  const foreign = {
    apiVersion: 'apps/v1',
    kind: 'ControllerRevision',
    metadata: { name: 'vm', ownerReferences },
    data,
  };
  expect(scenario([node('a'), foreign]).objects.map(({ kind }) => kind)).toEqual(['Node']);
});
