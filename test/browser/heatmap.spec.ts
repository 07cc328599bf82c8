import { deployment, NODES, scenario } from './clusters';
import { expect, test } from './playground';

test.beforeEach(({ lab }) =>
  lab.load(scenario([...NODES, deployment('db', 3, { nodeSelector: { disk: 'ssd' } }), deployment('shop', 3)])),
);

test('it shows pods, CPU, memory and the last change, by node or by zone', async ({ lab, page }) => {
  await lab.button('One fewer db').click();
  const cells = { Pods: '2 pods', CPU: '1 CPU', Memory: '512Mi of memory', Change: '−1 in the last step' };
  for (const [measure, figure] of Object.entries(cells)) {
    await lab.radio(measure).click();
    expect(await lab.heatmap()).toContain(`db on n3: ${figure}`);
  }
  await lab.radio('Pods').click();
  await lab.choose('Sum and order', 'Sum by zone');
  expect(await lab.heatmap()).toEqual(expect.arrayContaining(['db in east: 0 pods', 'db in west: 2 pods']));

  await lab.button('Fill the window with the heatmap').click();
  await expect(page.getByRole('complementary', { name: 'Inspector' })).toBeHidden();
  expect((await page.getByRole('grid').boundingBox()).width).toBeGreaterThan(1350);
  await lab.button('Show the nodes again').click();
  await expect(lab.region('Labels and taints')).toBeVisible();
});

test('a cell has a tooltip, lights its pods on the board, and opens one of them', async ({ lab, page }) => {
  const cell = page.getByRole('gridcell', { name: 'db on n3' });
  const [other, own] = [/^Pod shop/, /^Pod db/].map((name) => lab.button(name).first());
  const paintOf = (pod) => pod.evaluate((element) => getComputedStyle(element).backgroundColor);
  await page.mouse.move(0, 0);
  const before = { other: await paintOf(other), own: await paintOf(own) };
  await cell.hover();
  await expect(page.getByRole('tooltip')).toContainText('3 pods, requesting 1.5 CPU and 768Mi of memory');
  await expect(other).not.toHaveCSS('background-color', before.other);
  await expect(own).toHaveCSS('background-color', before.own);

  await page.getByRole('gridcell', { name: 'db on n1' }).press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(lab.node('n1').getByRole('button', { name: /^Pod shop/, pressed: true })).toBeVisible();
});

test('an empty cell says why, and is hatched only where a rule keeps pods off', async ({ lab }) => {
  await expect(lab.cell('db on n1')).toHaveAccessibleName('db on n1: 0 pods, ruled out by its selector or affinity');
  await lab.cell('db on n1').click();
  await expect(lab.inspector).toContainText('disk=ssd');
  await expect(lab.node('n1')).toContainText('Does not fit');
  await lab.page.keyboard.press('Escape');
  await expect(lab.node('n1')).not.toContainText('Does not fit');
  await lab.toggle('disk=ssd on n1').click();
  await expect(lab.cell('db on n1')).not.toHaveAccessibleName(/ruled out/);
});

test('the change of a zone is what it holds now less what it held', async ({ lab }) => {
  await lab.choose('Sum and order', 'Sum by zone');
  const totals = () =>
    Promise.all(
      ['east', 'west'].map(async (zone) => Number((await lab.cell(`All in ${zone}`).innerText()).replace('−', '-'))),
    );
  const before = await totals();
  await lab.run('kubectl label node n2 topology.kubernetes.io/zone=west --overwrite');
  const after = await totals();
  expect(after).not.toEqual(before);
  await lab.radio('Change').click();
  expect(await totals()).toEqual(after.map((pods, zone) => pods - before[zone]));
});
