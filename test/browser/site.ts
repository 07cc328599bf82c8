import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import sirv from 'sirv';
import { expect, test as base } from './playground';

const BUILT = join(dirname(process.env.SCHEDLAB_BIN ?? 'dist/cli/schedlab.js'), '../site');
const SUB_PATH = 'tools/schedlab/';

/** Serves a copy of the built site under a sub-path, from a server that the test may stop. */
export const test = base.extend({
  serviceWorkers: 'allow',
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, run, info) => {
    const root = info.outputPath('www');
    const folder = join(root, SUB_PATH);
    await cp(BUILT, folder, { recursive: true });
    const server = createServer(sirv(root, { dev: true }));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const stop = () => server.close().closeAllConnections();
    await run({ folder, stop, url: `http://127.0.0.1:${server.address().port}/${SUB_PATH}` });
    stop();
  },
  baseURL: ({ site }, run) => run(site.url),
});

export async function keptOffline(page) {
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 30_000 })
    .toBe('activated');
}
