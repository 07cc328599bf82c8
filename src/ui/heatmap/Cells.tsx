import { memo, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { ClusterView } from '../../worker/views';
import { ask } from '../store/engine';
import { pointAt, selectNodes, selectPod, selectWorkload, useFocus, useLitWorkload } from '../store/focus';
import { currentSession } from '../store/session';
import { inkOn } from '../theme/colours';
import { qualifiedName } from '../workloads/wording';
import type { Layout } from './layout';
import { figure, noSums, sumsInWords, sumsTip, type Matrix, type Measure } from './matrix';

/** In a larger matrix the empty cells are one background, so that the cost follows the pods. */
const MOST_CELLS_DRAWN_EMPTY = 700;
const MOVES: Record<string, [row: number, column: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

interface CellProps {
  column: number;
  x: number;
  width: number;
  height: number;
  /** Undefined for an empty cell. */
  fill: string | undefined;
  text: string;
  label: string;
  tip: string;
  tabbable: boolean;
}

const Cell = memo(function Cell({ column, x, width, height, fill, text, label, tip, tabbable }: CellProps) {
  return (
    <g role="gridcell" aria-colindex={column + 1} aria-label={label} data-tip={tip} tabIndex={tabbable ? 0 : undefined}>
      <rect x={x} width={width} height={height} rx={Math.min(4, width / 4)} style={{ fill }} />
      {text && (
        <text x={x + width / 2} y={height / 2} style={{ fill: fill && inkOn(fill) }}>
          {text}
        </text>
      )}
    </g>
  );
});

interface CellsProps {
  view: ClusterView;
  matrix: Matrix;
  layout: Layout;
  measure: Measure;
  colour(value: number): string;
  title: string;
}

/** Frames what is pointed at or selected in any panel. */
function Highlights({ view, matrix, layout: { x, y, width, height } }: CellsProps): ReactNode {
  const workload = useLitWorkload();
  const { pointed, nodes, pod: podKey, tab } = useFocus();
  const row = view.workloads.findIndex(({ key }) => key === workload);
  const lit = new Set([...nodes, pointed.node]);
  const pod = tab === 'why' ? view.pods?.find(({ key }) => key === podKey) : undefined;
  const podColumn = pod && matrix.columns.findIndex(({ nodes }) => nodes.includes(view.nodes[pod.node].name));
  return (
    <g className="heat-highlights" aria-hidden>
      {row >= 0 && <rect x={0.75} y={y(row)} width={width - 1.5} height={y.bandwidth()} rx={4} />}
      {matrix.columns.map(
        ({ nodes }, column) =>
          nodes.some((name) => lit.has(name)) && (
            <rect key={column} x={x(column)} y={0.75} width={x.bandwidth()} height={height - 1.5} rx={4} />
          ),
      )}
      {pod && (
        <rect
          className="chosen"
          x={x(podColumn ?? 0)}
          y={y(pod.workload)}
          width={x.bandwidth()}
          height={y.bandwidth()}
          rx={4}
        />
      )}
    </g>
  );
}

export function Cells(props: CellsProps): ReactNode {
  const { view, matrix, layout, measure, colour, title } = props;
  const { x, y, width, height, figures } = layout;
  const { rows, columns } = matrix;
  const svg = useRef<SVGSVGElement>(null);
  const [wanted, setCursor] = useState([0, 0]);
  const within = (row: number, column: number): [number, number] => [
    Math.max(0, Math.min(rows.length - 1, row)),
    Math.max(0, Math.min(columns.length - 1, column)),
  ];
  const [cursorRow, cursorColumn] = within(wanted[0], wanted[1]);
  const sparse = rows.length * columns.length > MOST_CELLS_DRAWN_EMPTY;

  function under({ currentTarget, clientX, clientY }: MouseEvent): [number, number] {
    const { left, top } = currentTarget.getBoundingClientRect();
    return within(Math.floor((clientY - top) / y.step()), Math.floor((clientX - left) / x.step()));
  }

  function point(row: number, column: number): void {
    pointAt({ workload: view.workloads[row].key, node: columns[column].node });
  }

  async function choose(row: number, column: number): Promise<void> {
    const { node } = columns[column];
    if (!node) return selectWorkload(view.workloads[row].key);
    const pods = await ask((engine) => engine.podsOn(node));
    // The engine numbers all workloads, not just those that the filter shows.
    const all = currentSession().view.workloads;
    const pod = pods?.findLast(({ workload }) => all[workload]?.key === view.workloads[row].key);
    if (pod) selectPod(pod.key);
    else selectNodes([node]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' || event.key === ' ') void choose(cursorRow, cursorColumn);
    else if (event.key in MOVES) {
      const next = within(cursorRow + MOVES[event.key][0], cursorColumn + MOVES[event.key][1]);
      flushSync(() => setCursor(next));
      svg.current?.querySelector<SVGElement>('[tabindex="0"]')?.focus();
      point(...next);
    } else return;
    event.preventDefault();
  }

  return (
    <svg
      ref={svg}
      className="heat-cells"
      width={width}
      height={height}
      role="grid"
      aria-label={title}
      aria-colcount={columns.length}
      onKeyDown={onKeyDown}
      onClick={(event) => choose(...under(event))}
      onPointerMove={(event) => point(...under(event))}
      onPointerLeave={() => pointAt({})}
      onBlur={() => pointAt({})}
    >
      {rows.map(({ cells }, row) => {
        const name = qualifiedName(view.workloads[row]);
        const drawn = sparse ? new Set([...cells.keys(), row === cursorRow ? cursorColumn : 0]) : columns.keys();
        return (
          <g key={view.workloads[row].key} role="row" transform={`translate(0,${y(row)})`}>
            {sparse && <rect width={width} height={y.bandwidth()} rx={3} />}
            {[...drawn]
              .sort((a, b) => a - b)
              .map((column) => {
                const sums = cells.get(column) ?? noSums();
                const place = `${name} ${columns[column].node ? 'on' : 'in'} ${columns[column].title}`;
                const value = sums[measure];
                return (
                  <Cell
                    key={columns[column].node ?? column}
                    column={column}
                    x={x(column) ?? 0}
                    width={x.bandwidth()}
                    height={y.bandwidth()}
                    fill={value === 0 ? undefined : colour(value)}
                    text={!figures ? '' : value !== 0 ? figure(measure, value) : sparse ? '' : '·'}
                    label={`${place}: ${sumsInWords(measure, sums)}`}
                    tip={sumsTip(place, sums)}
                    tabbable={row === cursorRow && column === cursorColumn}
                  />
                );
              })}
          </g>
        );
      })}
      <Highlights {...props} />
    </svg>
  );
}
