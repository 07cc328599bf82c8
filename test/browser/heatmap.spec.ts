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
  await page.getByRole('checkbox', { name: 'Sum by zone' }).check();
  expect(await lab.heatmap()).toEqual(expect.arrayContaining(['db in east: 0 pods', 'db in west: 2 pods']));

  await lab.button('Fold the heatmap').click();
  await expect(page.getByRole('grid')).toBeHidden();
  await lab.button('Unfold the heatmap').click();
  await expect(page.getByRole('grid')).toBeVisible();
});

test('a cell has a tooltip, lights its pods on the board, and opens one of them', async ({ lab, page }) => {
  const cell = page.getByRole('gridcell', { name: 'db on n3' });
  await cell.hover();
  await expect(page.getByRole('tooltip')).toContainText('3 pods, requesting 1.5 CPU and 768Mi of memory');
  const translucent = /\/ 0\.\d+\)$/;
  await expect(lab.button(/^Pod shop/).first()).toHaveCSS('background-color', translucent);
  await expect(lab.button(/^Pod db/).first()).not.toHaveCSS('background-color', translucent);

  await page.getByRole('gridcell', { name: 'db on n1' }).press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(lab.node('n1').getByRole('button', { name: /^Pod shop/, pressed: true })).toBeVisible();
});
