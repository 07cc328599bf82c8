import { range, scaleBand, type ScaleBand } from 'd3';
import type { Matrix, Measure } from './matrix';

/** Past this many columns the whole picture matters more than each figure, so they narrow to stripes. */
const MOST_LABELLED_COLUMNS = 48;
const NARROWEST_STRIPE = 3;
const WIDEST_COLUMN = 180;
const ROOM_FOR_FIGURE: Record<Measure, number> = { pods: 24, change: 28, cpu: 38, memory: 48 };
export const LETTER_WIDTH = 6.6;
export const NAME_GAP = 8;

export interface Layout {
  x: ScaleBand<number>;
  y: ScaleBand<number>;
  width: number;
  height: number;
  figures: boolean;
  names: 'level' | 'upright' | 'none';
}

export function layOut({ columns, rows }: Matrix, measure: Measure, room: number, low: boolean): Layout {
  const narrowest = columns.length > MOST_LABELLED_COLUMNS ? NARROWEST_STRIPE : ROOM_FOR_FIGURE[measure];
  const step = Math.min(WIDEST_COLUMN, Math.max(narrowest, room / columns.length));
  const rowStep = low || rows.length > 8 ? 20 : 26;
  const width = step * columns.length;
  const height = rowStep * rows.length;
  const longestName = Math.max(...columns.map(({ title }) => title.length));
  const gap = step < 8 ? 0.5 : 2;
  return {
    x: scaleBand(range(columns.length), [0, width])
      .paddingInner(gap / step)
      .paddingOuter(gap / step / 2),
    y: scaleBand(range(rows.length), [0, height])
      .paddingInner(2 / rowStep)
      .paddingOuter(1 / rowStep),
    width,
    height,
    figures: step >= ROOM_FOR_FIGURE[measure],
    names: step >= Math.min(8, longestName) * LETTER_WIDTH + NAME_GAP ? 'level' : step >= 13 ? 'upright' : 'none',
  };
}
