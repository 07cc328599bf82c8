/* global process, fetch, URL */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const env = { ...process.env, BROWSER: 'none' };
const server = spawn('npx', ['--no-install', 'schedlab'], {
  env,
  detached: true,
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
  const page = await (await fetch(address)).text();
  const [, script] = /<script [^>]*src="([^"]+)"/.exec(page);
  for (const file of [script, 'sw.js', 'scenario.schema.json'])
    assert.equal((await fetch(new URL(file, address))).status, 200, file);
} finally {
  process.kill(-server.pid);
}
