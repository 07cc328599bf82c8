import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Axe finds nothing, and the page does not scroll sideways. */
export async function expectSound(page: Page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  // On a touch screen, a dialog with a focused field stays invisible until the keyboard has had time to open.
  for (const modal of await page.locator('.modal').all()) await expect(modal).toHaveCSS('opacity', '1');
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze();
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}
