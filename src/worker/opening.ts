import { loadAll, withModules } from '../model/onDemand';
import type { Scenario } from '../scenario/format';
import { decodeLink } from '../scenario/link';
import { Replay } from '../scenario/replay';
import { loadCelFor } from '../scheduler/devices/selectors';
import { refusal } from './answers';
import type { Answer, Queries } from './protocol/api';
import type { ClusterView } from './protocol/views';
import { ReplayViews } from './views/replayViews';

// All that a link's first picture takes. `.dependency-cruiser.opening.js` says what it must not import.

/** Past these, beginning again for a module would cost more than loading them all. */
const LONG_LINK = 30_000;
const SLOW_MILLISECONDS = 500;

export const readLink: Queries['readLink'] = async (fragment) => {
  if (fragment.length > LONG_LINK) await loadAll();
  return decodeLink(fragment).then((linked) => ({ ok: true, ...linked }), refusal);
};

async function play(scenario: Scenario, slowAt: number): Promise<Replay> {
  const replay = new Replay({ ...scenario, steps: [] });
  for (const step of scenario.steps) {
    if (performance.now() > slowAt) await loadAll();
    replay.play(step);
  }
  return replay;
}

/** Loads only the modules that this scenario uses. A replay that has missed one is thrown away. */
export async function open(
  scenario: Scenario,
  position: number,
): Promise<Answer<{ views: ReplayViews; view: ClusterView }>> {
  await loadCelFor(scenario);
  try {
    const replay = await withModules(() => play(scenario, performance.now() + SLOW_MILLISECONDS));
    replay.goTo(position);
    const views = new ReplayViews(replay);
    return { ok: true, views, view: await withModules(() => views.present()) };
  } catch (error) {
    return refusal(error);
  }
}
