import { csvFormatRow } from 'd3';
import { valuesIn, type Measure, type WholeMatrix } from './matrix';

const UNITS: Record<Measure, string> = { pods: 'pods', cpu: 'cores', memory: 'bytes', change: 'pods gained' };

/** A spreadsheet would run a cell that starts like a formula. */
const asText = (text = ''): string => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);

export function heatmapCsv(matrix: WholeMatrix, measure: Measure): string {
  const amount = (value: number): number => (measure === 'cpu' ? value / 1000 : value);
  const head = [
    'namespace',
    'kind',
    'workload',
    ...matrix.columns.map(({ title }) => title),
    `all (${UNITS[measure]})`,
    ...(matrix.pending ? ['pending (pods)'] : []),
  ];
  const body = matrix.rows.map(({ workload, namespace = workload?.namespace, total }, row) => {
    const names = csvFormatRow([namespace, workload?.kind, workload?.name].map(asText));
    const pending = matrix.pending ? [matrix.pending[row]] : [];
    return [names, ...valuesIn(matrix, row, measure).map(amount), amount(total[measure]), ...pending].join();
  });
  return [csvFormatRow(head.map(asText)), ...body, ''].join('\n');
}
