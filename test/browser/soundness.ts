import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Axe finds nothing, and the page does not scroll sideways. */
export async function expectSound(page: Page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  // On a scrolled page, axe takes a fixed dialog to be off the screen.
  if (await page.getByRole('dialog').count()) await page.evaluate(() => scrollTo(0, 0));
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze();
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}
