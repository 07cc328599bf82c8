import { describe, expect, test } from 'vitest';
import { runTyped } from '../../../src/scenario/editing/typedSteps';
import { readInputs } from '../../../src/scenario/read';
import { consoleOn, node, pod, workload } from './console';

const start = () => consoleOn([node('n1'), pod('solo'), pod('cart', {}, { namespace: 'shop' })]);

test.each([
  ['"&&" stops at a failure', 'k cordon nothing && k delete pod solo && k run a --image=a', 'pod/solo'],
  ['";" goes on', 'k cordon nothing; k delete pod solo', ''],
  ['a grep that finds nothing fails', 'k get pods | grep Pending && k delete pod solo', 'pod/solo'],
  ['"||" goes on after a failure', 'k cordon nothing || k delete pod solo', ''],
  ['"||" stops at a success', 'k cordon n1 || k delete pod solo', 'pod/solo'],
  ['"&&" goes on after "|| true"', 'k cordon nothing || true && k delete pod solo', ''],
  ['a skipped command succeeds', 'k logs solo && k delete pod solo', ''],
  ['so "||" stops at it', 'k logs solo || k delete pod solo', 'pod/solo'],
  ['it hides no failure before it', 'k cordon nothing && echo done && k delete pod solo', 'pod/solo'],
  ['names go through xargs', 'k get pods -o name | xargs k delete 2>/dev/null', ''],
  ['manifests go through a pipe', 'k get pod solo -o yaml | k delete -f -', ''],
  ['delete waits until the name is free', 'k delete pod solo && k run solo --image=a', 'pod/solo'],
  ['names may follow "--"', 'k delete pod -- solo', ''],
  ['a project stays chosen', 'oc project shop', 'pod/cart'],
  ['so does a context', 'k config set-context --current --namespace=shop', 'pod/cart'],
  ["an administrator's new project is not entered", 'oc adm new-project lab', 'pod/solo'],
  ['a namespace that is only in use can be deleted', 'oc project shop; k delete ns shop', ''],
])('%s', (_, text, pods) => {
  const { run, read } = start();
  run(text);
  expect(read('k get pods -o name')).toBe(pods);
});

describe('a pasted line that does not parse', () => {
  test.each([
    'k edit pod solo',
    'k delete pod $POD',
    'k get pods $(k delete pod solo)',
    'k get gadgets && k cordon n1',
    'k get pods -o name | sh',
    'k get pods -o name | xargs -P4 k delete',
    'k delete vpa web',
    'helm upgrade web',
  ])('stops all if it may change something: %s', (line) => {
    const { refusal, replay } = start();
    expect(refusal(`k delete pod solo\n${line}`)).toContain('# In line 2');
    expect(replay.played).toEqual([]);
  });

  test.each([
    'k get gadgets',
    'k get pods -o json | jq .items',
    'k describe pod $POD',
    'k get pods -o yaml > pods.yaml',
    'k --context prod get pods',
    'watch -n 2 k get pods --fancy',
    'k describe $(k get pods -o name)',
  ])('fails alone if it only reads: %s', (line) => {
    const text = `${line}\nk delete pod solo`;
    const typed = runTyped(start().replay, text);
    expect(typed.map(({ error, step }) => [error !== null, step])).toEqual([
      [true, null],
      [false, 'kubectl delete pod solo'],
    ]);
    const content = JSON.stringify({ version: 1, objects: [pod('solo')], steps: [text] });
    const { scenario, warnings } = readInputs([{ name: 'scenario.json', content }]);
    expect(scenario.steps).toEqual(['kubectl delete pod solo']);
    expect(warnings).toMatchObject([{ message: expect.stringContaining('is left out') }]);
  });
});

test.each([
  'k exec solo -- login hunter2',
  'k create secret generic keys --from-literal=password=hunter2',
  'k create configmap keys --from-literal=a=hunter2 --dry-run=client -o yaml | k apply -f -',
  `k patch secret keys -p '{"data":{"a":"hunter2"}}'`,
  'k logs solo | grep hunter2',
  'echo hunter2',
  'oc expose svc/web --hostname=hunter2',
  'k run debug --rm -it --image=busybox -- login hunter2',
])('%s is skipped with a warning, and none of it is stored', (command) => {
  expect(start().run(`${command} && k cordon n1`)).toMatchObject({
    output: expect.stringContaining('is not simulated'),
    error: null,
    step: 'kubectl cordon n1',
  });
});

test('a failure that "||" provides for is shown, and is no failure of the step', () => {
  expect(start().run('k delete pod nothing || true')).toMatchObject({
    output: expect.stringContaining('not found'),
    error: null,
  });
});

test.each([
  `k get deploy -o name | xargs k patch -p '{"spec":{"replicas":2}}'`,
  `k get deploy -o name | xargs -I{} k patch {} -p '{"spec":{"replicas":2}}'`,
  `k get deploy --no-headers | cut -d' ' -f1 | xargs -n1 k patch deploy -p '{"spec":{"replicas":2}}'`,
])('a patch through xargs keeps the fields of its kind: %s', (command) => {
  const { read } = consoleOn([node('n1'), workload('Deployment', 'web')]);
  read(command);
  expect(read('k get deploy web -o jsonpath={.spec.replicas}')).toBe('2');
});

test('and is refused where that kind is not known', () => {
  expect(start().refusal(`k get pods,nodes -o name | xargs k patch -p '{}'`)).toContain('of one type');
});

test.each([
  ['k get pods | grep solo', false],
  ['k get pods | grep Pending', true],
  ['k get pods | grep -c Pending', true],
  ['k get pods | grep -q Pending', true],
  ['k get pods -o name | grep -v solo', true],
  ['k get pods | grep Pending | wc -l', false],
  ['k get pods | grep Pending | sort && k cordon n1', false],
  ['k get pods | grep Pending || true', false],
  ['k get pods -o name | grep Pending | xargs -r kubectl delete', false],
])('a pipeline ends as its last program does: %s', (command, fails) => {
  expect(start().run(command).error).toBe(fails ? '# grep found no match.' : null);
});
