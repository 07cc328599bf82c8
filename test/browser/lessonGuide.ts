import type { FrameLocator, Page } from '@playwright/test';
import { expect, test as base } from './playground';

/** The guide beside or above the board. */
export class Guide {
  constructor(readonly page: Page | FrameLocator) {}

  get root() {
    return this.page.getByRole('region', { name: /^(Lesson|Steps)$/ });
  }

  get pager() {
    return this.root.getByRole('navigation', { name: 'Pages' });
  }

  get text() {
    return this.root.getByRole('group', { name: 'Page', exact: true });
  }

  get heading() {
    return this.text.getByRole('heading', { level: 2 });
  }

  get unmet() {
    return this.root.getByRole('img', { name: 'Not met' });
  }

  button = (name) => this.root.getByRole('button', { name, exact: true });
  field = (name) => this.root.getByLabel(name, { exact: true });

  /** Goes on to the page with this heading. */
  async next(heading) {
    await this.pager.getByRole('button', { name: /^(Start|Next)$/ }).click();
    await expect(this.heading).toHaveText(heading);
  }
}

export const test = base.extend<{ guide: Guide }>({ guide: ({ lab }, run) => run(new Guide(lab.page)) });
