import { dump } from './clusters';
import { expect, test } from './playground';

test('importing, editing and exporting ask only for the site’s own files', async ({ lab, page, context, baseURL }) => {
  const origins = new Set();
  context.on('request', (request) => origins.add(new URL(request.url()).origin));
  await lab.load(dump());
  await lab.downloaded(() => lab.choose('Save the heatmap', 'PNG'));
  await lab.button('DaemonSet monitoring/agent', await lab.dock('YAML')).click();
  await expect(lab.dialog.getByRole('textbox')).toContainText('kind: DaemonSet');
  await lab.submit('Cancel');
  await lab.saved();
  await lab.button('Share').click();
  await lab.copyLink();
  expect([...origins]).toEqual([new URL(baseURL).origin]);

  const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  expect(stored).toContain('ledger');
  expect(stored).not.toContain('hunter2');
});

test('the content security policy stops inline scripts and other origins', async ({ page, baseURL }) => {
  await page.goto('./');
  // The same test server, under a name that makes it another origin.
  const elsewhere = baseURL.replace('127.0.0.1', 'localhost');
  const stopped = await page.evaluate(
    (url) =>
      new Promise<string[]>((resolve) => {
        const directives = [];
        addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
          if (directives.push(effectiveDirective) === 3) resolve(directives);
        });
        document.head.append(Object.assign(document.createElement('script'), { text: 'void 0' }));
        new Image().src = `${url}favicon.svg`;
        fetch(url).catch(() => undefined);
      }),
    elsewhere,
  );
  expect(stopped.sort()).toEqual(['connect-src', 'img-src', 'script-src-elem']);
});
