import { transfer } from 'comlink';
import { gather, type Gathered } from '../bundles/gather';
import { sourceOf } from '../bundles/source';
import { InputError } from '../manifests/problem';
import { loadAll } from '../model/onDemand';
import { followProgress, type Progress } from '../model/progress';
import { compareText } from '../model/words';
import type { Answer } from './protocol/api';
import type { Picked } from './protocol/unpacking';

/** All folders that were dropped at once count as one, since they may be the parts of one bundle. */
export async function unpack(picked: Picked[], onProgress: (progress: Progress) => void): Promise<Answer<Gathered>> {
  followProgress((progress) => void onProgress(progress));
  await loadAll();
  const sources = picked.map(({ path, file }) => sourceOf(path, file)).sort((a, b) => compareText(a.path, b.path));
  const files = sources.filter(({ path }) => path.includes('/'));
  const chosen = sources.filter(({ path }) => !path.includes('/'));
  try {
    const gathered = await gather([
      ...(files.length > 0 || chosen.length === 0 ? [{ path: '', files }] : []),
      ...chosen,
    ]);
    const buffers = gathered.inputs.map(({ content }) => (content as Uint8Array<ArrayBuffer>).buffer);
    return transfer({ ok: true, ...gathered }, buffers);
  } catch (error) {
    if (error instanceof InputError) return { ok: false, problem: error.problem };
    throw error;
  }
}
