import { deployment, node, scenario, shop, ZONE } from './clusters';
import { expect, test } from './playground';

const WORKERS = ['a', 'b', 'c'].map((zone, index) => ({
  ...node(`node-${index + 1}`, { labels: { [ZONE]: `zone-${zone}`, 'node-role.kubernetes.io/worker': '' } }),
  status: { allocatable: { cpu: '3500m', memory: '14783292Ki', pods: '250' } },
}));

test('the pasted zone-label incident ends with all six small pods on one node', async ({ lab }) => {
  await lab.load(scenario(WORKERS, { release: 'ocp-4.7', mode: 'live' }));
  await lab.run(`$ oc create deployment large --image example.com/hello:1.0 --replicas 0
deployment.apps/large created
$ oc set resources deploy/large --limits=cpu=2,memory=4Gi
$ oc scale deploy/large --replicas=2
$ ./oc create deployment small \\
    --image example.com/hello:1.0 --replicas 0
$ oc set resources deploy/small --limits=cpu=0.1,memory=128Mi
$ oc scale deploy/small --replicas 6
$ oc label nodes -l node-role.kubernetes.io/worker topology.kubernetes.io/zone-
$ oc delete pod -l app=small`);
  const occupied = async (name) =>
    (await lab.heatmap()).filter((cell) => cell.startsWith(`${name} on`) && !cell.endsWith(' 0 pods'));
  await expect(lab.steps(8)).toBeVisible();
  const small = await occupied('small');
  expect(small).toEqual([expect.stringMatching(/: 6 pods$/)]);
  expect((await occupied('large')).join()).not.toContain(/node-\d/.exec(small[0])[0]);

  await lab.button(/^Step 6:/).click();
  expect((await occupied('small')).length).toBeGreaterThan(1);
});

test('gestures print their commands, and reading adds no step', async ({ lab }) => {
  await lab.load(shop());
  await expect(lab.prompt).toBeHidden();
  await lab.button('One more shop').click();
  await lab.choose('Actions for n1', 'Cordon');
  await lab.run('k get nodes | grep Disabled');
  await expect(lab.log).toContainText(/scale \S+ ?shop --replicas=7.*kubectl cordon n1.*n1 +Ready,SchedulingDisabled/s);
  await expect(lab.steps(2)).toBeVisible();

  await lab.run('kubectl get deploy shop -o yaml');
  await expect(lab.log.getByRole('emphasis')).toHaveText('# Only the fields that bear on scheduling are kept.');
  await lab.run('help');
  await expect(lab.log).toContainText('uncordon');
});

test('Tab completes, the arrows recall, and Enter goes on inside a heredoc', async ({ lab, page }) => {
  await lab.load(shop());
  await lab.steps(0).click();
  await expect(lab.prompt).toBeFocused();
  await page.keyboard.type('kubectl cor');
  await page.keyboard.press('Tab');
  await expect(lab.prompt).toHaveValue('kubectl cordon ');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('status', { name: 'Completions' })).toHaveText(/n1 +n2 +n3/);
  await page.keyboard.type('2\n');
  await expect(lab.node('n2')).toContainText('Cordoned');

  await page.keyboard.type('unsent');
  await page.keyboard.press('ArrowUp');
  await expect(lab.prompt).toHaveValue('kubectl cordon n2');
  await page.keyboard.press('ArrowDown');
  await expect(lab.prompt).toHaveValue('unsent');
  await page.keyboard.press('Control+c');

  await page.keyboard.type('kubectl apply -f - <<EOF\n');
  await page.keyboard.insertText(JSON.stringify(deployment('db', 2)));
  await page.keyboard.type('\nEOF\n');
  await expect(lab.census).toHaveText('3 nodes · 8 pods placed');
});

test('text that does not parse runs nothing, and stays to be mended', async ({ lab }) => {
  await lab.load(shop());
  const text = "kubectl cordon n1\nkubectl label node n2 'disk=ssd";
  await lab.run(text);
  await expect(lab.alert).toHaveText(
    /^In line 2: kubectl label node n2 'disk=ssd\s+Nothing was run, not even the other lines\. [^#]+$/,
  );
  await expect(lab.prompt).toHaveValue(text);
  await expect(lab.steps(0)).toBeVisible();
});

test('long output is cut, and shown on request', async ({ lab }) => {
  await lab.load(shop());
  await lab.run('kubectl scale deploy shop --replicas=250\nkubectl get pods -o name');
  const shown = async () => (await lab.log.innerText()).match(/^pod\//gm).length;
  expect(await shown()).toBe(200);
  await lab.button('… 50 more lines').click();
  expect(await shown()).toBe(250);
});
