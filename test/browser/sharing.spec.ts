import { inflateSync } from 'node:zlib';
import { csvParseRows } from 'd3';
import { deployment, dump, node, NODES, scenario, shop } from './clusters';
import { expect, test } from './playground';

const unpacked = (link) => inflateSync(Buffer.from(/#v1=([\w-]+)/.exec(link)[1], 'base64url')).toString();
const PRIVATE = /storefront|payments|ledger|basket|acme|ip-10-0/;
const STEPS = ['kubectl cordon n1', 'kubectl scale deploy shop --replicas=9'];

test('an anonymised link and its files hold no name, and none holds a secret', async ({ lab, page }) => {
  await lab.load(dump());
  await lab.button('Share').click();
  const open = unpacked(await lab.copyLink());
  expect(open).toMatch(PRIVATE);
  expect(open).not.toContain('hunter2');

  await page.getByLabel('Anonymise').check();
  const link = await lab.copyLink();
  expect(unpacked(link) + link.replace(/#v1=[\w-]+/, '')).not.toMatch(PRIVATE);
  for (const file of [/^Scenario file/, /^Manifests/, /^Shell script/]) {
    expect(String(await lab.downloaded(() => lab.button(file).click()))).not.toMatch(PRIVATE);
  }
  await page.keyboard.press('Escape');
  await lab.open(link);
  await expect(lab.region('Board')).not.toContainText(PRIVATE);
  await expect(lab.census).toHaveText('2 nodes · 4 pods placed · 2 Pending');
});

test('Anonymise holds for the heatmap’s files too, and is offered in their menu', async ({ lab, page }) => {
  await lab.load(dump());
  const save = (format) => lab.downloaded(() => lab.choose('Save the heatmap', format));
  const figures = (csv) => csvParseRows(String(csv)).map((row) => row.at(-1));
  const [csv, png] = [await save('CSV'), await save('PNG')];
  expect(String(csv)).toMatch(PRIVATE);

  await lab.choose('Save the heatmap', 'Anonymise');
  const anonymous = await lab.downloaded(() => page.getByRole('menuitem', { name: 'CSV' }).click());
  expect(String(anonymous) + String(await save('SVG'))).not.toMatch(PRIVATE);
  expect(figures(anonymous)).toEqual(figures(csv));
  expect((await save('PNG')).equals(png)).toBe(false);

  await lab.button('Share').click();
  await expect(page.getByLabel('Anonymise')).toBeChecked();
  const [[, , , firstNode]] = csvParseRows(String(anonymous));
  expect(unpacked(await lab.copyLink())).toContain(`"${firstNode}"`);
});

test('a typed secret reaches neither the address nor storage, and a reload says what it assumes', async ({
  lab,
  page,
}) => {
  await lab.load(shop());
  await lab.run('kubectl set env deploy/shop PIN=hunter2 # hunter2');
  await expect(lab.steps(1)).toBeVisible();
  await lab.saved();
  expect(JSON.stringify(await page.context().storageState({ indexedDB: true }))).not.toContain('hunter2');
  await lab.button('Share').click();
  expect(unpacked(await lab.copyLink())).toContain('"kubectl set env deploy/shop PIN=pruned-1"');

  await page.reload();
  await lab.run('kubectl set env deploy/shop PIN=hunter2');
  await expect(page.getByText('It is assumed to have changed')).toBeVisible();
});

test('"Share this problem" reproduces one Pending pod and leaves the rest out', async ({ lab, page }) => {
  await lab.load(dump());
  await lab.button('Pod ledger').click();
  await expect(lab.inspector).toContainText('Insufficient cpu');
  await lab.button('Share this problem').click();
  const link = await lab.copyLink();
  expect(unpacked(link)).not.toContain('invoice');
  await page.keyboard.press('Escape');
  await lab.open(link);
  await expect(lab.census).toContainText('1 Pending');
  await expect(lab.region('The scheduler’s message')).toContainText('2 Insufficient cpu');
});

test('a link too long for chat offers a file, which opens as the same scenario', async ({ lab }) => {
  const nodes = Array.from({ length: 200 }, (_, index) => node(`n${(index * 2654435761) % 2 ** 32}`));
  await lab.load(scenario([...nodes, deployment('shop', 5)]));
  await lab.button('One more shop').click();
  const heatmap = await lab.heatmap();
  await lab.button('Share').click();
  await expect(lab.dialog).toContainText('Too long for chat');
  const file = await lab.downloaded(() => lab.button('Save as a file').click());

  await lab.open();
  await lab.drop({ 'shared.yaml': file });
  await expect(lab.steps(1)).toBeVisible();
  expect(await lab.heatmap()).toEqual(heatmap);
});

test('a link points at a step and a pod, and says when they are missing', async ({ lab, page }) => {
  await lab.load(shop({ mode: 'live', steps: STEPS }));
  await lab.button(/^Step 1:/).click();
  const pod = lab.pods(lab.node('n2')).first();
  const name = (await pod.getAttribute('aria-label')).replace('Pod ', '');
  await pod.click();
  await lab.button('Share').click();
  await expect(page.getByLabel(`Open at step 1, on pod default/${name}`)).toBeChecked();
  const link = await lab.copyLink();

  await page.goto('about:blank');
  await lab.open(link);
  await expect(page.getByText('Step 1 of 2:')).toBeVisible();
  await expect(lab.inspector.getByRole('heading', { name })).toBeVisible();
  await lab.open(link.slice(0, -2));
  await expect(lab.alert).toContainText('opened, but not where it points');
});

test('Back and Forward go between an import, a pasted link and a new cluster', async ({ lab, page }) => {
  await lab.open();
  await lab.radio('Pack').click();
  await expect(page).toHaveURL(/#v1=/);
  const link = page.url();
  const seen = [await lab.census.textContent()];
  for (const [gesture, census] of [
    [() => lab.paste(shop()), '3 nodes · 6 pods placed'],
    [() => lab.open(link), seen[0]],
    [() => lab.choose('Open', 'Empty cluster'), '0 nodes · 0 pods placed'],
  ] as const) {
    await gesture();
    await expect(lab.census).toHaveText(census);
    await expect.poll(() => page.evaluate(() => history.length)).toBe(seen.push(census) + 1);
  }
  for (const census of seen.slice(0, -1).reverse()) {
    await page.goBack();
    await expect(lab.census).toHaveText(census);
  }
  for (const census of seen.slice(1)) {
    await page.goForward();
    await expect(lab.census).toHaveText(census);
  }
});

test('the manifests, the script and the configuration are saved as files', async ({ lab }) => {
  await lab.load(shop({ steps: STEPS }));
  await lab.radio('Pack').click();
  await lab.button('Share').click();
  const saved = async (name) => String(await lab.downloaded(() => lab.button(name).click()));
  expect((await saved(/^Manifests/)).match(/^kind: \w+/gm)).toEqual([
    ...NODES.map(() => 'kind: Node'),
    'kind: Deployment',
  ]);
  expect(await saved(/^Shell script/)).toMatch(/^#!.*cordon n1.*--replicas=9/s);
  expect(await saved(/^Scheduler configuration/)).toMatch(/KubeSchedulerConfiguration.*MostAllocated/s);
});

test('the heatmap’s table and files count the Pending pods', async ({ lab }) => {
  await lab.load(scenario([...NODES, deployment('big', 5, { cpu: '3' }), deployment('shop', 3, { cpu: '100m' })]));
  const save = async (format) => String(await lab.downloaded(() => lab.choose('Save the heatmap', format)));
  expect(csvParseRows(await save('CSV')).map((row) => [row[2], ...row.slice(-2)])).toEqual([
    ['workload', 'all (pods)', 'pending (pods)'],
    ['big', '3', '2'],
    ['shop', '3', '0'],
  ]);
  expect((await save('SVG')).replace(/(<[^>]*>)+/g, ' ')).toMatch(/ Pending pods 2 2 $/);
  await lab.button('Show as a table').click();
  await expect(lab.dialog.getByRole('columnheader').nth(2)).toHaveText('Pending pods');
  await expect(lab.dialog.getByRole('row', { name: 'big 3 2 1 1 1' })).toBeVisible();
});

test('the heatmap is saved as SVG, PNG and CSV, and users’ text stays text', async ({ lab, page }) => {
  const markup = '</text><script>alert(1)</script> & "';
  const owned = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'p', ownerReferences: [{ apiVersion: 'a/v1', kind: '=1+1', name: 'odd', controller: true }] },
    spec: { nodeName: 'n1', containers: [{ name: 'main', image: 'app' }] },
  };
  await lab.load(scenario([...NODES, deployment('shop', 6), owned], { title: `${markup}\u0001`, mode: 'live' }));
  const save = (format) => lab.downloaded(() => lab.choose('Save the heatmap', format));

  const [head, ...rows] = csvParseRows(String(await save('CSV')));
  expect(head).toEqual(['namespace', 'kind', 'workload', 'n1', 'n2', 'n3', 'all (pods)']);
  const cells = rows.flatMap((row) => NODES.map((_, n) => `${row[2]} on n${n + 1}: ${row[3 + n]}`));
  expect(cells.sort()).toEqual((await lab.heatmap()).map((cell) => cell.replace(/ pods?$/, '')));
  expect(rows.map(([, kind]) => kind)).toContain("'=1+1");

  const drawn = await page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
      const tags = new Set([...svg.querySelectorAll('*')].map(({ tagName }) => tagName));
      return { tags: [...tags], text: svg.textContent, width: Number(svg.getAttribute('width')) };
    },
    String(await save('SVG')),
  );
  expect(drawn).toMatchObject({ tags: ['rect', 'text'], text: expect.stringContaining(markup) });

  const png = await save('PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2 * drawn.width]);
});
