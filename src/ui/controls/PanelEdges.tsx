import { useRef, type ReactNode } from 'react';
import { Resizer } from './Resizer';
import { useSize } from './useSize';

const WIDEST_SHARE = 0.34;

interface EdgeProps {
  /** The panel's area in the workspace's grid, whose width is `--<area>-width`. */
  area: 'workloads' | 'inspector';
  edge: 'left' | 'right';
  least: number;
}

function Edge({ area, edge, least }: EdgeProps): ReactNode {
  const [gauge, { width }] = useSize();
  const holder = useRef<HTMLDivElement>(null);
  const resize = (width: number | undefined): void =>
    holder.current?.parentElement?.style.setProperty(
      `--${area}-width`,
      width ? `min(${width}px, ${WIDEST_SHARE * 100}vw)` : null,
    );
  return (
    <div ref={holder} className="panel-edge" style={{ gridColumn: area }}>
      <div ref={gauge} />
      <Resizer
        label={`Width of the ${area}`}
        edge={edge}
        size={width}
        limits={[least, Math.floor(innerWidth * WIDEST_SHARE)]}
        onChange={resize}
      />
    </div>
  );
}

/** The edges of the workspace's side panels. */
export function PanelEdges(): ReactNode {
  return (
    <>
      <Edge area="workloads" edge="right" least={220} />
      <Edge area="inspector" edge="left" least={300} />
    </>
  );
}
