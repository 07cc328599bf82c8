/** In one place, since the bundler builds the worker anew for each. */
export const startWorker = (): Worker =>
  new Worker(new URL('../../worker/main.ts', import.meta.url), { type: 'module' });
