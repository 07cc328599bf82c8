import { useLayoutEffect, useRef, type RefObject } from 'react';
import { create } from 'zustand';
import type { ClusterView, StepChange } from '../../worker/protocol/views';
import { useLateModule } from '../controls/useLateModule';
import { currentSession } from '../store/session';
import { OTHER_PODS } from '../theme/colours';
import { podColour } from './columns/stackFill';
import { useStage } from './options';

/** Without them, pods are simply where they belong. */
const loadFlights = (): Promise<typeof import('./flights') | undefined> => import('./flights').catch(() => undefined);

/** Counts the requests to play the last step's motion again. */
const useReplays = create<{ count: number }>(() => ({ count: 0 }));

export const hasMotion = (change: StepChange | null): boolean =>
  !!change && change.moves.length + change.newNodes.length + change.goneNodes.length > 0;

export function playAgain(): void {
  useReplays.setState(({ count }) => ({ count: count + 1 }));
}

/** Plays a step's moves when it is made or reached going forward, and again on request. */
export function useFlights(stage: RefObject<HTMLElement | null>, view: ClusterView): void {
  const flights = useLateModule(loadFlights);
  const replays = useReplays(({ count }) => count);
  const last = useRef({ view, replays });

  useLayoutEffect(() => {
    const before = last.current;
    last.current = { view, replays };
    const { change, position, workloads } = view;
    const forward = change !== before.view.change && position >= before.view.position && !currentSession().sliding;
    const due = (forward || replays !== before.replays) && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (!due || !change || !hasMotion(change) || !flights || !stage.current) return;
    const stop = flights.play(stage.current, change, (key) => {
      const workload = workloads.find((one) => one.key === key);
      return workload ? podColour(workload) : OTHER_PODS;
    });
    // Their routes were measured at the start, and lead to other nodes once the columns move.
    const unsubscribe = useStage.subscribe(({ viewport }, before) => viewport === before.viewport || stop());
    return () => {
      unsubscribe();
      stop();
    };
  }, [stage, view, replays, flights]);
}
