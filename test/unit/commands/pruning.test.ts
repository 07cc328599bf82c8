import { describe, expect, it } from 'vitest';
import { pruneScript } from '../../../src/commands/pruneLine';
import { outcomeOf } from '../../../src/scenario/outcome';
import { readInputs } from '../../../src/scenario/read';
import { Replay } from '../../../src/scenario/replay';
import { runTyped } from '../../../src/scenario/steps/typedSteps';

const CREATE = 'kubectl create deployment web --image=web --replicas=2';
const container = (fields) => `{"spec":{"template":{"spec":{"containers":[{"name":"web",${fields}}]}}}}`;
const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata: { name: keys }\nstringData: { password: hunter2 }';

function scenarioWith(...steps) {
  const nodeGroups = [{ name: 'worker', count: 2, allocatable: { cpu: 4, memory: '8Gi' } }];
  const content = JSON.stringify({ version: 1, release: '1.34', nodeGroups, steps: [CREATE, ...steps] });
  return readInputs([{ name: 'scenario.json', content }]).scenario;
}

describe.each([
  'kubectl set env deployment/web PASSWORD=hunter2',
  `oc -n default set env deploy web -c web 'PASSWORD=a=hunter2 b' OLD-`,
  'kubectl run job --image=job --env=PASSWORD=hunter2',
  'kubectl run job --env PASSWORD=hunter2 --image job',
  'kubectl run job --image=job -- login --password hunter2',
  'kubectl run job --image job login hunter2',
  `kubectl run job --image=job --overrides='{"metadata":{"annotations":{"example.com/note":"hunter2"}}}'`,
  'kubectl create job once --image=job -- login hunter2',
  'kubectl annotate node worker-1 note=hunter2',
  `kubectl patch deploy web -p '${container('"env":[{"name":"PASSWORD","value":"hunter2"}]')}'`,
  `kubectl patch deploy web -p'${container('"args":["hunter2"]')}'`,
  `kubectl patch deploy web --patch='${container('"readinessProbe":{"exec":{"command":["hunter2"]}}')}'`,
  `kubectl patch deploy web --type json -p '[{"op":"add","path":"/spec/template/spec/containers/0/command","value":["hunter2"]}]'`,
  'kubectl cordon worker-1 && kubectl set env deploy/web PASSWORD=hunter2; kubectl get pods | wc -l',
  `cat <<EOF | kubectl apply -f -\n${SECRET}\n---\n{ apiVersion: v1, kind: Namespace, metadata: { name: shop } }\nEOF`,
])('%s', (command) => {
  it('works, typed or from a file, and leaves no secret in the scenario', () => {
    const typed = new Replay(scenarioWith());
    expect(runTyped(typed, command)).toMatchObject([
      { error: null, output: expect.stringMatching(/a marker stands in|skipped 1/) },
    ]);
    expect(typed.scenario.steps).toHaveLength(2);
    expect(typed.scenario.steps).toEqual(scenarioWith(command).steps);
    expect(JSON.stringify(typed.scenario)).not.toContain('hunter2');
  });

  it('is not changed by a second reading', () => {
    const { text } = pruneScript(command);
    expect(pruneScript(text)).toEqual({ text, warnings: [] });
  });
});

it.each([
  'kubectl create secret generic keys --from-literal=password=hunter2',
  `kubectl patch secret keys -p '{"stringData":{"password":"hunter2"}}'`,
  `kubectl apply -f - <<EOF\n${SECRET}\nEOF`,
  `kubectl apply -f - <<EOF\n${SECRET}\n---\nkind: Pod\nmetadata: { namespace: $NS }\nEOF`,
  `kubectl apply -f - <<EOF\n${SECRET}\n---\nkind: Deploymnet\napiVersion: apps/v1\nEOF`,
  'kubectl set env deploy/web PASSWORD=hunter2 > /dev/null',
  'kubectl --context prod set env deploy/web PASSWORD=hunter2',
  'oc login -p hunter2',
  'oc new-app -e PASSWORD=hunter2 mysql',
  'export PASSWORD=hunter2',
  'PASSWORD=hunter2 kubectl get pods',
  'helm install db --set password=hunter2',
  '$ kubectl get pods -o yaml\n    value: hunter2\n$ kubectl scale deploy web --replicas=3',
  { run: 'kubectl set env deploy/web PASSWORD=hunter2', say: 'A new password.' },
])('a file loses the secret in %j, and keeps the step', (step) => {
  const { steps } = scenarioWith(step);
  expect(steps).toHaveLength(2);
  expect(JSON.stringify(steps)).not.toContain('hunter2');
});

it.each([
  'kubectl label node worker-1 env=production data=yes # a remark',
  'oc annotate namespace shop openshift.io/node-selector=region=east',
  `kubectl patch deploy web -p '{"spec": {"template": {"spec": {"nodeSelector": {"command": "a", "data": "b"}}}}}'`,
  'kubectl -n shop run job --image job --labels app=job --restart Never',
  'kubectl delete pod $POD',
  '# A remark.',
])('%s stays as it was written', (text) => {
  expect(pruneScript(text)).toEqual({ text, warnings: [] });
});

it('a changed value starts a rollout, and the same value again does not', () => {
  const revisions = (...values) =>
    new Replay(scenarioWith(...values.map((value) => `kubectl set env deploy/web MODE=${value}`))).cluster.objects.all(
      'ReplicaSet',
    ).length;
  expect([revisions('a'), revisions('a', 'a'), revisions('a', 'b')]).toEqual([2, 2, 3]);
});

it.each([
  ['kubectl scael deploy web --replicas=3', 'unsupported command "scael"'],
  ['kubectl --context prod get pods', 'unsupported flag: --context'],
  ['kubectl create secret generic keys --from-literal=a=b', '"create secret" is not supported'],
  ['helm install db', '"helm" is not a command here'],
])('%s still fails, and says why', (step, error) => {
  expect(outcomeOf(new Replay(scenarioWith(step))).steps[1].error).toContain(error);
});

it('a step that is commented out is not run, and the reader is told', () => {
  expect(pruneScript('# kubectl delete node worker-1').warnings).toEqual([expect.stringContaining('is not run')]);
  expect(outcomeOf(new Replay(scenarioWith('# kubectl delete node worker-1'))).nodes).toHaveLength(2);
});
