import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const { CHROMIUM, PATH = '', SCHEDLAB_BIN = 'dist/cli/schedlab.js', SCHEDLAB_PORT = '4281' } = process.env;
const baseURL = `http://127.0.0.1:${SCHEDLAB_PORT}/`;

const onPath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)))
  .find((file) => existsSync(file));
const executablePath = CHROMIUM || onPath;
if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');

export default defineConfig({
  testDir: 'test/browser',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 10_000,
    // Pods in flight would make every click wait for them to land.
    contextOptions: { reducedMotion: 'reduce' },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions: { executablePath, args: ['--disable-gpu', '--disable-quic'] },
  },
  webServer: {
    command: `node "${SCHEDLAB_BIN}" --port ${SCHEDLAB_PORT}`,
    env: { BROWSER: 'none' },
    url: baseURL,
  },
});
