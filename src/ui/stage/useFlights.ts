import { useEffect, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { create } from 'zustand';
import type { ClusterView, StepChange } from '../../worker/protocol/views';
import { currentSession } from '../store/session';
import { OTHER_PODS } from '../theme/colours';
import { podColour } from './columns/stackFill';

/** Counts the requests to play the last step's motion again. */
const useReplays = create<{ count: number }>(() => ({ count: 0 }));

export const hasMotion = (change: StepChange | null): boolean =>
  !!change && change.moves.length + change.newNodes.length + change.goneNodes.length > 0;

export function playAgain(): void {
  useReplays.setState(({ count }) => ({ count: count + 1 }));
}

/** Plays a step's moves when it is made or reached going forward, and again on request. */
export function useFlights(stage: RefObject<HTMLElement | null>, view: ClusterView): void {
  const [flights, setFlights] = useState<typeof import('./flights')>();
  const replays = useReplays(({ count }) => count);
  const last = useRef({ view, replays });
  // Motion can wait until the first picture is drawn. Without it, pods are simply where they belong.
  useEffect(() => void import('./flights').then(setFlights, () => undefined), []);

  useLayoutEffect(() => {
    const before = last.current;
    last.current = { view, replays };
    const { change, position, workloads } = view;
    const forward = change !== before.view.change && position >= before.view.position && !currentSession().sliding;
    const due = (forward || replays !== before.replays) && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (!due || !change || !hasMotion(change) || !flights || !stage.current) return;
    return flights.play(stage.current, change, (key) => {
      const workload = workloads.find((one) => one.key === key);
      return workload ? podColour(workload) : OTHER_PODS;
    });
  }, [stage, view, replays, flights]);
}
