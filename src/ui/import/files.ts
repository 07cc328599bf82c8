import { proxy, wrap } from 'comlink';
import type { Gathered } from '../../bundles/gather';
import { MAX_FILES } from '../../bundles/limits';
import type { Problem } from '../../manifests/problem';
import type { Progress } from '../../worker/protocol/api';
import type { Picked, Unpacker } from '../../worker/protocol/unpacking';
import { useLongWork } from '../controls/longWork';
import { crashProblem, NOTICED_MILLISECONDS, Stopped } from '../session/engineClient';
import { startWorker } from '../session/startWorker';

export type { Gathered, Picked };

const isHidden = (name: string): boolean => name.startsWith('.');

export function chosenFiles(files: Iterable<File>): Picked[] {
  return [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !path.split('/').slice(1).some(isHidden));
}

async function walk(entry: FileSystemEntry, found: Picked[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder is listed a batch at a time, until one is empty.
  const batch = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await batch(); entries.length > 0; entries = await batch()) {
    for (const inner of entries) if (!isHidden(inner.name) && found.length <= MAX_FILES) await walk(inner, found);
  }
}

/** Must be called during the event, after which the browser empties the transfer. */
export async function transferredFiles({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles(files);
  const found: Picked[] = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

/** Opens archives, and reads what is worth reading. It has a worker of its own, which is ended to stop it. */
export async function gather(picked: Picked[]): Promise<Gathered | Problem> {
  const worker = startWorker();
  let cancel = (): void => {};
  const abandoned = new Promise<never>((_, reject) => {
    cancel = () => reject(new Stopped());
    worker.addEventListener('error', ({ message }) => reject(new Error(message || 'it could not be loaded')));
  });
  let progress: Progress | null = null;
  const timer = setInterval(() => useLongWork.setState({ work: { progress, cancel } }), NOTICED_MILLISECONDS);
  try {
    const onProgress = proxy((latest: Progress) => void (progress = latest));
    const answer = await Promise.race([wrap<Unpacker>(worker).unpack(picked, onProgress), abandoned]);
    return answer.ok ? answer : answer.problem;
  } catch (error) {
    return crashProblem(error);
  } finally {
    worker.terminate();
    clearInterval(timer);
    if (useLongWork.getState().work?.cancel === cancel) useLongWork.setState({ work: null });
  }
}
