import { clamp, STEPS } from '../heatmap/layout';

/** The stage's columns: the rows' heads, the nodes, and Pending. */
export interface Widths {
  /** The totals stand above the picture, for want of room beside it. */
  narrow: boolean;
  head: number;
  field: number;
  pending: number;
}

/** The stage's bands, from the top. */
export interface Heights {
  title: number;
  vessel: number;
  names: number;
  /** All the rows of pools. */
  pools: number;
  chip: number;
  /** From the top to the end of the names, and to the first row of the heatmap. */
  nodes: number;
  heatTop: number;
  row: number;
  rows: number;
}

export interface Contents {
  rows: number;
  pools: number;
  chips: number;
  step: number;
  /** For an audience: no controls that only add or arrange. */
  bare: boolean;
  /** The heatmap alone. */
  full: boolean;
  /** Where the user has put the heatmap's edge. */
  vessel: number | undefined;
}

const NARROW_BELOW = 620;
const PHONE_BELOW = 480;
const GAP = 6;
const WIDEST_PENDING = 124;
/** Above the tallest vessel, for marks and for pods that take no room. */
const HEADROOM = 14;
/** More of it where nodes are summed, for the counts of those that stand out. */
export const SUMMED_HEADROOM = 9;
export const TOTALS_ROW = 24;
const [POOL_ROW, ADD_ROW, HEAT_HEAD] = [20, 22, 26];
const ROW = { least: 20, touch: 44, most: 56, full: 120 };
export const VESSEL = { least: 36, usual: 112, flowing: 150, most: 620 };

export function widthsOf(width: number, nodes: number, anyPending: boolean): Widths {
  const narrow = width < NARROW_BELOW;
  const head = narrow ? (width < PHONE_BELOW ? 108 : 172) : Math.round(clamp(width * 0.23, 212, 270));
  // Among a few wide columns, Pending is one more.
  const share = Math.min(WIDEST_PENDING, (width - head) / (nodes + 1.5));
  const least = narrow ? 44 : clamp(width * 0.075, 64, 104);
  const pending = narrow && !anyPending ? 0 : Math.round(Math.max(least, share));
  return { narrow, head, pending, field: width - head - (pending && pending + GAP) };
}

/** `height` is null where the page scrolls, and the stage takes what it needs. */
export function heightsOf(
  height: number | null,
  narrow: boolean,
  { rows, pools: poolRows, chips, step, bare, full, vessel: chosen }: Contents,
): Heights {
  const title = bare ? 22 : 28;
  const names = step >= STEPS.wide && !bare ? 36 : step >= STEPS.named ? (bare ? 20 : 30) : 8;
  const chip = bare ? 20 : 22;
  const pools = full ? 0 : poolRows * POOL_ROW;
  const between = full ? HEAT_HEAD : pools + chips * chip + (bare ? 4 : ADD_ROW + HEAT_HEAD);
  const count = Math.max(1, rows);
  let [vessel, row, shown] = [
    full ? 0 : (chosen ?? VESSEL.flowing),
    narrow ? ROW.touch : count > 8 ? 26 : 44,
    Math.min(count, narrow ? 9 : 18),
  ];
  if (height !== null) {
    const free = height - title - (full ? 0 : HEADROOM) - names - between - TOTALS_ROW;
    const least = full ? 0 : (chosen ?? clamp(free * 0.4, VESSEL.least, VESSEL.usual));
    const forRows =
      full || chosen ? free - least : Math.min(free - least, Math.max(free * (bare ? 0.42 : 0.56), count * ROW.least));
    row = Math.floor(clamp(forRows / count, ROW.least, full ? ROW.full : ROW.most));
    shown = Math.min(count, Math.max(1, forRows / row));
    vessel = full ? 0 : (chosen ?? Math.floor(clamp(free - shown * row, VESSEL.least, VESSEL.most)));
  }
  const nodes = title + (full ? 0 : HEADROOM) + vessel + names;
  return { title, vessel, names, pools, chip, nodes, heatTop: nodes + between, row, rows: Math.floor(shown * row) };
}
