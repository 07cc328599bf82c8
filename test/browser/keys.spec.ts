import { expect, test } from './playground';
import { expectSound } from './soundness';

test.beforeEach(({ lab }) => lab.open());

test('? lists the shortcuts, but not while typing', async ({ lab, page }) => {
  await page.keyboard.press('?');
  await expect(lab.dialog).toContainText('Keyboard shortcuts');
  await expectSound(page);
  await page.keyboard.press('Escape');
  await lab.dock();
  await lab.prompt.pressSequentially('a/b?');
  await expect(lab.prompt).toHaveValue('a/b?');
  await expect(lab.dialog).toBeHidden();
});

test('a side panel is resized by pointer and by key, and put back', async ({ lab, page }) => {
  const width = async () => Math.round((await lab.region('Workloads').boundingBox()).width);
  const edge = page.getByRole('separator', { name: 'Width of the workloads' });
  const before = await width();
  const { x, y } = await edge.boundingBox();
  await page.mouse.move(x + 4, y + 200);
  await page.mouse.down();
  await page.mouse.move(x + 104, y + 200, { steps: 3 });
  await page.mouse.up();
  await expect.poll(width).toBe(before + 100);
  await edge.press('ArrowLeft');
  await expect.poll(width).toBe(before + 68);
  await edge.press('Enter');
  await expect.poll(width).toBe(before);
});
