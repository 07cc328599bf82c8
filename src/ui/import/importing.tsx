import { transfer } from 'comlink';
import { lazy } from 'react';
import type { Problem } from '../../manifests/problem';
import { dialogCloser, openDialog } from '../controls/overlayStore';
import { session } from '../store/session';
import { gather, type Gathered, type Picked } from './files';
import { load, PASTED, type Preview } from './imports';

const PreviewDialog = lazy(() => import('./PreviewDialog'));
const PasteDialog = lazy(() => import('./PasteDialog'));

export function openPaste(): void {
  openDialog(<PasteDialog key="paste" onText={importText} />);
}

export function showMessages(): void {
  openDialog(<PasteDialog key="messages" explains onText={importText} />);
}

/** Manifests and dumps get a preview. A scenario, a message or kubectl's text leaves nothing to choose. */
async function offer({ inputs, passedOver }: Gathered): Promise<Problem | null> {
  const buffers = inputs.flatMap(({ content }) => (typeof content === 'string' ? [] : (content.buffer as ArrayBuffer)));
  const close = dialogCloser();
  let preview: Preview | undefined;
  const refusal = await session.edit(async (_, engine) => {
    const reading = await engine.read(transfer(inputs, buffers));
    if (!reading.ok) return reading.problem;
    preview = { reading, files: inputs.map(({ name }) => name), passedOver };
    return null;
  });
  if (!preview) return refusal;
  const { addition, evident, onlyMessages } = preview.reading;
  if (onlyMessages || (evident && passedOver.length === 0))
    return (await import('./pasting')).takePaste(preview, showMessages, close);
  if (addition) openDialog(<PreviewDialog preview={preview} />);
  else {
    const refusal = await load(preview, true);
    if (refusal) return refusal;
    close();
  }
  return null;
}

export function importText(text: string): Promise<Problem | null> {
  return offer({ inputs: [{ name: PASTED, content: text }], passedOver: [] });
}

export async function importFiles(picked: Picked[] | Promise<Picked[]>): Promise<Problem | null> {
  const gathered = await Promise.resolve(picked).then(gather, () => ({
    message: 'The browser could not read that folder.',
  }));
  return 'inputs' in gathered ? offer(gathered) : gathered;
}
