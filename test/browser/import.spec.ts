import { deployment, list, node, NODES, scenario, shop } from './clusters';
import { expect, test } from './playground';

const BAD_QUANTITY = `apiVersion: v1
kind: Node
metadata:
  name: n9
status:
  allocatable:
    cpu: plenty
`;

test('dropped nodes replace the cluster, and pasted workloads join it', async ({ lab, page }) => {
  await lab.open();
  await lab.drop({ 'nodes.json': list(NODES), 'shop.json': list([deployment('shop', 4)]) });
  await expect(lab.census).toHaveText('3 nodes · 4 pods placed');
  await lab.paste(list([deployment('db', 2)]));
  await expect(lab.census).toHaveText('3 nodes · 6 pods placed');

  await lab.button('Import').click();
  const chooser = page.waitForEvent('filechooser');
  await lab.button('Choose files').click();
  await (
    await chooser
  ).setFiles({ name: 'n4.json', mimeType: 'application/json', buffer: Buffer.from(list([node('n4')])) });
  await expect(lab.census).toHaveText('1 node · 0 pods placed');
  await lab.button('Add instead').click();
  await expect(lab.census).toHaveText('4 nodes · 6 pods placed');
});

test('bad input names its file and line, and changes nothing', async ({ lab }) => {
  await lab.load(shop());
  await lab.button('One more shop').click();
  const before = await lab.placement();

  await lab.drop({ 'good.json': list([node('n4')]), 'bad.yaml': BAD_QUANTITY });
  await expect(lab.alert).toContainText(/bad\.yaml, line 7: .*plenty/);
  await lab.button('Dismiss', lab.alert).click();

  await lab.button('Import').click();
  await lab.field('Or paste the text').fill('kind: Node\n  name: [');
  await lab.button('Import text').click();
  await expect(lab.alert).toContainText('pasted text, line 2');
  await expect(lab.field('Or paste the text')).toHaveValue('kind: Node\n  name: [');
  await lab.button('Cancel').click();

  expect(await lab.placement()).toEqual(before);
  await expect(lab.steps(1)).toBeVisible();
});

test('users’ text stays text', async ({ lab, page }) => {
  const markup = '<img src=x><b>bold</b>';
  await lab.load(scenario([...NODES, deployment('shop', 1)], { title: markup }));
  await expect(page.getByRole('banner')).toContainText(markup);
  await expect(page).toHaveTitle(`${markup} · schedlab`);
  await lab.paste(BAD_QUANTITY.replace('plenty', markup));
  await expect(lab.alert).toContainText(markup);
  await expect(page.locator('img[src=x], b')).toHaveCount(0);
});

test('a large cluster is drawn, and its pods can be explained', async ({ lab }) => {
  const nodes = Array.from({ length: 150 }, (_, index) => node(`n${index}`));
  await lab.load(list([...nodes, deployment('shop', 3200, { cpu: '100m' })]));
  await expect(lab.census).toHaveText(/^150 nodes · 3,?200 pods placed$/);
  await lab.button('n0', lab.node('n0')).click();
  await lab
    .button(/^shop-/, lab.inspector)
    .first()
    .click();
  await expect(lab.inspector).toContainText('looked at 100 of the 150 nodes');
});
