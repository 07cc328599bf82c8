import type { Scenario } from '../../scenario/format';
import type { Answer } from '../../worker/api';
import type { ClusterView } from '../../worker/views';
import { edit, type Refusal } from './edits';
import type { RemoteEngine } from './engine';
import { focusOnOpening } from './focus';
import { forgetLanes } from './grouping';
import { complain, useMessages } from './messages';
import { currentSession, useSession, type Draft } from './session';

function sameStart(a: Scenario, b: Scenario): boolean {
  return (['objects', 'release', 'seed', 'mode', 'title'] as const).every((field) => a[field] === b[field]);
}

/** Brings the engine to `target`, replaying no more than what differs. */
async function travel(engine: RemoteEngine, target: Scenario): Promise<Answer<{ view: ClusterView }>> {
  const present = useSession.getState().draft?.scenario;
  if (!present || !sameStart(present, target)) return engine.open(target);
  const differing = target.steps.findIndex((step, index) => step !== present.steps[index]);
  const keep = differing === -1 ? target.steps.length : differing;
  return { ok: true, view: await engine.replay(keep, target.steps.slice(keep)) };
}

function record(draft: Draft, view: ClusterView): void {
  useSession.setState(({ draft: before, past }) => ({
    draft,
    view,
    past: before ? [...past, before] : [],
    future: [],
  }));
}

/** Makes another scenario, which the engine already has open, the present one. */
export function adopt(scenario: Scenario, view: ClusterView, address: Draft['address']): void {
  useMessages.setState({ hint: false, drifted: false });
  forgetLanes();
  focusOnOpening(view);
  record({ scenario, address, unmoved: false }, view);
}

export async function openStarter(name: 'example' | 'empty'): Promise<void> {
  const refusal = await edit(async (engine) => {
    const scenario = await engine.starter(name);
    const answer = await engine.open(scenario);
    if (!answer.ok) return answer.problem;
    adopt(scenario, answer.view, 'automatic');
    useMessages.setState({ hint: name === 'example' });
    return null;
  });
  complain('The cluster could not be opened', refusal);
}

/** Replays the scenario under another release or seed, or without its steps. */
export function revise(changes: Partial<Pick<Scenario, 'release' | 'seed' | 'steps'>>): Promise<Refusal> {
  return edit(async (engine) => {
    const { draft } = currentSession();
    const scenario = { ...draft.scenario, ...changes };
    const answer = await travel(engine, scenario);
    if (!answer.ok) return answer.problem;
    record({ ...draft, scenario, unmoved: draft.unmoved && !changes.steps }, answer.view);
    return null;
  });
}

export async function stepBack(engine: RemoteEngine): Promise<Refusal> {
  const { draft, past, future } = currentSession();
  const target = past.at(-1);
  if (!target) return null;
  const answer = await travel(engine, target.scenario);
  if (!answer.ok) return answer.problem;
  useSession.setState({ draft: target, view: answer.view, past: past.slice(0, -1), future: [draft, ...future] });
  return null;
}

async function stepForward(engine: RemoteEngine): Promise<Refusal> {
  const { draft, past, future } = currentSession();
  const target = future.at(0);
  if (!target) return null;
  const answer = await travel(engine, target.scenario);
  if (!answer.ok) return answer.problem;
  useSession.setState({ draft: target, view: answer.view, past: [...past, draft], future: future.slice(1) });
  return null;
}

export async function undo(): Promise<void> {
  complain('That could not be undone', await edit(stepBack));
}

export async function redo(): Promise<void> {
  complain('That could not be redone', await edit(stepForward));
}
