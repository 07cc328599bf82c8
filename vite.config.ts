import react from '@vitejs/plugin-react';
import { uneval } from 'devalue';
import { runnerImport, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';

const NODE_BUILDS = {
  command: { outDir: 'dist/cli', output: { entryFileNames: 'schedlab.js', banner: '#!/usr/bin/env node' } },
  library: { outDir: 'dist/library', output: { entryFileNames: 'index.js' } },
};

const offline = VitePWA({
  injectRegister: false,
  manifest: false,
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,woff2}'],
    navigateFallback: null,
    inlineWorkboxRuntime: true,
    clientsClaim: true,
    ignoreURLParametersMatching: [/./],
  },
});

const prerenderStarters = (): Plugin => ({
  name: 'prerender-starters',
  apply: 'build',
  async load(id) {
    if (!id.endsWith('/src/worker/starterViews.ts')) return null;
    const { module } = await runnerImport<{ starterViews(): object }>(id);
    return `export const starterViews = () => (${uneval(module.starterViews())});`;
  },
});

export default defineConfig(({ isSsrBuild, mode }) => {
  if (isSsrBuild) {
    const { outDir, output } = NODE_BUILDS[mode === 'library' ? 'library' : 'command'];
    // They load all that the page loads on demand, and import some of it directly.
    const checks = { ineffectiveDynamicImport: false };
    // With their dependencies inside, so that they start fast and install nothing.
    return { ssr: { noExternal: true }, build: { outDir, copyPublicDir: false, rolldownOptions: { output, checks } } };
  }
  return {
    base: './',
    plugins: [react(), offline],
    worker: { format: 'es', plugins: () => [prerenderStarters()] },
    build: { outDir: 'dist/site', chunkSizeWarningLimit: 900, modulePreload: { polyfill: false } },
    test: { include: ['test/{unit,conformance}/**/*.test.ts'], setupFiles: 'test/setup.ts', testTimeout: 120_000 },
  };
});
