import { max } from 'd3';
import { memo, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useSize } from '../controls/useSize';
import { pointAt } from '../store/focus';
import { inkOn } from '../theme/colours';
import { useMediaQuery } from '../theme/useMediaQuery';
import { Axes } from './Axes';
import { cellUnder, chooseCell, moved, pointAtCell, within, type Cursor } from './choosing';
import { cellFigure, placeInWords, sumsInWords, sumsTip } from './figures';
import { Highlights } from './Highlights';
import { clamp, roomForFigure, rowHeadWidth, WIDEST_COLUMN, type Axis, type Look, type Plot } from './layout';
import { useShades } from './Legend';
import { largest, sumsAt, type Matrix } from './matrix';

const GAP = 2;

interface CellProps {
  x: number;
  width: number;
  height: number;
  /** Undefined for an empty cell. */
  fill: string | undefined;
  changed: boolean;
  text: string;
  label: string;
  tip: string;
  tabbable: boolean;
}

const Cell = memo(function Cell({ x, width, height, fill, changed, text, label, tip, tabbable }: CellProps) {
  return (
    <g role="gridcell" aria-label={label} data-tip={tip} tabIndex={tabbable ? 0 : undefined}>
      <rect className={changed ? 'changed' : undefined} x={x} width={width} height={height} rx={4} style={{ fill }} />
      <text x={x + width / 2} y={height / 2} style={{ fill: fill && inkOn(fill) }}>
        {text}
      </text>
    </g>
  );
});

function Cells(plot: Plot): ReactNode {
  const { matrix, x, y, measure, colour, title, use } = plot;
  const svg = useRef<SVGSVGElement>(null);
  const [wanted, setCursor] = useState<Cursor>([0, 0]);
  const cursor = within(matrix, wanted);
  const linked = use === 'linked';
  const previewed = use === 'preview';

  function onKeyDown(event: KeyboardEvent): void {
    const next = moved(matrix, cursor, event.key);
    if (next) {
      flushSync(() => setCursor(next));
      svg.current?.querySelector<SVGElement>('[tabindex="0"]')?.focus();
      if (linked) pointAtCell(matrix, next);
    } else if (linked && (event.key === 'Enter' || event.key === ' ')) void chooseCell(matrix, cursor);
    else return;
    event.preventDefault();
  }

  return (
    <svg
      ref={svg}
      className={`heat-cells ${use}`}
      width={x.length}
      height={y.length}
      role="grid"
      aria-label={title}
      onKeyDown={onKeyDown}
      {...(linked && {
        onClick: (event: MouseEvent) => chooseCell(matrix, cellUnder(plot, event)),
        onPointerMove: (event: MouseEvent) => pointAtCell(matrix, cellUnder(plot, event)),
        onPointerLeave: () => pointAt({}),
        onBlur: () => pointAt({}),
      })}
    >
      {matrix.rows.map(({ workload, title }, row) => (
        <g key={workload?.key ?? title} role="row" transform={`translate(0,${row * y.step + GAP / 2})`}>
          {matrix.columns.map(({ node }, column) => {
            const sums = sumsAt(matrix, row, column);
            const place = placeInWords(matrix, row, column);
            const value = sums[measure];
            const change = previewed ? sums.change : 0;
            const changeInWords = change === 0 ? '' : `, ${sumsInWords('change', sums, true)}`;
            return (
              <Cell
                key={node ?? column}
                x={column * x.step + GAP / 2}
                width={x.step - GAP}
                height={y.step - GAP}
                fill={value === 0 ? undefined : colour(value)}
                changed={change !== 0}
                text={value === 0 && change === 0 ? '·' : cellFigure(measure, value, change)}
                label={`${place}: ${sumsInWords(measure, sums, previewed)}${measure === 'change' ? '' : changeInWords}`}
                tip={sumsTip(place, sums, previewed)}
                tabbable={row === cursor[0] && column === cursor[1]}
              />
            );
          })}
        </g>
      ))}
      {linked && <Highlights {...plot} />}
    </svg>
  );
}

const whole = (count: number, step: number): Axis => ({ count, step, offset: 0, length: count * step });

/** Every cell is an element with its figure, which a screen reader can walk through. */
export function SmallGrid({ matrix, ...look }: Look & { matrix: Matrix }): ReactNode {
  const { rows, columns } = matrix;
  const [frame, { width }] = useSize();
  const low = useMediaQuery('(max-height: 780px)');
  const colour = useShades(look.measure, look.most ?? largest(matrix, look.measure));
  const headWidth = rowHeadWidth(max(rows, ({ brief }) => brief.length) ?? 0, width);
  const x = whole(columns.length, clamp((width - headWidth - 1) / columns.length, roomForFigure(look), WIDEST_COLUMN));
  const y = whole(rows.length, low || rows.length > 8 ? 20 : 26);
  const plot = { ...look, matrix, x, y, colour };
  return (
    <div ref={frame} className="heat-frame">
      <Axes plot={plot} headWidth={headWidth}>
        <Cells {...plot} />
      </Axes>
    </div>
  );
}
