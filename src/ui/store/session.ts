import { useStore } from 'zustand';
import type { ClusterView } from '../../worker/protocol/views';
import { showError } from '../controls/errors';
import { useLongWork } from '../controls/longWork';
import { createSession } from '../session/createSession';
import type { Draft } from '../session/drafts';
import { crashProblem, createEngineClient, Stopped } from '../session/engineClient';
import type { RemoteQueries } from '../session/replica';
import { startWorker } from '../session/startWorker';
import type { OpenSession, SessionState } from '../session/state';

/** The page's one session. */
export const session = createSession(createEngineClient(startWorker, (work) => useLongWork.setState({ work })));

export function useSession<T>(selector: (state: SessionState) => T): T {
  return useStore(session, selector);
}

// The panels are only mounted once a scenario is open.
export function currentSession(): OpenSession {
  return session.getState() as OpenSession;
}

export function useView(): ClusterView {
  return useSession((state) => (state as OpenSession).view);
}

export function useDraft(): Draft {
  return useSession((state) => (state as OpenSession).draft);
}

/** Gives undefined, and tells the user, if the engine fails. */
export function ask<T>(question: (engine: RemoteQueries) => Promise<T>): Promise<T | undefined> {
  return session.query(question).catch((error: unknown) => {
    if (!(error instanceof Stopped)) showError('That could not be worked out', crashProblem(error));
    return undefined;
  });
}
