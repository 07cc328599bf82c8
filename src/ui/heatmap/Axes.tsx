import type { ReactNode } from 'react';
import type { WorkloadView } from '../../worker/views';
import { shortNodeName } from '../nodes/names';
import { pointing, selectNodes, selectWorkload, useFocus, useLitWorkload } from '../store/focus';
import { tinted, workloadColour } from '../theme/colours';
import { distinctNames, qualifiedName } from '../workloads/wording';
import { LETTER_WIDTH, NAME_GAP, type Layout } from './layout';
import { figure, sumsInWords, sumsTip, type Matrix, type Measure } from './matrix';

const GROUP_HEIGHT = 20;
const NAME_HEIGHTS = { level: 20, upright: 62, none: 2 };
const TOTAL_HEIGHT = 24;

interface AxisProps {
  matrix: Matrix;
  layout: Layout;
  measure: Measure;
}

export function ColumnHeads({ matrix: { columns, groups }, layout: { x, width, names } }: AxisProps): ReactNode {
  const lit = useFocus(({ pointed }) => pointed.node);
  const height = (groups.length > 0 ? GROUP_HEIGHT : 0) + NAME_HEIGHTS[names];
  const letters = names === 'level' ? Math.floor((x.step() - NAME_GAP) / LETTER_WIDTH) : 9;
  return (
    <svg className="heat-heads" width={width} height={height} aria-hidden>
      {groups.map(({ title, first, count }) => {
        const span = count * x.step() - 6;
        return (
          <g key={first} transform={`translate(${first * x.step() + 3})`} data-tip={title}>
            <text className="heat-group" x={span / 2} y={8}>
              {span > 3 * LETTER_WIDTH && shortNodeName(title, Math.floor(span / LETTER_WIDTH))}
            </text>
            <line x2={Math.max(1, span)} y1={GROUP_HEIGHT - 1.5} y2={GROUP_HEIGHT - 1.5} />
          </g>
        );
      })}
      {names !== 'none' &&
        columns.map(({ title, node, nodes }, column) => {
          const centre = (column + 0.5) * x.step();
          return (
            <text
              key={column}
              className={`heat-name ${names} ${node && node === lit ? 'lit' : ''}`}
              transform={
                names === 'level'
                  ? `translate(${centre},${height - 10})`
                  : `translate(${centre},${height - 3}) rotate(-90)`
              }
              data-tip={title.length > letters ? title : undefined}
              onClick={() => selectNodes(nodes)}
              {...pointing({ node })}
            >
              {shortNodeName(title, letters)}
            </text>
          );
        })}
    </svg>
  );
}

export function RowHeads({ matrix, layout, measure, workloads }: AxisProps & { workloads: WorkloadView[] }): ReactNode {
  const lit = useLitWorkload();
  const names = distinctNames(workloads);
  return (
    <ul className="heat-rows" aria-label="Totals per workload">
      {workloads.map((workload, row) => (
        <li key={workload.key} style={{ height: layout.y.step() }}>
          <button
            type="button"
            className={workload.key === lit ? 'lit' : ''}
            tabIndex={-1}
            data-tip={sumsTip(qualifiedName(workload), matrix.rows[row].total)}
            onClick={() => selectWorkload(workload.key)}
            {...pointing({ workload: workload.key })}
          >
            <span className="swatch" style={tinted(workloadColour(workload.ordinal))} />
            <span className="clipped">{names[row]}</span>{' '}
            <span className="soft pushed">{figure(measure, matrix.rows[row].total[measure])}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Figures where they fit, and otherwise bars. */
export function ColumnTotals({ matrix: { columns }, layout: { x, width, figures }, measure }: AxisProps): ReactNode {
  const most = Math.max(1, ...columns.map(({ total }) => Math.abs(total[measure])));
  return (
    <svg className="heat-totals" width={width} height={TOTAL_HEIGHT} role="list" aria-label="Totals per column">
      {columns.map(({ title, total }, column) => {
        const bar = ((TOTAL_HEIGHT - 4) * Math.abs(total[measure])) / most;
        return (
          <g
            key={column}
            role="listitem"
            aria-label={`${title}: ${sumsInWords(measure, total)}`}
            data-tip={sumsTip(title, total)}
          >
            {figures ? (
              <text x={(column + 0.5) * x.step()} y={TOTAL_HEIGHT / 2 + 1}>
                {figure(measure, total[measure])}
              </text>
            ) : (
              <rect x={x(column)} y={TOTAL_HEIGHT - bar} width={x.bandwidth()} height={bar} />
            )}
          </g>
        );
      })}
    </svg>
  );
}
