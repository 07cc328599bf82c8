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

function leavesPodsUnmoved(intent: Intent, before: Draft, view: ClusterView): boolean {
  if (view.mode === 'what-if' || intent.type === 'restart') return false;
  const running = view.workloads.some(({ placed }) => placed > 0);
  return running && (before.unmoved || intent.type === 'label' || intent.type === 'setProfile');
}

/** Plays the intent as one more step after `base`. */
export async function actOn(
  engine: RemoteEngine,
  base: OpenSession,
  intent: Intent,
  address = base.draft.address,
): Promise<Refusal> {
  const { draft, past, future } = base;
  const answer = await engine.act(draft.scenario.steps.length, intent);
  if (!answer.ok) return answer.problem;
  const { step, view } = answer;
  if (step === null) {
    if (currentSession().draft !== draft) useSession.setState({ draft, view, past, future });
    return null;
  }
  const scenario = { ...draft.scenario, steps: [...draft.scenario.steps, step] };
  const unmoved = leavesPodsUnmoved(intent, draft, view);
  useSession.setState({ draft: { scenario, address, unmoved }, view, past: [...past, draft], future: [] });
  const error = view.steps.at(-1)?.error;
  if (error) complain('That step failed', { message: error });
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
