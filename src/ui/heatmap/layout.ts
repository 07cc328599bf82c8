import { max, range } from 'd3';
import type { Matrix, Measure } from './matrix';

const ROOM_FOR_FIGURE: Record<Measure, number> = { pods: 24, change: 28, cpu: 38, memory: 48 };
const ROOM_FOR_PREVIEW = 48;
export const WIDEST_COLUMN = 180;
export const LETTER_WIDTH = 6.6;
export const NAME_GAP = 8;

/** The columns or the rows, of which `length` pixels are in sight, from `offset` on. */
export interface Axis {
  count: number;
  step: number;
  offset: number;
  length: number;
}

/** How a heatmap is shown, whatever it is drawn with. */
export interface Look {
  measure: Measure;
  title: string;
  /** The value of the darkest colour, where several heatmaps share a scale. */
  most?: number;
  /** `linked` follows and changes the page's selection. `preview` marks the cells that would change. */
  use: 'linked' | 'preview' | 'plain';
}

export interface Plot extends Look {
  matrix: Matrix;
  x: Axis;
  y: Axis;
  colour(value: number): string;
}

export const startOf = ({ step, offset }: Axis, index: number): number => index * step - offset;

export const gapOf = ({ step }: Axis): number => (step < 12 ? 1 : 2);

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export function indexAt({ count, step, offset }: Axis, pixel: number): number {
  return clamp(Math.floor((pixel + offset) / step), 0, count - 1);
}

export function inSight(axis: Axis): number[] {
  return axis.length > 0 ? range(indexAt(axis, 0), indexAt(axis, axis.length - 0.5) + 1) : [];
}

export function roomForFigure({ measure, use }: Look): number {
  return use === 'preview' ? ROOM_FOR_PREVIEW : ROOM_FOR_FIGURE[measure];
}

export function rowHeadWidth(longestName: number, frameWidth: number): number {
  return Math.round(Math.min(frameWidth * 0.3, 200, 76 + longestName * LETTER_WIDTH));
}

export function nameDirection({ matrix: { columns, grain }, x }: Plot): 'level' | 'upright' | 'none' {
  if (grain.across > 1) return 'none';
  const longest = max(columns, ({ title }) => title.length) ?? 0;
  return x.step >= Math.min(8, longest) * LETTER_WIDTH + NAME_GAP ? 'level' : x.step >= 11 ? 'upright' : 'none';
}
