import { mean, pointers, select, zoom, zoomIdentity, type D3ZoomEvent } from 'd3';

const LINE_PIXELS = 16;

/** Zooms by `factor` and brings `from` to `to`, both in pixels from the element's left. */
export type Shift = (factor: number, from: number, to: number) => void;

/** A pinch, or the wheel with Ctrl, zooms. Scrolling sideways pans, and so does dragging the cells. */
export function followGestures(element: HTMLElement, isPannable: () => boolean, shift: Shift): () => void {
  let last = zoomIdentity;
  const unzoomed = (pixel: number): number => pixel / (element.currentCSSZoom || 1);
  const begins = (event: MouseEvent & TouchEvent): boolean =>
    event.type === 'wheel'
      ? event.ctrlKey || event.metaKey
      : event.touches?.length > 1 ||
        (isPannable() && !event.button && !!(event.target as Element).closest('.heat-cells'));
  const behaviour = zoom<HTMLElement, unknown>()
    .filter(begins)
    .wheelDelta(({ deltaY }: WheelEvent) => Math.max(-0.5, Math.min(0.5, -deltaY / 50)))
    .clickDistance(4)
    .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      const to = mean(pointers(sourceEvent, element), ([x]) => x) ?? 0;
      shift(transform.k / last.k, unzoomed(last.applyX(transform.invertX(to))), unzoomed(to));
      last = transform;
    });
  const selection = select(element).call(behaviour).on('dblclick.zoom', null);

  function onWheel(event: WheelEvent): void {
    const by = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (!isPannable() || event.ctrlKey || event.metaKey || (!event.shiftKey && Math.abs(by) <= Math.abs(event.deltaY)))
      return;
    event.preventDefault();
    shift(1, by * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS), 0);
  }
  element.addEventListener('wheel', onWheel, { passive: false });
  return () => {
    selection.on('.zoom', null).property('__zoom', null);
    element.removeEventListener('wheel', onWheel);
  };
}
