import { vi } from 'vitest';
import { run } from '../../../src/cli/run';

/** `schedlab run`, in this process. */
export async function runCommand(inputs, options = {}) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  try {
    await run(inputs, options);
    return { status: process.exitCode ?? 0, stdout: log.mock.calls.join('\n') };
  } finally {
    log.mockRestore();
    process.exitCode = undefined;
  }
}
