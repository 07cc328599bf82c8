import { mean, pointers, select, zoom, zoomIdentity, type D3ZoomEvent } from 'd3';
import { useEffect, useEffectEvent, type RefObject } from 'react';
import type { Point } from './viewport';

const LINE_PIXELS = 16;

/** Zooms by `factor` and brings `from` to `to`. False when nothing moved. */
export type Shift = (factor: number, from: Point, to: Point) => boolean;

/** Dragging pans; a pinch, or the wheel with Ctrl, zooms; the bare wheel scrolls, as it does everywhere else. */
export function useZoom(target: RefObject<HTMLElement | null>, onShift: Shift): void {
  const shift = useEffectEvent(onShift);
  useEffect(() => {
    const element = target.current as HTMLElement;
    let last = zoomIdentity;
    const unzoomed = (point: Point): Point => point.map((pixel) => pixel / (element.currentCSSZoom || 1)) as Point;
    const behaviour = zoom<HTMLElement, unknown>()
      .filter((event: MouseEvent) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => Math.max(-0.5, Math.min(0.5, -deltaY / 50)))
      .clickDistance(4)
      .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
        const fingers = pointers(sourceEvent, element);
        const to = [0, 1].map((axis) => mean(fingers, (finger) => finger[axis]) ?? 0) as Point;
        shift(transform.k / last.k, unzoomed(last.apply(transform.invert(to))), unzoomed(to));
        last = transform;
      });
    const selection = select(element).call(behaviour).on('dblclick.zoom', null);

    function onWheel(event: WheelEvent): void {
      if (event.ctrlKey || event.metaKey) return;
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
      const by: Point = event.shiftKey ? [event.deltaX || event.deltaY, 0] : [event.deltaX, event.deltaY];
      if (shift(1, [by[0] * unit, by[1] * unit], [0, 0])) event.preventDefault();
    }
    element.addEventListener('wheel', onWheel, { passive: false });
    return () => {
      selection.on('.zoom', null).property('__zoom', null);
      element.removeEventListener('wheel', onWheel);
    };
  }, [target]);
}
