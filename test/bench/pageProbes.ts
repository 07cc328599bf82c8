import { gzipSync } from 'node:zlib';
import type { Browser, Page } from '@playwright/test';

/** Runs in the page: resolves with the time from the next `type` event to the paint that shows its result. */
const AWAIT_PAINT = `(type, selector) => new Promise((resolve) => {
  addEventListener(type, ({ timeStamp }) => {
    let begun = selector !== null;
    const observer = new MutationObserver((changes) => {
      begun ||= changes.some(({ attributeName }) => attributeName === 'aria-busy');
      if (!begun || !document.querySelector(selector ?? 'main[aria-busy=false]')) return;
      observer.disconnect();
      // A message sent from a frame's callback arrives after that frame is painted.
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - timeStamp);
        port2.postMessage(null);
      });
    });
    observer.observe(document.querySelector('main'), selector ? { childList: true, subtree: true } : { attributes: true });
  }, { capture: true, once: true });
})`;

/** Milliseconds from the gesture's `event` until the edit, or else `selector`, is painted. */
export async function toPaint(page: Page, event: string, gesture: () => Promise<unknown>, selector = null) {
  await page.evaluate(
    `void (window.painted = (${AWAIT_PAINT})(${JSON.stringify(event)}, ${JSON.stringify(selector)}))`,
  );
  await gesture();
  return page.evaluate<number>('window.painted');
}

/** The longest task of the page's main thread, by the clock and by processor time, in milliseconds. */
export async function longestTask(browser: Browser, page: Page, gestures: () => Promise<unknown>) {
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  await page.evaluate(`performance.mark('begin')`);
  await gestures();
  await page.waitForTimeout(200);
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const begin = traceEvents.find(({ name }) => name === 'begin');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts }) => name.endsWith('RunTask') && pid === begin.pid && tid === begin.tid && ts > begin.ts,
  );
  if (tasks.length === 0) throw new Error('The trace has no task of the main thread.');
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  return { clock: longest('dur'), processor: longest('tdur') };
}

/** Gzipped bytes of every script that the page or its worker asks for before the first pod is on the board. */
export async function scriptsBeforePlacement(page: Page, siteUrl: string) {
  const asked = new Set<string>();
  let drawn = false;
  await page.addInitScript(`new MutationObserver((_, observer) => {
    if (!document.querySelector('[data-pod]')) return;
    observer.disconnect();
    console.debug('placed');
  }).observe(document, { childList: true, subtree: true })`);
  page.context().on('request', (request) => !drawn && request.url().endsWith('.js') && asked.add(request.url()));
  const placed = page.waitForEvent('console', (message) => (drawn ||= message.text() === 'placed'));
  await page.goto(siteUrl);
  await placed;
  let bytes = 0;
  for (const url of asked) bytes += gzipSync(await (await page.request.get(url)).body()).length;
  return bytes;
}
