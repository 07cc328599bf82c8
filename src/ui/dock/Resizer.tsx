import { useRef, type ReactNode } from 'react';

const LEAST = 18;
const MOST = 70;

/** The dock's upper edge. `percent` is of the window's height. */
export function Resizer({ percent, onChange }: { percent: number; onChange(percent: number): void }): ReactNode {
  const grab = useRef({ y: 0, percent });
  const resize = (wanted: number): void => onChange(Math.max(LEAST, Math.min(MOST, wanted)));
  return (
    <div
      className="dock-resizer"
      role="separator"
      tabIndex={0}
      aria-label="Height of the dock"
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(percent)}
      onPointerDown={({ currentTarget, pointerId, clientY }) => {
        currentTarget.setPointerCapture(pointerId);
        grab.current = { y: clientY, percent };
      }}
      onPointerMove={({ currentTarget, pointerId, clientY }) => {
        if (currentTarget.hasPointerCapture(pointerId))
          resize(grab.current.percent + (100 * (grab.current.y - clientY)) / innerHeight);
      }}
      onKeyDown={(event) => {
        const by = { ArrowUp: 5, ArrowDown: -5 }[event.key];
        if (!by) return;
        event.preventDefault();
        resize(percent + by);
      }}
    />
  );
}
