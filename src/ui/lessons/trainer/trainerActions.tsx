import { ListOrdered, Pencil, Presentation } from 'lucide-react';
import { lazy } from 'react';
import { closeDialog, openDialog, type MenuEntry } from '../../controls/overlayStore';
import { asWritten, revised } from '../../session/drafts';
import { reporting } from '../../store/edits';
import { setPresenting, useMode } from '../../store/mode';
import { goTo } from '../../store/playback';
import { currentSession, session } from '../../store/session';
import { writtenPosition } from '../pages';

const TrackDialog = lazy(() => import('../tracks/TrackDialog'));

/** What was tried out as a learner is left behind, and undo brings it back. */
async function startWriting(): Promise<void> {
  closeDialog();
  setPresenting(false);
  useMode.setState({ panels: true });
  await reporting(
    session.edit(({ draft, position }) => {
      if (!draft.scenario.lesson) return revised({ draft, position: 0 }, { lesson: {} });
      if (!draft.written) return null;
      return {
        draft: { ...draft, scenario: asWritten(draft), written: undefined, route: undefined, place: undefined },
        position: writtenPosition(draft, position),
      };
    }),
  );
}

/** From here on, a change is a learner's. */
export function stopWriting(): Promise<void> {
  return reporting(
    session.edit(({ draft }) =>
      draft.scenario.lesson && !draft.written ? { draft: { ...draft, written: draft.scenario }, position: 0 } : null,
    ),
  );
}

export async function startPresenting(): Promise<void> {
  closeDialog();
  // A lesson that is only being read does not wait for the engine, or a clicker's first press would be lost.
  if (currentSession().waiting > 0 || !currentSession().draft.written) await stopWriting();
  const { draft, view } = currentSession();
  if (!draft.scenario.lesson && view.position === view.steps.length) await goTo(0);
  setPresenting(true);
}

/** What a trainer can do with the open scenario. */
export function trainerActions(): Record<'write' | 'present' | 'track', MenuEntry> {
  const { lesson } = currentSession().draft.scenario;
  return {
    write: { label: lesson ? 'Edit this lesson' : 'Turn it into a lesson', icon: Pencil, run: startWriting },
    present: { label: 'Present', icon: Presentation, run: startPresenting },
    track: { label: 'Make a track…', icon: ListOrdered, run: () => openDialog(<TrackDialog />) },
  };
}
