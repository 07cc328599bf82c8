import { easeCubicInOut, interpolateNumber, select } from 'd3';
import { getOrCreate } from '../../model/maps';
import type { Move, StepChange } from '../../worker/protocol/views';
import { ARRIVAL_MILLISECONDS, drainAway, raise } from './nodeMotion';
import './flights.css';

const MOST_FLIGHTS = 120;
const FLIGHT_MILLISECONDS = 560;
const [LONGEST_GAP, LAST_START] = [110, 900];
const DOT = 9;

interface Spot {
  x: number;
  y: number;
  width: number;
  height: number;
}

type ColourOf = (workload: string) => string;

/** Sends each pod from where it was to where it is, in order. The function that it gives ends that at once. */
function fly(stage: HTMLElement, moves: readonly Move[], colourOf: ColourOf, delay: number): () => void {
  const frame = stage.getBoundingClientRect();
  const zoom = stage.currentCSSZoom || 1;
  const byData = (selector: string, name: string): Map<string | null | undefined, HTMLElement> =>
    new Map([...stage.querySelectorAll<HTMLElement>(selector)].map((element) => [element.dataset[name], element]));
  const pods = byData('[data-pod]', 'pod');
  const heads = byData('.workload[data-workload]', 'workload');
  const nodes = byData('[data-name]', 'name');
  const spots = new Map<Element, Spot>();
  const spotOf = (element: Element | null | undefined): Spot | null =>
    element
      ? getOrCreate(spots, element, () => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return { x: (x - frame.x) / zoom, y: (y - frame.y) / zoom, width: width / zoom, height: height / zoom };
        })
      : null;
  const above = (spot: Spot | null, { width, height }: Pick<Spot, 'width' | 'height'>): Spot | null =>
    spot && { x: spot.x + (spot.width - width) / 2, y: spot.y - height / 2, width, height };
  const queue = stage.querySelector('.queue');
  const stackOf = (node: string | null): Element | null | undefined =>
    node === null ? queue : nodes.get(node)?.querySelector('.vessel-fill');
  const dot = { width: DOT, height: DOT };

  const flights = moves.slice(0, MOST_FLIGHTS).flatMap(({ kind, workload, pod, from, to }) => {
    const target = pods.get(pod);
    const head = above(spotOf(heads.get(workload)?.querySelector('.swatch')), dot);
    const end = kind === 'removed' ? head : (spotOf(target) ?? above(spotOf(stackOf(to)), dot));
    const start =
      kind === 'added' ? head : (above(spotOf(stackOf(from)), kind === 'removed' || !end ? dot : end) ?? head);
    return start && end ? { start, end, target, colour: colourOf(workload), fades: kind === 'removed' } : [];
  });
  if (flights.length === 0) return () => {};
  const gap = Math.min(LONGEST_GAP, LAST_START / flights.length);
  const land = ({ target }: (typeof flights)[number]): void => target?.classList.remove('flying');
  for (const { target } of flights) target?.classList.add('flying');

  const layer = select(stage).append('div').attr('class', 'flights').attr('aria-hidden', true);
  const along =
    (side: keyof Spot, lift = 0) =>
    ({ start, end }: (typeof flights)[number]) => {
      const at = interpolateNumber(start[side], end[side]);
      const arc = lift * Math.min(44, 14 + Math.abs(end.x - start.x) / 6);
      return (time: number): string => `${at(time) - arc * Math.sin(Math.PI * time)}px`;
    };
  let left = flights.length;
  const ghosts = layer
    .selectAll('span')
    .data(flights)
    .join('span')
    .style('background', ({ colour }) => colour);
  ghosts
    .transition()
    .delay((_, index) => delay + index * gap)
    .duration(FLIGHT_MILLISECONDS)
    .ease(easeCubicInOut)
    .styleTween('left', along('x'))
    .styleTween('top', along('y', 1))
    .styleTween('width', along('width'))
    .styleTween('height', along('height'))
    .style('opacity', ({ fades }) => (fades ? 0 : 1))
    .on('end', function () {
      land(select(this).datum() as (typeof flights)[number]);
      if (--left === 0) layer.remove();
    })
    .remove();
  return () => {
    ghosts.interrupt();
    layer.remove();
    flights.forEach(land);
  };
}

/** New nodes rise, then pods fly, and the nodes that they left fade. The function that it gives ends all that at once. */
export function play(stage: HTMLElement, { moves, newNodes, goneNodes }: StepChange, colourOf: ColourOf): () => void {
  const risen = raise(stage, newNodes);
  const delay = risen.length > 0 ? ARRIVAL_MILLISECONDS : 0;
  const gone = goneNodes.map(({ name }) => name);
  const emptied = gone.filter((name) => moves.some(({ kind, from }) => from === name && kind !== 'removed'));
  const drained = drainAway(stage, gone, emptied, delay + LAST_START + FLIGHT_MILLISECONDS);
  const land = fly(stage, moves, colourOf, delay);
  return () => {
    for (const animation of [...risen, ...drained]) animation.cancel();
    land();
  };
}
