import { showError } from '../controls/errors';
import { saving } from '../saved/saving';
import { openStarter } from '../store/edits';
import { useMessages } from '../store/messages';
import { addressOf, flagsInAddress, presentFragment, useMode } from '../store/mode';
import { session } from '../store/session';
import { followAddress, type FragmentHistory } from './address';
import { keepHistoryStateOverReload } from './historyState';
import { openRoute } from './routes';

const browserHistory: FragmentHistory = {
  state: () => history.state,
  fragment: presentFragment,
  // A frame shares its history with the page around it.
  push: (state, fragment) =>
    history[useMode.getState().embed ? 'replaceState' : 'pushState'](state, '', addressOf(fragment)),
  replace: (state, fragment) => history.replaceState(state, '', fragment === undefined ? null : addressOf(fragment)),
};

async function openDefault(): Promise<void> {
  await openStarter('example');
  useMessages.setState({ landed: true });
}

/** Opens what the address holds, and from then on keeps the two in step. */
export function startRouting(): void {
  keepHistoryStateOverReload();
  const openEntry = followAddress({ session, saving, history: browserHistory, openRoute, openDefault });
  async function navigate(): Promise<void> {
    useMode.setState(flagsInAddress());
    const title = presentFragment() ? 'This link could not be opened' : 'That scenario could not be opened';
    showError(title, await openEntry());
  }
  addEventListener('popstate', navigate);
  // Once the first picture is painted.
  void navigate().then(() => requestAnimationFrame(() => setTimeout(session.preload)));
}
