import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        // One file with its dependencies inside, so that the command starts fast and installs nothing.
        ssr: { noExternal: true },
        build: {
          outDir: 'dist/cli',
          copyPublicDir: false,
          rolldownOptions: { output: { entryFileNames: 'schedlab.js', banner: '#!/usr/bin/env node' } },
        },
      }
    : {
        base: './',
        plugins: [react()],
        worker: { format: 'es' },
        build: { outDir: 'dist/site', chunkSizeWarningLimit: 900 },
        test: { include: ['test/{unit,conformance}/**/*.test.ts'], testTimeout: 120_000 },
      },
);
