import { shop } from './clusters';
import { expect, PHONE, test } from './playground';

const SMALL = 'Small node, 2 CPU · 8Gi';
const TAINT = 'taint dedicated:NoSchedule';

const WAYS = {
  mouse: {
    move: (lab) => lab.drag(lab.button('Move n2'), lab.lane('west')),
    add: (lab) => lab.drag(lab.chip(SMALL), lab.lane('west')),
    taint: (lab) => lab.drag(lab.chip(TAINT), lab.node('n1')),
  },
  touch: {
    move: (lab) => lab.touchDrag(lab.button('Move n2'), lab.lane('west')),
    add: (lab) => lab.touchDrag(lab.chip(SMALL), lab.lane('west')),
    taint: (lab) => lab.touchDrag(lab.chip(TAINT), lab.node('n1')),
  },
  keyboard: {
    move: (lab) => lab.keyDrag(lab.button('Move n2'), ['west']),
    add: (lab) => lab.keyDrag(lab.chip(SMALL), ['east', 'west']),
    taint: (lab) => lab.keyDrag(lab.chip(TAINT), ['n1']),
  },
  menu: {
    move: (lab) => lab.choose('Actions for n2', 'west'),
    add: (lab) => lab.choose(lab.chip(SMALL), 'west'),
    taint: (lab) => lab.choose(lab.chip(TAINT), 'n1'),
  },
};

for (const [way, { move, add, taint }] of Object.entries(WAYS)) {
  test.describe(`by ${way}`, () => {
    if (way === 'touch') test.use(PHONE);

    test('a node is moved, added and tainted', async ({ lab }) => {
      await lab.load(shop());
      await move(lab);
      await expect(lab.nodeIn('west', 'n2')).toBeVisible();
      if (way === 'keyboard') await expect(lab.button('Move n2')).toBeFocused();
      await add(lab);
      await expect(lab.nodeIn('west', 'small-1')).toBeVisible();
      await taint(lab);
      await expect(lab.button(TAINT, lab.node('n1'))).toBeVisible();
      await lab.expectPods({ n1: 0 });
      await expect(lab.steps(3)).toBeVisible();
    });
  });
}

test('Escape puts a node back', async ({ lab }) => {
  await lab.load(shop());
  await lab.keyDrag(lab.button('Move n2'), ['west'], 'Escape');
  await lab.settled();
  await expect(lab.nodeIn('east', 'n2')).toBeVisible();
  await expect(lab.steps(0)).toBeVisible();
});

test('a node can be dragged to a new zone, out of every zone, and between the lanes of any label', async ({
  lab,
  page,
}) => {
  await lab.load(shop());
  await lab.drag(lab.button('Move n1'), lab.button('New zone'));
  await lab.field('Name').fill('north');
  await lab.submit('Create');
  await expect(lab.nodeIn('north', 'n1')).toBeVisible();

  await lab.drag(lab.button('Move n2'), lab.lane('No zone label'));
  await expect(lab.nodeIn('No zone label', 'n2')).toBeVisible();

  await page.getByLabel('Group by').selectOption('disk');
  await lab.drag(lab.button('Move n2'), lab.lane('ssd'));
  await expect(lab.nodeIn('ssd', 'n2')).toBeVisible();
  await expect(lab.steps(3)).toContainText(/label nodes? n2 disk=ssd/);
});
