import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../manifests/problem';
import type { InputFile } from '../manifests/read';
import { decodeLink, isLink } from './link';
import { readInputs, type Inputs } from './read';

const LOOKED_AT = 4096;

function textOf({ content }: InputFile, most = Infinity): string {
  return typeof content === 'string' ? content.slice(0, most) : legacyHookDecode(content.subarray(0, most), 'utf-8');
}

/** A link, a scenario file, or manifests and dumps. `digest` is a link's record of its outcome. */
export async function readAnything(files: InputFile[]): Promise<Inputs & { digest?: string }> {
  const link = files.find((file) => isLink(textOf(file, LOOKED_AT)));
  if (!link) return readInputs(files);
  if (files.length > 1) throw new InputError({ message: 'a link is a whole scenario; load it alone', file: link.name });
  const { scenario, digest } = await decodeLink(textOf(link));
  const read: Record<string, number> = {};
  for (const { kind } of scenario.objects) read[kind] = (read[kind] ?? 0) + 1;
  return { scenario, digest, isScenario: true, read, skipped: {}, warnings: [] };
}
