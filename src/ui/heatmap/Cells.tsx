import { group, range } from 'd3';
import { memo, useId, type ReactNode } from 'react';
import { capitalised } from '../../model/words';
import { RuledOut } from '../../worker/protocol/ruledOut';
import { inkOn } from '../theme/colours';
import { figure, placeInWords, sumsInWords, sumsTip } from './figures';
import { STEPS, type Layout } from './layout';
import { sumsIn, valuesIn, type Matrix, type Measure } from './matrix';

const ROOM_FOR_FIGURE: Record<Measure, number> = { pods: 0, change: 0, cpu: 32, memory: 42 };
const ROOM_FOR_GAIN = 70;

/** What every row of a heatmap is drawn by. */
export interface Plot {
  matrix: Matrix;
  layout: Layout;
  measure: Measure;
  colour(value: number): string;
  /** By workload and node, the `RuledOut` bits. */
  ruledOut?: readonly (Uint8Array | null)[];
  /** Set when `change` is what a step did, or what a fix would do. */
  changes?: 'step' | 'preview';
}

/** The bits that keep all of a row's workloads off all of a column's nodes; 0 if any may go to any. */
function ruledOutAt({ matrix, ruledOut }: Plot, row: number, column: number): number {
  let bits = 0;
  for (const workload of matrix.rows[row].members) {
    for (const node of matrix.columns[column].members) {
      const own = ruledOut?.[workload]?.[node];
      if (!own) return 0;
      bits |= own;
    }
  }
  return bits;
}

export function ruledOutInWords(bits: number): string {
  const causes = [bits & RuledOut.taint && 'a taint', bits & RuledOut.selector && 'its selector or affinity'];
  return `ruled out by ${causes.filter(Boolean).join(' and ')}`;
}

/** A cell in words: briefly, and in full. */
export function readingOf(
  plot: Plot,
  row: number,
  column: number,
  sums = sumsIn(plot.matrix, row, [column, column + 1])(column),
): [string, string] {
  const previewed = plot.changes === 'preview';
  const place = placeInWords(plot.matrix, row, column);
  const bits = ruledOutAt(plot, row, column);
  const gain =
    previewed && sums.change !== 0 && plot.measure !== 'change' ? `, ${sumsInWords('change', sums, true)}` : '';
  const out = bits ? `${sums.pods > 0 ? 'new ones are ' : ''}${ruledOutInWords(bits)}` : '';
  return [
    `${place}: ${sumsInWords(plot.measure, sums, previewed)}${gain}${out && `, ${out}`}`,
    `${sumsTip(place, sums, previewed)}${out && `\n${capitalised(out)}`}`,
  ];
}

interface CellProps {
  column: number;
  x: number;
  width: number;
  /** Undefined for an empty cell. */
  fill: string | undefined;
  state: string;
  text: string;
  gain: string | undefined;
  label: string;
  tip: string;
  tabbable: boolean;
}

const Cell = memo(function Cell({ column, x, width, fill, state, text, gain, label, tip, tabbable }: CellProps) {
  return (
    <div
      role="gridcell"
      className={`heat-cell ${state}`}
      style={{ left: x + 1, width: width - 2, background: fill, color: fill && inkOn(fill) }}
      aria-label={label}
      tabIndex={tabbable ? 0 : undefined}
      data-column={column}
      data-gain={gain}
      data-tip={tip}
    >
      {text}
    </div>
  );
});

interface CellsProps {
  plot: Plot;
  row: number;
  /** The column that the keyboard is on, if it is in this row. */
  cursor: number | undefined;
  /** The row only sums others, so it has no colour. */
  plain?: boolean;
}

function SingleCells({ plot, row, cursor, plain }: CellsProps): ReactNode {
  const { matrix, layout, measure, colour, changes } = plot;
  const sumsAt = sumsIn(matrix, row, layout.sight);
  return range(...layout.sight).map((column) => {
    const sums = sumsAt(column);
    const value = sums[measure];
    const { x, width } = layout.columns[column];
    const [label, tip] = readingOf(plot, row, column, sums);
    const gain = changes && measure !== 'change' ? sums.change : 0;
    const out = value === 0 && ruledOutAt(plot, row, column) > 0;
    return (
      <Cell
        key={column}
        column={column}
        x={x - layout.offset}
        width={width}
        fill={value === 0 || plain ? undefined : colour(value)}
        state={`${plain ? 'plain' : out ? 'ruled-out' : ''} ${gain > 0 ? 'gained' : gain < 0 ? 'lost' : ''}`}
        text={value !== 0 && width >= ROOM_FOR_FIGURE[measure] ? figure(measure, value) : ''}
        gain={gain !== 0 && width >= ROOM_FOR_GAIN ? figure('change', gain) : undefined}
        label={label}
        tip={tip}
        tabbable={column === cursor}
      />
    );
  });
}

/** Too narrow for figures: one path for each colour, and one element for the keyboard and the screen reader. */
function Strip({ plot, row, cursor, plain }: CellsProps): ReactNode {
  const { matrix, layout, measure, colour, changes } = plot;
  const hatch = useId();
  const [from] = layout.sight;
  const values = valuesIn(matrix, row, measure, layout.sight);
  const gains = changes && measure !== 'change' ? valuesIn(matrix, row, 'change', layout.sight) : undefined;
  const gap = layout.step < 8 ? 0 : 1;
  const path = (columns: number[]): string =>
    columns
      .map((column) => `M${layout.columns[column].x - layout.offset} 0h${layout.step - gap}v99h${gap - layout.step}z`)
      .join('');
  const seen = range(...layout.sight);
  const fillOf = (column: number): string =>
    values[column - from] === 0
      ? ruledOutAt(plot, row, column)
        ? `url(#${hatch})`
        : 'var(--surface)'
      : plain
        ? 'var(--line)'
        : colour(values[column - from]);
  const label = cursor === undefined ? matrix.rows[row].title : readingOf(plot, row, cursor)[0];
  return (
    <svg role="gridcell" className="heat-strip" aria-label={label} tabIndex={cursor === undefined ? undefined : 0}>
      <pattern id={hatch} width={5} height={5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width={1} height={5} />
      </pattern>
      {[...group(seen, fillOf)].map(([fill, columns]) => (
        <path key={fill} d={path(columns)} style={{ fill }} />
      ))}
      {gains && <path className="gained" d={path(seen.filter((column) => gains[column - from] > 0))} />}
      {cursor !== undefined && <path className="heat-cursor" d={path([cursor])} />}
    </svg>
  );
}

export const Cells = memo(function Cells(props: CellsProps): ReactNode {
  return props.plot.layout.step >= STEPS.single ? <SingleCells {...props} /> : <Strip {...props} />;
});
