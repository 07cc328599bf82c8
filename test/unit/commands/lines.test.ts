import { expect, test } from 'vitest';
import { consoleOn, node, pod } from './console';

const start = () => consoleOn([node('n1'), pod('solo'), pod('cart', {}, { namespace: 'shop' })]);

test.each([
  ['"&&" stops at a failure', 'k cordon nothing && k delete pod solo && k run a --image=a', 'pod/solo'],
  ['";" goes on', 'k cordon nothing; k delete pod solo', ''],
  ['a grep that finds nothing fails', 'k get pods | grep Pending && k delete pod solo', 'pod/solo'],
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

test('nothing runs when a later line does not parse', () => {
  const { refusal, replay } = start();
  expect(refusal('k delete pod solo\nk logs solo')).toContain('# In line 2');
  expect(replay.played).toEqual([]);
});
