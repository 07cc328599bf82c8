import type { Size } from '../controls/useSize';
import { clamp, WIDEST_COLUMN, type Axis } from './layout';
import type { Grain, Matrix } from './matrix';

export const ROW_HEIGHT = 16;
const WIDEST_ZOOMED_COLUMN = 72;
const SMALLEST_CELL = 6;

export type Point = [x: number, y: number];

/**
 * At a `scale` of 1 all columns are in sight and the rows can be read. Above it the columns widen, and below it the
 * rows thin until all are in sight. The corner is a share of the whole, so that it holds at any size and grain.
 */
export interface Viewport {
  scale: number;
  corner: Point;
}

export const HOME: Viewport = { scale: 1, corner: [0, 0] };

/** The room on screen, and how many columns and rows want it. */
export interface Field extends Size {
  extent: Grain;
}

export function scaleLimits({ width, height, extent }: Field): [least: number, most: number] {
  return [
    Math.min(1, height / (extent.down * ROW_HEIGHT)),
    Math.max(1, (extent.across * WIDEST_ZOOMED_COLUMN) / width),
  ];
}

function wholeSize(field: Field, wanted: number): Point {
  const { width, extent } = field;
  const scale = clamp(wanted, ...scaleLimits(field));
  return [
    Math.min(width * Math.max(1, scale), extent.across * WIDEST_COLUMN),
    extent.down * ROW_HEIGHT * Math.min(1, scale),
  ];
}

function offsets(field: Field, { scale, corner }: Viewport): Point {
  const [width, height] = wholeSize(field, scale);
  return [clamp(corner[0] * width, 0, width - field.width), clamp(corner[1] * height, 0, height - field.height)];
}

/** Zooms by `factor`, and brings what was at `from` on screen to `to`. */
export function shifted(field: Field, viewport: Viewport, factor: number, from: Point, to: Point): Viewport {
  const scale = clamp(clamp(viewport.scale, ...scaleLimits(field)) * factor, ...scaleLimits(field));
  const [before, after, offset] = [wholeSize(field, viewport.scale), wholeSize(field, scale), offsets(field, viewport)];
  const corner = [0, 1].map((axis) => (offset[axis] + from[axis]) / before[axis] - to[axis] / after[axis]) as Point;
  const [left, top] = offsets(field, { scale, corner });
  return { scale, corner: [left / after[0], top / after[1]] };
}

/** In powers of two, so that the cells do not change at every turn of the wheel. */
export function grainOf(field: Field, { scale }: Viewport): Grain {
  const [width, height] = wholeSize(field, scale);
  const grain = (count: number, room: number): number =>
    2 ** Math.max(0, Math.ceil(Math.log2((count * SMALLEST_CELL) / room)));
  return { across: grain(field.extent.across, width), down: grain(field.extent.down, height) };
}

export function axesOf(field: Field, viewport: Viewport, { columns, rows }: Matrix): { x: Axis; y: Axis } {
  const [width, height] = wholeSize(field, viewport.scale);
  const [left, top] = offsets(field, viewport);
  return {
    x: { count: columns.length, step: width / columns.length, offset: left, length: Math.min(width, field.width) },
    y: { count: rows.length, step: height / rows.length, offset: top, length: Math.min(height, field.height) },
  };
}
