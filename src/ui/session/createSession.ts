import type { StoreApi } from 'zustand/vanilla';
import type { Intent } from '../../scenario/editing/intents';
import type { Problem } from '../../manifests/problem';
import type { Starter } from '../../scenario/starters';
import type { ConsoleEntry } from '../../worker/protocol/timelineViews';
import { appended, newDraft, type Draft, type DraftAt } from './drafts';
import type { EngineClient } from './engineClient';
import { actOn, beginSlide, type Slide } from './gestures';
import { createPlayback, type Playback } from './playback';
import type { RemoteQueries, Replica } from './replica';
import { presentOf, type SessionState } from './state';
import { SessionWriter, type UndoStacks } from './writer';

/** What to show next, why not, or null to leave things as they are. */
export type Proposal = DraftAt | Problem | null;

/** It is called when its turn comes, so that quick changes all count. */
export type Change = (present: DraftAt, engine: RemoteQueries) => Proposal | Promise<Proposal>;

export type Typing = (change: Change) => Promise<Problem | null>;

/** The only writer of the scenario and the position. A change resolves to why it was refused, or to null. */
export interface Session extends Omit<StoreApi<SessionState>, 'setState'> {
  playback: Playback;
  /** Rejects when the worker fails or is stopped. */
  query<T>(question: (engine: RemoteQueries) => Promise<T>): Promise<T>;
  /** Has the worker fetch the rest of its code. A failure is left for the call that needs the code to report. */
  preload(): void;
  openStarter(name: Starter): Promise<Problem | null>;
  /** Shows another draft. As an edit, it can be undone. */
  open(find: (engine: RemoteQueries) => Proposal | Promise<Proposal>): Promise<Problem | null>;
  edit(change: Change): Promise<Problem | null>;
  /** An edit that is part of the one before it, and is undone with it. */
  amend(change: Change): Promise<Problem | null>;
  /** Plays a gesture as one more step. */
  act(intent: Intent, address?: Draft['address']): Promise<Problem | null>;
  beginSlide(): Slide;
  /** For a field: each change takes the place of the one before, and all are undone together. */
  beginTyping(): Typing;
  /** Runs typed commands. `from` is the position that they started at. */
  run(text: string): Promise<{ refusal: Problem | null; entries: ConsoleEntry[]; from: number }>;
  undo(): Promise<Problem | null>;
  redo(): Promise<Problem | null>;
}

export function createSession(engine: EngineClient): Session {
  const writer = new SessionWriter(engine);
  const { getState, getInitialState, subscribe } = writer.store;

  async function accept(replica: Replica, proposal: Proposal, stacks?: UndoStacks): Promise<Problem | null> {
    return proposal && 'draft' in proposal ? writer.commit(replica, proposal, stacks) : proposal;
  }

  async function propose(replica: Replica, change: Change): Promise<Proposal> {
    return change(presentOf(writer.state), await writer.queries(replica));
  }

  return {
    getState,
    getInitialState,
    subscribe,
    playback: createPlayback(writer),
    query: (question) => engine.enqueue(async (replica) => question(await writer.queries(replica))),
    preload: () => void engine.enqueue((replica) => replica.preload()).catch(() => undefined),
    openStarter: (name) =>
      writer.change(async (replica) => writer.commit(replica, newDraft(await replica.openStarter(name), 'automatic'))),
    open: (find) => writer.change(async (replica) => accept(replica, await find(await replica.queries()))),
    edit: (change) => writer.change(async (replica) => accept(replica, await propose(replica, change))),
    amend: (change) => writer.change(async (replica) => accept(replica, await propose(replica, change), writer.state)),
    act: (intent, address) => writer.change((replica) => actOn(writer, replica, writer.state, intent, address)),
    beginSlide: () => beginSlide(writer),
    beginTyping() {
      let made: Draft | undefined;
      return writer.coalesced(async (replica, change) => {
        const before = writer.state;
        const refusal = await accept(
          replica,
          await propose(replica, change),
          before.draft === made ? before : undefined,
        );
        if (writer.state.draft !== before.draft) made = writer.state.draft;
        return refusal;
      });
    },
    async run(text) {
      let ran = { entries: [] as ConsoleEntry[], from: 0 };
      const refusal = await writer.change(async (replica) => {
        const present = presentOf(writer.state);
        const answer = await replica.run(present.draft.scenario, present.position, text);
        if (!answer.ok) return answer.problem;
        ran = { entries: answer.entries, from: present.position };
        return answer.steps.length > 0 ? writer.commit(replica, appended(present, answer.steps)) : null;
      });
      return { refusal, ...ran };
    },
    undo: () =>
      writer.change((replica) => {
        const { past, future } = writer.state;
        const stacks = { past: past.slice(0, -1), future: [presentOf(writer.state), ...future] };
        return accept(replica, past.at(-1) ?? null, stacks);
      }),
    redo: () =>
      writer.change((replica) => {
        const { past, future } = writer.state;
        const stacks = { past: [...past, presentOf(writer.state)], future: future.slice(1) };
        return accept(replica, future.at(0) ?? null, stacks);
      }),
  };
}
