import { shop } from './clusters';
import { Guide, test } from './lessonGuide';
import { expect, Playground } from './playground';

const SHOP = shop({ title: 'Shop' });
const showSaved = (lab: Playground) => lab.choose('Open', 'Saved scenarios');
const rows = (lab: Playground) => lab.region('Saved scenarios').getByRole('listitem');
const expectPods = (lab: Playground, count) => expect(lab.census).toContainText(`${count} pods placed`);

async function addPods(lab: Playground, count, workload = 'shop') {
  for (let added = 0; added < count; added++) {
    await lab.button(`One more ${workload}`).click();
    await lab.saved();
  }
}

async function openSaved(lab: Playground, name) {
  await showSaved(lab);
  await lab.button(name, lab.dialog).click();
  await lab.saved();
}

async function openInAnotherTab(lab: Playground, name) {
  const other = new Playground(await lab.page.context().newPage());
  await other.open();
  await openSaved(other, name);
  return other;
}

/** Closes the tab, and stays when the browser asks. */
async function expectQuestionOnClosing({ page }: Playground) {
  const [question] = await Promise.all([
    page.waitForEvent('dialog', { timeout: 10_000 }),
    page.close({ runBeforeUnload: true }),
  ]);
  expect(question.type()).toBe('beforeunload');
  await question.dismiss();
}

test.describe('with one scenario in several tabs', () => {
  test('a change in the second leaves the first its steps, also after a reload', async ({ lab, page }) => {
    await lab.load(SHOP);
    await addPods(lab, 2);
    const other = await openInAnotherTab(lab, /^Shop/);
    await other.choose('Open', 'Reset');
    await other.saved();

    await Promise.all([page.reload(), other.page.reload()]);
    await expectPods(lab, 8);
    await expectPods(other, 6);
    await lab.saved();
    await lab.button('Open the newer one').click();
    await expectPods(lab, 6);

    await page.close();
    await showSaved(other);
    await expect(rows(other)).toHaveText([/^Shop 0 steps/]);
    await other.dialog.getByText('1 earlier version').click();
    await other.button(/^Shop 2 steps/).click();
    await expectPods(other, 8);
  });

  test('a rename, a change and a tab that only looks each keep their own', async ({ lab }) => {
    test.slow();
    await lab.load(SHOP);
    await addPods(lab, 1);
    const renamer = await openInAnotherTab(lab, /^Shop/);
    const looker = await openInAnotherTab(lab, /^Shop/);
    await renamer.button(/^Scenario Shop/).click();
    await renamer.field('Name of this scenario').fill('Sale');
    await renamer.button('Save').click();
    await expect(rows(renamer)).toHaveText([/^Sale 1 step/]);
    await addPods(lab, 1);
    await expect(rows(renamer)).toHaveText([/^Shop 2 steps/, /^Sale 1 step/]);

    for (const [tab, title, pods] of [
      [lab, 'Shop', 8],
      [renamer, 'Sale', 7],
      [looker, 'Shop', 7],
    ] as const) {
      await tab.page.reload();
      await expect(tab.button(`Scenario ${title}, saved`)).toBeVisible();
      await expectPods(tab, pods);
    }
  });

  test('a duplicate of a tab keeps what it showed while the original goes on', async ({ lab, page, context }) => {
    await lab.load(SHOP);
    await addPods(lab, 1);
    // Duplicating copies the session storage, as opening a window does, and the history.
    const [copy] = await Promise.all([context.waitForEvent('page'), page.evaluate(() => void open(location.href))]);
    const duplicate = new Playground(copy);
    await duplicate.settled();
    await copy.evaluate((state) => history.replaceState(state, ''), await page.evaluate(() => history.state));
    await copy.reload();
    await duplicate.saved();

    await addPods(lab, 1);
    await Promise.all([page.reload(), copy.reload()]);
    await expectPods(lab, 8);
    await expectPods(duplicate, 7);
  });

  test('deleting it in one stops the other from calling it saved', async ({ lab, page }) => {
    await lab.load(SHOP);
    await addPods(lab, 1);
    const other = await openInAnotherTab(lab, /^Shop/);
    await showSaved(other);
    await other.button('Delete Shop').click();
    await other.button('Delete for good').click();

    await expect(lab.button('Scenario Shop, not saved')).toBeVisible();
    await expectQuestionOnClosing(lab);
    await lab.button('Save it again').click();
    await lab.saved();
    await page.reload();
    await expectPods(lab, 7);
  });
});

for (const reloading of [false, true]) {
  test(`Back and Forward show a reopened scenario as it is now${reloading ? ', after reloads' : ''}`, async ({
    lab,
    page,
  }) => {
    await lab.open();
    await addPods(lab, 1, 'web');
    await expect(page).toHaveURL(/#v1=/);
    const first = page.url();
    await lab.choose('Open', 'Empty cluster');
    await expect(page).not.toHaveURL(first);
    if (reloading) await page.reload();
    await openSaved(lab, /1 step/);
    await addPods(lab, 2, 'web');

    await page.goBack();
    await expect(lab.steps(0)).toBeVisible();
    if (reloading) await page.reload();
    await expect(lab.steps(0)).toBeVisible();
    await page.goBack();
    await expect(lab.steps(3)).toBeVisible();
    await expect(page).not.toHaveURL(first);

    await addPods(lab, 1, 'web');
    await page.goForward();
    await expect(lab.steps(0)).toBeVisible();
    await page.goForward();
    await expect(lab.steps(4)).toBeVisible();
    await showSaved(lab);
    await expect(rows(lab)).toHaveText([/4 steps.*open/]);
  });
}

test('Back to the lesson keeps what was done in it since the copy was made', async ({ lab, page }) => {
  await lab.open('./#lesson/taints');
  await lab.button('Close the lesson').click();
  await lab.run('kubectl create namespace copy');
  await page.goBack();
  await expect(lab.button('Close the lesson')).toBeVisible();
  await lab.run('kubectl create namespace mine');
  await page.goForward();
  await lab.button('Back to the lesson').click();
  await expect(lab.log).toContainText('namespace/mine created');
});

test('after a restart, the page points to the last scenario', async ({ lab, page, context }) => {
  await lab.load(SHOP);
  await addPods(lab, 1);
  await page.close();
  const restarted = new Playground(await context.newPage());
  await restarted.open();
  await expect(restarted.page.getByText(/You last worked on Shop/)).toBeVisible();
  await restarted.button('Continue with it').click();
  await expectPods(restarted, 7);
});

test.describe('typed text', () => {
  async function startWriting(lab: Playground) {
    await lab.load(shop({ steps: ['kubectl cordon n1'] }));
    await lab.button('Lessons').click();
    await lab.button('Turn it into a lesson').click();
  }

  test('of a lesson is saved without leaving its field', async ({ lab, guide, page }) => {
    test.slow();
    await startWriting(lab);
    for (const [field, text, position] of [
      ['Title', 'A cordon', 0],
      ['Summary', 'One node closes.', 0],
      ['Narration', 'No new pod goes to n1.', 1],
      ['Heading', 'Closed', 1],
      ['Show the output of', 'kubectl get nodes', 1],
    ] as const) {
      if (position === 1) await guide.button('Next').click();
      await guide.field(field).pressSequentially(text);
      await lab.saved();
      await page.reload();
      await lab.choose('Lesson menu', 'Edit this lesson');
      await expect(guide.field(field)).toHaveValue(text);
      if (position === 1) await guide.button('Back').click();
    }
  });

  test('is undone in one go, and an emptied narration keeps its page until it is left', async ({ lab, page }) => {
    const guide = new Guide(page);
    await startWriting(lab);
    await guide.button('Next').click();
    await guide.field('Narration').pressSequentially('First words');
    await guide.field('Heading').pressSequentially('Closed');
    await guide.field('Narration').clear();
    await guide.field('Narration').pressSequentially('Second thoughts');
    await expect(guide.field('Heading')).toHaveValue('Closed');
    await lab.button('Undo').click();
    await expect(guide.field('Narration')).toHaveValue('First words');
    await expect(guide.field('Heading')).toHaveValue('Closed');
  });

  test('in an editor or the console makes the browser ask before it closes', async ({ lab, page }) => {
    await lab.load(SHOP);
    await lab.saved();
    await lab.choose('Actions for n3', 'Edit YAML');
    await lab.rewrite((text) => text.replace('zone: west', 'zone: east'));
    await expectQuestionOnClosing(lab);
    await lab.submit('Cancel');

    await lab.dock();
    await lab.prompt.pressSequentially('kubectl cordon n1');
    await expectQuestionOnClosing(lab);
    await lab.prompt.press('Enter');
    await lab.saved();
    page.on('dialog', (question) => question.dismiss());
    await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
  });
});

test('closing while a change is still being saved makes the browser ask', async ({ lab, page, context }) => {
  await lab.open();
  await addPods(lab, 1, 'web');
  const other = await context.newPage();
  await other.goto('./favicon.svg');
  // A transaction that goes on holds up every write behind it.
  await other.evaluate(async () => {
    const opening = indexedDB.open('schedlab');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction('scenarios', 'readwrite').objectStore('scenarios');
    const goOn = () => (store.count().onsuccess = goOn);
    goOn();
  });
  await lab.button('One more web').click();
  await expect(lab.button(/^Scenario .*, saving$/)).toBeVisible();
  await expectQuestionOnClosing(lab);
  await other.close();
  await lab.saved();
  await page.reload();
  await expect(lab.steps(2)).toBeVisible();
});

test('a slow reload just after a change shows that change', async ({ lab, page }) => {
  await lab.open();
  await addPods(lab, 1, 'web');
  await expect(page).toHaveURL(/#v1=/);
  // The address catches up with the change while the reload waits for its answer.
  await page.route(
    ({ pathname }) => pathname === '/',
    (route) => setTimeout(() => route.continue(), 1000),
  );
  const reloaded = page.waitForEvent('load');
  await lab.button(/^Scenario /).evaluate((button) => {
    new MutationObserver((_, observer) => {
      if (!/saved$/.test(button.ariaLabel) || !/2 steps/.test(document.body.textContent)) return;
      observer.disconnect();
      location.reload();
    }).observe(document.body, { subtree: true, attributes: true });
  });
  await lab.button('One more web').click();
  await reloaded;
  await expect(lab.steps(2)).toBeVisible();
});
