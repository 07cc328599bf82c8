import { max, sum } from 'd3';
import type { ReactNode } from 'react';
import { shortNodeName } from '../nodes/names';
import { pointing, selectNodes, useFocus, useLitWorkload } from '../store/focus';
import { tinted, workloadColour } from '../theme/colours';
import { chooseRow } from './choosing';
import { figure, sumsInWords, sumsTip } from './figures';
import { gapOf, inSight, LETTER_WIDTH, NAME_GAP, nameDirection, roomForFigure, startOf, type Plot } from './layout';

const GROUP_HEIGHT = 20;
const NAME_HEIGHTS = { level: 20, upright: 58, none: 2 };
const TOTAL_HEIGHT = 24;
const LINE_HEIGHT = 16;

function ColumnHeads(plot: Plot): ReactNode {
  const { matrix, x, use } = plot;
  const linked = use === 'linked';
  const names = nameDirection(plot);
  const lit = useFocus(({ pointed }) => linked && names !== 'none' && pointed.node);
  const height = (matrix.groups.length > 0 ? GROUP_HEIGHT : 0) + NAME_HEIGHTS[names];
  const letters = names === 'level' ? Math.floor((x.step - NAME_GAP) / LETTER_WIDTH) : 9;
  return (
    <svg className="heat-heads" width={x.length} height={height} aria-hidden>
      {matrix.groups.map(({ title, first, count }) => {
        const left = Math.max(0, startOf(x, first));
        const span = Math.min(x.length, startOf(x, first + count)) - left - 6;
        return (
          span > -6 && (
            <g key={first} transform={`translate(${left + 3})`} data-tip={title}>
              <text className="heat-group" x={span / 2} y={8}>
                {span > 3 * LETTER_WIDTH && shortNodeName(title, Math.floor(span / LETTER_WIDTH))}
              </text>
              <line x2={Math.max(1, span)} y1={GROUP_HEIGHT - 1.5} y2={GROUP_HEIGHT - 1.5} />
            </g>
          )
        );
      })}
      <g transform={names === 'upright' ? 'rotate(-90)' : undefined}>
        {names !== 'none' &&
          inSight(x).map((column) => {
            const { title, node, nodes } = matrix.columns[column];
            const centre = startOf(x, column + 0.5);
            return (
              <text
                key={column}
                className={`heat-name ${names} ${node && node === lit ? 'lit' : ''}`}
                x={names === 'level' ? centre : 3 - height}
                y={names === 'level' ? height - 10 : centre}
                data-tip={title.length > letters ? title : undefined}
                {...(linked && { ...pointing({ node }), onClick: () => selectNodes(nodes) })}
              >
                {shortNodeName(title, letters)}
              </text>
            );
          })}
      </g>
    </svg>
  );
}

/** Where rows are thinner than a line of text, only every few are named. */
function RowHeads({ matrix, y, measure, use }: Plot): ReactNode {
  const lit = useLitWorkload();
  const every = Math.ceil(LINE_HEIGHT / y.step - 0.01);
  return (
    <ul className="heat-rows" aria-label="Totals per row" style={{ height: y.length }}>
      {inSight(y)
        .filter((row) => row % every === 0)
        .map((row) => {
          const { brief, title, workload, total } = matrix.rows[row];
          const content = (
            <>
              {workload && <span className="swatch" style={tinted(workloadColour(workload.ordinal))} />}
              <span className="clipped">{brief}</span>{' '}
              {every === 1 && <span className="soft pushed">{figure(measure, total[measure])}</span>}
            </>
          );
          return (
            <li
              key={row}
              style={{ top: startOf(y, row), height: y.step * every }}
              data-tip={sumsTip(title, total, use === 'preview')}
            >
              {use === 'linked' ? (
                <button
                  type="button"
                  className={workload?.key === lit ? 'lit' : ''}
                  tabIndex={-1}
                  onClick={() => chooseRow(matrix.rows[row])}
                  {...pointing({ workload: workload?.key })}
                >
                  {content}
                </button>
              ) : (
                <p>{content}</p>
              )}
            </li>
          );
        })}
    </ul>
  );
}

/** Figures where they fit, and otherwise bars. */
function ColumnTotals(plot: Plot): ReactNode {
  const { matrix, x, measure, use } = plot;
  const { columns } = matrix;
  const most = max(columns, ({ total }) => Math.abs(total[measure])) || 1;
  if (x.step < Math.max(roomForFigure(plot), figure(measure, most).length * LETTER_WIDTH + 4)) {
    const bars = inSight(x).map((column) => {
      const height = ((TOTAL_HEIGHT - 4) * Math.abs(columns[column].total[measure])) / most;
      return `M${startOf(x, column) + gapOf(x) / 2},${TOTAL_HEIGHT}v${-height}h${x.step - gapOf(x)}v${height}z`;
    });
    const label = `Totals per column, the largest of which is ${figure(measure, most)}`;
    return (
      <svg
        className="heat-totals"
        width={x.length}
        height={TOTAL_HEIGHT}
        role="img"
        aria-label={label}
        data-tip={label}
      >
        <path d={bars.join('')} />
      </svg>
    );
  }
  return (
    <svg className="heat-totals" width={x.length} height={TOTAL_HEIGHT} role="list" aria-label="Totals per column">
      {inSight(x).map((column) => {
        const { title, total } = columns[column];
        return (
          <text
            key={column}
            role="listitem"
            aria-label={`${title}: ${sumsInWords(measure, total, use === 'preview')}`}
            data-tip={sumsTip(title, total, use === 'preview')}
            x={startOf(x, column + 0.5)}
            y={TOTAL_HEIGHT / 2 + 1}
          >
            {figure(measure, total[measure])}
          </text>
        );
      })}
    </svg>
  );
}

/** The names and totals around the cells. */
export function Axes({ plot, headWidth, children }: { plot: Plot; headWidth: number; children: ReactNode }): ReactNode {
  const { matrix, measure } = plot;
  const grandTotal = sum(matrix.rows, ({ total }) => total[measure]);
  return (
    <div className="heat-grid" style={{ gridTemplateColumns: `${headWidth}px auto` }}>
      <div className="heat-corner" />
      <ColumnHeads {...plot} />
      <RowHeads {...plot} />
      {children}
      <p className="heat-all">
        All <span className="pushed">{figure(measure, grandTotal)}</span>
      </p>
      <ColumnTotals {...plot} />
    </div>
  );
}
