import { fileURLToPath } from 'node:url';
import { test } from './playground';

test('take docs/screenshot.png', async ({ lab, page }) => {
  await lab.open();
  await lab.button('One more web').click();
  await lab.button('One more api').click();
  await lab.region('Scores').waitFor();
  await lab.saved();
  await lab.button('One more api').blur();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: fileURLToPath(new URL('../../docs/screenshot.png', import.meta.url)) });
});
