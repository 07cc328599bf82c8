import type { Problem } from '../../manifests/problem';
import { asEvents } from '../../messages/wording';
import { revised } from '../session/drafts';
import { selectPod } from '../store/focus';
import { currentSession, session } from '../store/session';
import { load, PASTED, useImports, type Preview } from './imports';
import { keepMessages, pastedMessages } from './pastedMessages';

/** Messages that were pasted before there was a cluster join it now, in the same step of Undo. */
async function joinEvents(events: string): Promise<void> {
  await session.amend(async (present, engine) => {
    const reading = await engine.read([{ name: PASTED, content: events }]);
    return reading.ok && reading.sum ? revised(present, reading.sum) : null;
  });
  useImports.setState(({ report }) => ({ report: report && { ...report, result: currentSession().draft.scenario } }));
}

function openOnPendingPod({ scenario }: Preview['reading']): void {
  const recorded = currentSession().view.pending.flatMap(({ recorded, pods }) => (recorded ? pods : []));
  const names = new Set(scenario.objects.flatMap((object) => (object.kind === 'Pod' ? object.metadata.name : [])));
  const pod = recorded.find(({ name }) => names.has(name)) ?? recorded.at(0);
  if (pod) selectPod(pod.key);
}

/** Gives the best answer that a paste supports, where there is nothing to ask first. */
export async function takePaste(
  preview: Preview,
  showMessages: () => void,
  close: () => void,
): Promise<Problem | null> {
  const { reading } = preview;
  const { messages, onlyMessages, evident } = reading;
  const earlier = pastedMessages();
  // A message alone is no reason to leave the cluster that is open.
  if (onlyMessages && !(evident === 'add' && currentSession().view.pastes)) keepMessages(messages, earlier);
  else {
    const refusal = await load(preview, evident === 'replace');
    if (refusal) return refusal;
    const events = evident === 'replace' && asEvents(earlier);
    if (events) await joinEvents(events);
    openOnPendingPod(reading);
  }
  if (onlyMessages || (messages.length > 0 && currentSession().view.nodes.length === 0)) showMessages();
  else close();
  return null;
}
