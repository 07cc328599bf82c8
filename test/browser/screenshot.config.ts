import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: 'screenshot.ts',
  webServer: { ...[tests.webServer].flat()[0], cwd: '../..' },
});
