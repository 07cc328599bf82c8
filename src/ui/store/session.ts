import { create } from 'zustand';
import type { Scenario } from '../../scenario/format';
import type { ClusterView } from '../../worker/views';

/** One entry of the undo history. */
export interface Draft {
  scenario: Scenario;
  /** Imported scenarios are `withheld` from the address; `shared` ones go there whatever their size. */
  address: 'automatic' | 'withheld' | 'shared';
  /** A label or the profile changed under running pods, which stayed where they were. */
  unmoved: boolean;
}

export interface Session {
  /** Null until the first scenario has opened, as is `view`. */
  draft: Draft | null;
  view: ClusterView | null;
  past: Draft[];
  future: Draft[];
  /** Edits that the engine has yet to answer. */
  waiting: number;
  sliding: boolean;
}

export const useSession = create<Session>(() => ({
  draft: null,
  view: null,
  past: [],
  future: [],
  waiting: 0,
  sliding: false,
}));

export type OpenSession = Session & { draft: Draft; view: ClusterView };

// The panels are only mounted once a scenario is open.
export function currentSession(): OpenSession {
  return useSession.getState() as OpenSession;
}

export function useView(): ClusterView {
  return useSession((session) => (session as OpenSession).view);
}

export function useDraft(): Draft {
  return useSession((session) => (session as OpenSession).draft);
}
