import { launchOptions } from './chromium';
import { deployment, node, scenario } from './clusters';
import { expect, test } from './playground';

test.use({ launchOptions: { ...launchOptions, ignoreDefaultArgs: ['--hide-scrollbars'] } });

const NODES = Array.from({ length: 100 }, (_, index) => node(`n${index}`));

const barWidth = (locator) => locator.evaluate((element) => element.offsetWidth - element.clientWidth);

async function zoomIn(lab) {
  for (let times = 0; times < 2; times++) await lab.button('Zoom in').click();
  await expect(lab.group('Scroll the nodes')).toBeVisible();
}

test('a picture of thin columns fits without a scroll bar', async ({ lab, page }) => {
  await lab.load(scenario([...NODES, deployment('shop', 300)]));
  expect(await barWidth(page.locator('.picture-room'))).toBe(0);
});

test('so does a presentation, whose height is not whole', async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('#lesson/node-affinity');
  await lab.button('Present').click();
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.picture-frame.bare')).toBeVisible();
  await expect.poll(() => barWidth(page.locator('.picture-room'))).toBe(0);
});

test('the rows’ scroll bar leaves a Pending cell whole', async ({ lab, page }) => {
  const apps = Array.from({ length: 40 }, (_, index) => deployment(`app-${index}`, 1));
  await lab.load(scenario([...NODES.slice(0, 12), deployment('big', 1, { cpu: '9' }), ...apps]));
  const rows = page.locator('.heat-rows');
  const [bar, room, cell] = [await barWidth(rows), await rows.boundingBox(), await lab.cell('big').boundingBox()];
  expect(bar).toBeGreaterThan(0);
  expect(cell.x + cell.width).toBeLessThanOrEqual(room.x + room.width - bar);
});

test('the nodes’ scroll bar follows the picture back to where it once put it', async ({ lab, page }) => {
  await lab.load(scenario([...NODES, deployment('shop', 300)]));
  await zoomIn(lab);
  const bar = lab.group('Scroll the nodes');
  for (const [by, name] of [
    [-9000, 'n0'],
    [9000, 'n99'],
  ]) {
    await bar.hover();
    await page.mouse.wheel(by, 0);
    await expect(lab.node(name)).toBeInViewport();
  }
  await page.locator('.heat-rows').hover();
  await page.mouse.wheel(-9000, 0);
  await expect(lab.node('n0')).toBeInViewport();
  await expect(bar).toHaveJSProperty('scrollLeft', 0);
});

test.describe('with motion', () => {
  test.use({ contextOptions: { reducedMotion: 'no-preference' } });

  test('pods in flight land at once when the columns move', async ({ lab, page }) => {
    await page.clock.install();
    await lab.load(scenario([...NODES, deployment('shop', 300)], { mode: 'live' }));
    await zoomIn(lab);
    await lab.run('kubectl scale deploy shop --replicas=400');
    await expect(lab.button('Play again')).toBeVisible();
    await page.clock.pauseAt(Date.now() + 60_000);
    await lab.button('Play again').click();
    await page.clock.runFor(100);
    await expect(page.locator('.flights')).toBeAttached();
    await page.locator('.heat-rows').hover();
    await page.mouse.wheel(300, 0);
    await expect(page.locator('.flights, .flying')).toHaveCount(0);
  });
});
