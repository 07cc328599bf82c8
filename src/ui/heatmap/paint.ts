import { inkOn } from '../theme/colours';
import { cellFigure } from './figures';
import { gapOf, inSight, LETTER_WIDTH, roomForFigure, startOf, type Axis, type Plot } from './layout';
import { valuesIn } from './matrix';

const LEAST_HEIGHT_FOR_FIGURE = 13;

/** Draws the cells in sight. The style sheet gives the canvas the colours of an empty cell and of an outline. */
export function paint(canvas: HTMLCanvasElement, plot: Plot): void {
  const { matrix, x, y, measure, colour, use, most } = plot;
  const ratio = devicePixelRatio * (canvas.currentCSSZoom || 1);
  const [width, height] = [Math.round(x.length * ratio), Math.round(y.length * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  if (!context) return;
  const { color: empty, outlineColor, fontFamily } = getComputedStyle(canvas);
  const fits = (text: string): boolean => text.length * LETTER_WIDTH + 4 <= x.step;
  const figures =
    y.step >= LEAST_HEIGHT_FOR_FIGURE &&
    (x.step >= roomForFigure(plot) || (measure === 'pods' && matrix.grain.across === 1 && fits(String(most))));
  // Whole pixels keep the edges sharp.
  function span(axis: Axis, index: number): [start: number, length: number] {
    const start = Math.round(startOf(axis, index) * ratio);
    const gap = Math.round(gapOf(axis) * ratio);
    return [start + (gap >> 1), Math.round(startOf(axis, index + 1) * ratio) - start - gap];
  }

  context.clearRect(0, 0, width, height);
  context.font = `520 ${11 * ratio}px ${fontFamily}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.strokeStyle = outlineColor;
  context.lineWidth = 1.5 * ratio;
  const shades = new Map<number, { fill: string; ink: string }>();
  const columns = inSight(x);
  for (const row of inSight(y)) {
    const [top, tall] = span(y, row);
    context.fillStyle = empty;
    context.fillRect(0, top, width, tall);
    const values = valuesIn(matrix, row, measure);
    const changes = use === 'preview' ? valuesIn(matrix, row, 'change') : null;
    for (const column of columns) {
      const [value, changed] = [values[column], changes?.[column] ?? 0];
      if (value === 0 && changed === 0) continue;
      const [left, wide] = span(x, column);
      let shade = shades.get(value);
      if (!shade) {
        const fill = value === 0 ? empty : colour(value);
        shades.set(value, (shade = { fill, ink: figures ? inkOn(fill) : '' }));
      }
      context.fillStyle = shade.fill;
      context.fillRect(left, top, wide, tall);
      if (changed !== 0) context.strokeRect(left, top, wide, tall);
      if (!figures) continue;
      const text = cellFigure(measure, value, fits(cellFigure(measure, value, changed)) ? changed : 0);
      context.fillStyle = shade.ink;
      context.fillText(text, left + wide / 2, top + tall / 2 + ratio / 2, fits(text) ? undefined : wide);
    }
  }
}
