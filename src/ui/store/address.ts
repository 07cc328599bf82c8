import { create } from 'zustand';
import { edit } from './edits';
import { ask } from './engine';
import { adopt, openStarter } from './history';
import { complain, useMessages } from './messages';
import { currentSession, useSession, type Draft } from './session';

const LONGEST_UNSHARED_FRAGMENT = 16_000;
const QUIET_MILLISECONDS = 200;

/** `behind`: a reload would not bring the scenario back. */
export const useAddress = create(() => ({ behind: false }));

let written: Draft | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

function write(draft: Draft, fragment: string): void {
  written = draft;
  history.replaceState(null, '', location.pathname + location.search + fragment);
  useAddress.setState({ behind: fragment === '' });
}

function updateAddress(): void {
  void ask(async (engine) => {
    const { draft, sliding } = currentSession();
    if (draft === written || sliding) return;
    const before = location.hash;
    const fragment = draft.address === 'withheld' ? '' : await engine.link();
    // A link pasted in the meantime is about to be opened, and must not be overwritten.
    if (location.hash !== before) return;
    write(draft, draft.address === 'shared' || fragment.length <= LONGEST_UNSHARED_FRAGMENT ? fragment : '');
  });
}

/** The scenario's fragment, which the address holds from now on. */
export function shareFragment(): Promise<string | undefined> {
  return ask(async (engine) => {
    const fragment = await engine.link();
    const draft: Draft = { ...currentSession().draft, address: 'shared' };
    write(draft, fragment);
    useSession.setState({ draft });
    return fragment;
  });
}

async function openAddress(fragment: string): Promise<void> {
  clearTimeout(timer);
  const refusal = fragment
    ? await edit(async (engine) => {
        const answer = await engine.openLink(fragment);
        if (!answer.ok) return answer.problem;
        adopt(answer.scenario, answer.view, 'shared');
        useMessages.setState({ drifted: answer.drifted });
        return null;
      })
    : null;
  const keptOpen = refusal !== null && useSession.getState().draft !== null;
  if (!fragment || (refusal && !keptOpen)) await openStarter('example');
  complain('This link could not be opened', refusal);
  // The address stays as it was given, even when damaged, until the next edit.
  written = useSession.getState().draft;
  useAddress.setState({ behind: keptOpen });
}

/** Opens what the address holds, and from then on keeps the two in step. */
export function followAddress(): void {
  void openAddress(location.hash);
  addEventListener('hashchange', ({ newURL }) => void openAddress(new URL(newURL).hash));
  useSession.subscribe(({ draft, sliding }, before) => {
    if (draft === before.draft && sliding === before.sliding) return;
    clearTimeout(timer);
    timer = setTimeout(updateAddress, QUIET_MILLISECONDS);
  });
}
