import { deployment, node, scenario, shop, ZONE } from './clusters';
import { expect, test } from './playground';
import { expectSound } from './soundness';

const nodes = (count) =>
  Array.from({ length: count }, (_, index) => node(`n${index}`, { labels: { [ZONE]: index % 2 ? 'east' : 'west' } }));

test.describe('600 nodes', () => {
  const tile = (lab, name) => lab.button(new RegExp(`^${name}: `));
  test.beforeEach(({ lab }) => lab.load(scenario([...nodes(600), deployment('shop', 3600, { cpu: '100m' })])));

  test('only the tiles in sight are drawn; search finds the rest, and a pod is explained', async ({ lab, page }) => {
    await expect(lab.census).toHaveText('600 nodes · 3,600 pods placed');
    await expect(tile(lab, 'n0')).toBeVisible();
    await expect(tile(lab, 'n599')).toHaveCount(0);
    await expectSound(page);
    await page.keyboard.press('/');
    await page.getByLabel('Name or label').fill('n599');
    await page.getByRole('option', { name: /^n599/ }).click();
    await expect(tile(lab, 'n599')).toBeInViewport();
    await lab
      .button(/^shop-/, lab.inspector)
      .first()
      .click();
    await expect(lab.inspector).toContainText('looked at 276 of the 600 nodes');
  });

  test('tiles count only the pods of the workload that is pointed at', async ({ lab, page }) => {
    await lab.load(scenario([...nodes(100), deployment('shop', 300), deployment('idle', 0)]));
    const count = tile(lab, 'n0').locator('.tile-count');
    await expect(count).not.toHaveText('0');
    await page.locator('.workload', { hasText: 'idle' }).hover();
    await expect(page.locator('.tile-legend')).toContainText('Pods of idle on each node');
    await expect(count).toHaveText('0');
  });

  test('a tile drags to another lane', async ({ lab }) => {
    await lab.drag(tile(lab, 'n0'), lab.lane('east'));
    await expect(lab.lane('east')).toContainText('301 nodes');
  });

  test('a label is carried by key past the tiles in sight', async ({ lab, page }) => {
    await page.locator('.palette .chip').first().focus();
    await page.keyboard.press('Space');
    await expect(page.locator('.node-cover').first()).toBeVisible();
    for (let hop = 0; hop < 80; hop++) await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Space');
    await expect(lab.button(/^Step 1: label/)).toBeVisible();
  });

  test('the heatmap sums, zooms down to one node, and has a table', async ({ lab, page }) => {
    const reading = page.getByRole('status', { name: 'Cell' });
    await expect(reading).toContainText(/A cell sums up to \d+ nodes/);
    const surface = page.getByRole('application', { name: /^Pods per node/ });
    await surface.hover();
    await page.keyboard.down('Control');
    await expect(async () => {
      await page.mouse.wheel(0, -240);
      await expect(lab.button('Zoom in')).toBeDisabled({ timeout: 100 });
    }).toPass({ intervals: [0] });
    await page.keyboard.up('Control');
    await surface.press('ArrowRight');
    await expect(reading).toContainText(/^shop on n\d+: \d+ pods/);

    await lab.button('Show as a table').click();
    await page.getByLabel('Find nodes').fill('n599');
    await expect(page.getByRole('columnheader')).toHaveText(['workload', 'All nodes', 'n599']);
    await expect(page.getByRole('row', { name: /^shop 3,?600 \d+$/ })).toBeVisible();
    await expectSound(page);
  });
});

test('on compact cards the focus never passes to another pod', async ({ lab, page }) => {
  await lab.load(scenario([...nodes(30), deployment('shop', 60)]));
  const pods = page.getByRole('toolbar', { name: 'Pods on n0', exact: true }).getByRole('button');
  const [first, second] = await pods.evaluateAll((all) => all.map(({ dataset }) => dataset.pod));
  await lab.run(`kubectl delete pod ${first.split('/')[1]}`);
  await page.locator(`[data-pod="${second}"]`).focus();
  await page.keyboard.press('Control+z');
  await expect(page.locator(`[data-pod="${first}"]`)).toBeVisible();
  await expect(page.locator(':focus')).toHaveAttribute('data-pod', second);
});

test('long work can be stopped, and the scenario stays as it was', async ({ lab, page }) => {
  await lab.load(shop());
  const slow = deployment('slow', 20_000, { cpu: '1m' });
  slow.spec['strategy'] = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  await lab.paste(scenario([...nodes(400), slow], { mode: 'live', steps: ['kubectl rollout restart deploy/slow'] }));
  await page.getByRole('progressbar').waitFor();
  await lab.button('Stop').click();
  await expect(lab.alert).toContainText('You stopped it');
  await lab.button('One more shop').click();
  await expect(lab.census).toHaveText('3 nodes · 7 pods placed');
});
