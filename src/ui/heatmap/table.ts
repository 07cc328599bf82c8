import { csvFormatRows } from 'd3';
import type { WorkloadView } from '../../worker/views';
import type { Matrix, Measure } from './matrix';

const UNITS: Record<Measure, string> = { pods: 'pods', cpu: 'cores', memory: 'bytes', change: 'pods gained' };

/** A spreadsheet would run a cell that starts like a formula. */
const asText = (text: string): string => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);

export function heatmapCsv({ columns, rows }: Matrix, workloads: readonly WorkloadView[], measure: Measure): string {
  const amount = (value = 0): string => String(measure === 'cpu' ? value / 1000 : value);
  const head = ['namespace', 'kind', 'workload', ...columns.map(({ title }) => title), `all (${UNITS[measure]})`];
  const body = workloads.map(({ namespace, kind, name }, row) => [
    ...[namespace, kind, name].map(asText),
    ...columns.map((_, column) => amount(rows[row].cells.get(column)?.[measure])),
    amount(rows[row].total[measure]),
  ]);
  return `${csvFormatRows([head.map(asText), ...body])}\n`;
}
