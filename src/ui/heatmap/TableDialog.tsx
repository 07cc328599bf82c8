import { range, sum } from 'd3';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { laneWord } from '../nodes/lanes';
import { Dialog } from '../controls/Dialog';
import { IconButton } from '../controls/IconButton';
import { figure } from './figures';
import { buildMatrix, valuesIn } from './matrix';
import type { ShownHeatmap } from './saving';
import './table.css';

const ROWS_A_PAGE = 40;
const COLUMNS_A_PAGE = 12;

/** The indexes of one page of those whose title matches, and the controls that choose it. */
function usePage(all: { title: string }[], size: number, noun: string): [number[], ReactNode] {
  const [{ text, first }, setPage] = useState({ text: '', first: 0 });
  const wanted = text.trim().toLowerCase();
  const found = range(all.length).filter((index) => all[index].title.toLowerCase().includes(wanted));
  const shown = found.slice(first, first + size);
  const controls = all.length > size && (
    <div className="row">
      <input
        type="search"
        className="input"
        aria-label={`Find ${noun}s`}
        placeholder={`Find ${noun}s`}
        value={text}
        onChange={({ target }) => setPage({ text: target.value, first: 0 })}
      />
      <IconButton
        icon={ChevronLeft}
        label={`Earlier ${noun}s`}
        disabled={first === 0}
        onClick={() => setPage({ text, first: first - size })}
      />
      <span className="soft small" role="status">
        {found.length === 0 ? 'None' : `${first + 1}–${first + shown.length} of ${found.length}`}
      </span>
      <IconButton
        icon={ChevronRight}
        label={`Later ${noun}s`}
        disabled={first + size >= found.length}
        onClick={() => setPage({ text, first: first + size })}
      />
    </div>
  );
  return [shown, controls];
}

function PendingCount({ count }: { count: number }): ReactNode {
  return <td className={count === 0 ? 'soft' : 'unplaced'}>{figure('pods', count)}</td>;
}

export default function TableDialog({ arrangement, measure, title }: ShownHeatmap): ReactNode {
  const matrix = useMemo(() => buildMatrix(arrangement), [arrangement]);
  const { pending } = matrix;
  const rowNoun = arrangement.byNamespace ? 'namespace' : 'workload';
  const columnNoun = arrangement.byLane ? laneWord(arrangement.laneKey) : 'node';
  const [rows, rowControls] = usePage(matrix.rows, ROWS_A_PAGE, rowNoun);
  const [columns, columnControls] = usePage(matrix.columns, COLUMNS_A_PAGE, columnNoun);

  return (
    <Dialog wide title={title}>
      {(rowControls || columnControls) && (
        <div className="heat-pages">
          {rowControls}
          {columnControls}
        </div>
      )}
      <div className="heat-table" role="group" aria-label="Table" tabIndex={0}>
        <table>
          <caption className="unseen">{title}</caption>
          <thead>
            <tr>
              <th scope="col">{rowNoun}</th>
              <th scope="col">All {columnNoun}s</th>
              {pending && <th scope="col">Pending pods</th>}
              {columns.map((column) => (
                <th key={column} scope="col">
                  {matrix.columns[column].title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => {
              const { title, namespace, total } = matrix.rows[row];
              const values = valuesIn(matrix, row, measure);
              return (
                <tr key={row}>
                  <th scope="row">{namespace ?? title}</th>
                  <td>{figure(measure, total[measure])}</td>
                  {pending && <PendingCount count={pending[row]} />}
                  {columns.map((column) => (
                    <td key={column} className={values[column] === 0 ? 'soft' : 'filled'}>
                      {figure(measure, values[column])}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">All {rowNoun}s</th>
              <td>{figure(measure, matrix.total[measure])}</td>
              {pending && <PendingCount count={sum(pending)} />}
              {columns.map((column) => (
                <td key={column}>{figure(measure, matrix.columns[column].total[measure])}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
    </Dialog>
  );
}
