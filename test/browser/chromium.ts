import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const { CHROMIUM, PATH = '' } = process.env;

const onPath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)))
  .find((file) => existsSync(file));
const executablePath = CHROMIUM || onPath;
if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');

export const launchOptions = { executablePath, args: ['--disable-gpu', '--disable-quic'] };
