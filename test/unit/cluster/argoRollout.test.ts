import { expect, it } from 'vitest';
import { simulate } from '../../../src/library';
import { deployment, dumped, duringStep, node, play, table } from '../builders';

const rollout = (strategy = {}, spec = {}) => ({
  ...deployment('web', 4, spec, { strategy }),
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'Rollout',
});
const UPDATE = `kubectl patch rollout web --type=json -p '[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"app:2"}]'`;
const check = async (objects, steps = []) =>
  (await simulate({ version: 1, objects: [node('a'), ...objects], steps, expect: [{ pending: 0 }] })).expectations[0];

it('has its pods, in a ReplicaSet with Argo’s label, and an HPA can scale it', () => {
  const played = play([node('a'), rollout()], ['kubectl autoscale rollout web --min=6 --max=9']);
  expect(table(played, 'rollouts', 'NAME', 'DESIRED', 'AVAILABLE')).toEqual(['web 6 6']);
  expect(Object.keys(played.podsOf('web')[0].labels)).toEqual(['app', 'rollouts-pod-template-hash']);
});

it.each([
  [{ canary: {} }, 5],
  [{ canary: { maxSurge: 2 } }, 6],
  [{ blueGreen: { activeService: 'web' } }, 8],
])('an update by %j has up to %i pods', (strategy, most) => {
  const { replay } = play([node('a'), rollout(strategy)], [UPDATE]);
  const counts = duringStep(replay, 1, ({ pods }) => pods.all().filter(({ leaving }) => !leaving).length);
  expect([Math.max(...counts), counts.at(-1)]).toEqual([most, 4]);
});

const STEPS = { canary: { steps: [{ setWeight: 20 }, { pause: {} }] } };

it.each([
  ['that fits', [rollout(STEPS)], [], true, null],
  ['that does not fit', [rollout(STEPS, { cpu: '64' })], [], false, null],
  ['after a plain update', [rollout({ canary: {} })], [UPDATE], true, null],
  ['after an update with steps', [rollout(STEPS)], [UPDATE], false, 'promotion'],
  [
    'from a dump',
    [{ ...rollout(), metadata: { name: 'web', creationTimestamp: '2025-01-01T00:00:00Z' } }],
    [],
    false,
    'not simulated',
  ],
])('a check of a Rollout %s', async (_, objects, steps, holds, doubt) => {
  expect(await check(objects, steps)).toMatchObject({ holds, doubt: doubt && expect.stringContaining(doubt) });
});

it('takes the pods that a dump has of it for its own', () => {
  const labels = { app: 'web', 'rollouts-pod-template-hash': '5d9c' };
  const owner = { kind: 'ReplicaSet', name: 'web-5d9c' };
  const pods = [0, 1, 2, 3].map((at) => dumped(`web-5d9c-${at}`, 'a', { owner, labels }));
  const played = play([node('a'), ...pods, rollout()]);
  expect(played.podsOf('web').map(({ name }) => name)).toEqual(pods.map(({ metadata }) => metadata.name));
});

it.each([
  'image rollout/web main=app:2',
  'resources rollout/web --requests=cpu=1',
  'env rollout/web A=b',
  'sa rollout/web other',
])('is not known to kubectl set %s', (command) => {
  const { steps, cluster } = play([node('a'), rollout()], [`kubectl set ${command}`]);
  expect(steps[0].error).toContain('no kind "Rollout" is registered for version "argoproj.io/v1alpha1"');
  expect(cluster.objects.all('ReplicaSet')).toHaveLength(1);
});
