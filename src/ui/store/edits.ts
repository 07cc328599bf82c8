import type { Intent } from '../../commands/intents';
import type { Problem } from '../../manifests/problem';
import type { ClusterView } from '../../worker/views';
import { crashProblem, withEngine, type RemoteEngine } from './engine';
import { complain, useMessages } from './messages';
import { currentSession, useSession, type Draft, type OpenSession } from './session';

/** Why nothing changed, or null when the edit went through. */
export type Refusal = Problem | null;

let newestEdit: Promise<Refusal> | undefined;

/** Queues a change to the session. */
export function edit(job: (engine: RemoteEngine) => Promise<Refusal>): Promise<Refusal> {
  useSession.setState(({ waiting }) => ({ waiting: waiting + 1 }));
  useMessages.setState({ complaint: null });
  newestEdit = withEngine(job)
    .catch(crashProblem)
    .finally(() => useSession.setState(({ waiting }) => ({ waiting: waiting - 1 })));
  return newestEdit;
}

function leavesPodsUnmoved(intent: Intent, before: OpenSession, view: ClusterView): boolean {
  if (view.mode === 'what-if' || intent.type === 'restart') return false;
  const running = view.workloads.some(({ placed }) => placed > 0);
  const reconfigured = JSON.stringify(view.scheduler.profiles) !== JSON.stringify(before.view.scheduler.profiles);
  return running && (before.draft.unmoved || intent.type === 'label' || reconfigured);
}

/** Plays the intent as one more step after `base`. */
export async function actOn(
  engine: RemoteEngine,
  base: OpenSession,
  intent: Intent,
  address = base.draft.address,
): Promise<Refusal> {
  const { draft, past, future } = base;
  const keep = draft.scenario.steps.length;
  const answer = await engine.act(keep, intent);
  if (!answer.ok) return answer.problem;
  const { step, view } = answer;
  if (step === null) {
    if (currentSession().draft !== draft) useSession.setState({ draft, view, past, future });
    return null;
  }
  const error = view.steps.at(-1)?.error;
  // kubectl applies what it can of a file; an import is all or nothing.
  if (error) {
    await engine.replay(keep, []);
    return { message: error };
  }
  const scenario = { ...draft.scenario, steps: [...draft.scenario.steps, step] };
  const unmoved = leavesPodsUnmoved(intent, base, view);
  useSession.setState({ draft: { scenario, address, unmoved }, view, past: [...past, draft], future: [] });

  return null;
}

/** For forms, which show a refusal themselves. */
export function attempt(intent: Intent): Promise<Refusal> {
  return edit((engine) => actOn(engine, currentSession(), intent));
}

export async function reporting(change: Promise<Refusal> | undefined): Promise<void> {
  complain('Nothing was changed', (await change) ?? null);
}

export function perform(intent: Intent): Promise<void> {
  return reporting(attempt(intent));
}

export interface Slide {
  move(intent: Intent): void;
  /** Resolves when the last value is on screen. */
  end(): Promise<void>;
}

/** However often it moves, a slide is one step. */
export function beginSlide(): Slide {
  let base: OpenSession | undefined;
  let made: Draft | undefined;
  let unsent: { intent: Intent } | undefined;
  let lastMove: Promise<Refusal> | undefined;
  useSession.setState({ sliding: true });

  return {
    move(intent) {
      if (unsent && lastMove === newestEdit) {
        unsent.intent = intent;
        return;
      }
      const move = (unsent = { intent });
      lastMove = edit(async (engine) => {
        if (unsent === move) unsent = undefined;
        // Another edit came between two moves: go on from it rather than overwrite it.
        if (!base || currentSession().draft !== made) base = currentSession();
        const refusal = await actOn(engine, base, move.intent);
        made = currentSession().draft;
        return refusal;
      });
    },
    end() {
      useSession.setState({ sliding: false });
      return reporting(lastMove);
    },
  };
}
