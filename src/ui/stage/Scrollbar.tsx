import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Viewport } from '../heatmap/layout';
import { useStage } from './options';
import type { Picture } from './picture';
import { scrollViewport } from './useViewport';

/** The browser's own scroll bar, for columns that reach beyond the stage. */
export function Scrollbar({ picture: { layout } }: { picture: Picture }): ReactNode {
  const { offset, length, width } = layout;
  const bar = useRef<HTMLDivElement>(null);
  /** Where the bar was last put or found, which tells the user's scrolling from the echo of ours. */
  const known = useRef(0);
  const scrolledTo = useRef<Viewport>(null);
  // Scrolling lays the picture out. Here that shares a task with the short commit, and not with the long paint.
  useLayoutEffect(() => {
    const { viewport } = useStage.getState();
    // The picture lags behind a bar that is being dragged, and must not pull it back.
    const lags = viewport === scrolledTo.current && viewport.offset !== offset;
    if (!bar.current || lags || Math.abs(bar.current.scrollLeft - offset) < 1) return;
    bar.current.scrollLeft = known.current = offset;
  }, [offset, length]);
  return (
    length > width && (
      <div
        ref={bar}
        className="lane-scroller"
        role="group"
        aria-label="Scroll the nodes"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollLeft } }) => {
          if (Math.abs(scrollLeft - known.current) < 1) return;
          known.current = scrollLeft;
          scrolledTo.current = { ...useStage.getState().viewport, offset: scrollLeft };
          scrollViewport(scrolledTo.current);
        }}
      >
        <div style={{ width: length }} />
      </div>
    )
  );
}
