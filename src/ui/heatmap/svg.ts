import { create, max, sum } from 'd3';
import { changeColours, heatColours, inkOn } from '../theme/colours';
import { figure } from './figures';
import { largest, valuesIn, type Measure, type WholeMatrix } from './matrix';

const MARGIN = 16;
const ROW = 24;
const LETTER = 7.2;
const INK = '#151b28';
const SOFT = '#556075';
const [WARN, WARN_WASH] = ['#8a4604', '#fdf0dd'];
const [TOTALS, PENDING] = [64, 92];
/** Browsers refuse a larger canvas. */
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 64e6;

export interface Picture {
  svg: Blob;
  width: number;
  height: number;
}

const widthOf = (texts: string[]): number => Math.ceil((max(texts, ({ length }) => length) ?? 0) * LETTER);

/** The whole heatmap, with full names and in light colours, whatever the page has room for. */
export function drawHeatmap(matrix: WholeMatrix, measure: Measure, title: string): Picture {
  const { columns, groups, rows, pending } = matrix;
  const colour = (measure === 'change' ? changeColours : heatColours)(largest(matrix, measure), false);
  const names = rows.map(({ title, namespace }) => namespace ?? title);
  const nameWidth = widthOf(columns.map(({ title }) => title));
  const upright = nameWidth > 110 || columns.length > 16;
  const step = Math.max(
    12 + widthOf(columns.map(({ total }) => `${figure(measure, total[measure])}..`)),
    upright ? 0 : nameWidth + 12,
  );
  const left = MARGIN + Math.max(30, widthOf(names)) + 10;
  const top = MARGIN + ROW * (groups.length > 0 ? 2.2 : 1.2) + (upright ? nameWidth + 8 : ROW);
  const x = (column: number): number => left + column * step;
  const y = (row: number): number => top + row * ROW;
  const aside = x(columns.length) + TOTALS;
  const width = Math.ceil(Math.max(aside + (pending ? PENDING : 0), MARGIN + widthOf([title]) * 1.15) + MARGIN);
  const height = Math.ceil(y(rows.length + 1) + MARGIN);

  const svg = create('svg')
    .attr('width', width)
    .attr('height', height)
    .attr('viewBox', `0 0 ${width} ${height}`)
    .attr('font-family', 'Inter, Helvetica, Arial, sans-serif')
    .attr('font-size', 12);
  const box = (x: number, y: number, width: number, height: number, fill: string): void =>
    void svg.append('rect').attr('x', x).attr('y', y).attr('width', width).attr('height', height).attr('fill', fill);
  const write = (text: string, x: number, y: number, anchor = 'middle', fill = INK) =>
    svg
      .append('text')
      .attr('transform', `translate(${x} ${y})`)
      .attr('dy', '0.35em')
      .attr('text-anchor', anchor)
      .attr('fill', fill)
      // XML has no way to write a control character.
      .text(text.replace(/[\p{Cc}\p{Cs}\p{NChar}]/gu, ' '));

  box(0, 0, width, height, '#fff');
  write(title, MARGIN, MARGIN + 6, 'start')
    .attr('font-size', 14)
    .attr('font-weight', 600);
  for (const { title, first, count } of groups) {
    const room = Math.floor((count * step) / LETTER);
    write(title.length > room ? `…${title.slice(1 - room)}` : title, x(first + count / 2), MARGIN + 1.5 * ROW);
    box(x(first) + 3, MARGIN + 2 * ROW, count * step - 6, 1, '#bcc5d3');
  }
  columns.forEach(({ title, total }, column) => {
    const centre = x(column + 0.5);
    if (!upright) write(title, centre, y(-0.5), 'middle', SOFT);
    else write(title, 0, 0, 'start', SOFT).attr('transform', `translate(${centre} ${top - 6}) rotate(-90)`);
    write(figure(measure, total[measure]), centre, y(rows.length + 0.5));
  });
  write('All', MARGIN, y(rows.length + 0.5), 'start');
  write('All', x(columns.length) + 10, y(-0.5), 'start', SOFT);
  rows.forEach(({ total }, row) => {
    write(names[row], MARGIN, y(row + 0.5), 'start');
    box(left + 1, y(row) + 1, columns.length * step - 2, ROW - 2, '#f4f6f9');
    for (const [column, value] of valuesIn(matrix, row, measure).entries()) {
      if (value === 0) continue;
      box(x(column) + 1, y(row) + 1, step - 2, ROW - 2, colour(value));
      write(figure(measure, value), x(column + 0.5), y(row + 0.5), 'middle', inkOn(colour(value)));
    }
    write(figure(measure, total[measure]), x(columns.length) + 10, y(row + 0.5), 'start');
  });
  write(figure(measure, matrix.total[measure]), x(columns.length) + 10, y(rows.length + 0.5), 'start');
  if (pending) {
    const warn = (text: string, row: number): void =>
      void write(text, aside + PENDING / 2, y(row + 0.5), 'middle', WARN);
    warn('Pending pods', -1);
    pending.forEach((count, row) => {
      if (count === 0) return;
      box(aside, y(row) + 1, PENDING, ROW - 2, WARN_WASH);
      warn(figure('pods', count), row);
    });
    warn(figure('pods', sum(pending)), rows.length);
  }
  const text = new XMLSerializer().serializeToString(svg.node() as Node);
  return { svg: new Blob([text], { type: 'image/svg+xml' }), width, height };
}

/** Null when the picture is too large to be legible in a bitmap. */
export async function toPng({ svg, width, height }: Picture): Promise<Blob | null> {
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  if (scale < 0.75) return null;
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = Object.assign(document.createElement('canvas'), { width: width * scale, height: height * scale });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
