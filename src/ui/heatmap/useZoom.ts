import { useEffect, useEffectEvent, type RefObject } from 'react';
import { useLateModule } from '../controls/useLateModule';
import type { Shift } from './zoomGestures';

/** Without them, the buttons, the keys and the scroll bar still zoom and pan. */
const loadGestures = (): Promise<typeof import('./zoomGestures') | undefined> =>
  import('./zoomGestures').catch(() => undefined);

export function useZoom(target: RefObject<HTMLElement | null>, pannable: boolean, onShift: Shift): void {
  const gestures = useLateModule(loadGestures);
  const shift = useEffectEvent(onShift);
  // Listening anew in the middle of a gesture would lose its scale, and turn a zoom out into a zoom in.
  const isPannable = useEffectEvent(() => pannable);
  useEffect(() => gestures?.followGestures(target.current as HTMLElement, isPannable, shift), [gestures, target]);
}
