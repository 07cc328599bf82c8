import { easeCubicInOut, interpolateNumber, interrupt, select } from 'd3';
import { getOrCreate } from '../../model/maps';
import type { Move, StepChange } from '../../worker/protocol/views';
import { afterPaint } from '../controls/afterPaint';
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

interface Route {
  move: Move;
  start: Element;
  end: Element;
  /** The pod itself, where it is drawn. */
  target: Element | undefined;
  /** It sets out as large as it lands, and not as a dot. */
  whole: boolean;
}

/** Of the moves that have both ends in sight. */
function routesOf(stage: HTMLElement, moves: readonly Move[]): Route[] {
  const byData = (selector: string, name: string): Map<string | null | undefined, HTMLElement> =>
    new Map([...stage.querySelectorAll<HTMLElement>(selector)].map((element) => [element.dataset[name], element]));
  const pods = byData('[data-pod]', 'pod');
  const heads = byData('.workload[data-workload]', 'workload');
  const nodes = byData('[data-name]', 'name');
  const queue = stage.querySelector('.queue');
  const stackOf = (node: string | null): Element | null | undefined =>
    node === null ? queue : nodes.get(node)?.querySelector('.vessel-fill');
  return moves.slice(0, MOST_FLIGHTS).flatMap((move) => {
    const { kind, workload, pod, from, to } = move;
    const target = pods.get(pod);
    const head = heads.get(workload)?.querySelector('.swatch');
    const end = kind === 'removed' ? head : (target ?? stackOf(to));
    const start = kind === 'added' ? head : (stackOf(from) ?? head);
    return start && end ? { move, start, end, target, whole: start !== head && kind !== 'removed' } : [];
  });
}

const land = ({ target }: Pick<Route, 'target'>): void => target?.classList.remove('flying');

/** Sends each pod along its route, in order. The function that it gives ends that at once. */
function launch(stage: HTMLElement, routes: Route[], colourOf: ColourOf, delay: number): () => void {
  const frame = stage.getBoundingClientRect();
  const zoom = stage.currentCSSZoom || 1;
  const spots = new Map<Element, Spot>();
  const spotOf = (element: Element): Spot =>
    getOrCreate(spots, element, () => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: (x - frame.x) / zoom, y: (y - frame.y) / zoom, width: width / zoom, height: height / zoom };
    });
  const above = (spot: Spot, { width, height }: Pick<Spot, 'width' | 'height'>): Spot => ({
    x: spot.x + (spot.width - width) / 2,
    y: spot.y - height / 2,
    width,
    height,
  });
  const dot = { width: DOT, height: DOT };
  const flights = routes.map(({ move, target, whole, ...ends }) => {
    const end = ends.end === target ? spotOf(target) : above(spotOf(ends.end), dot);
    const start = above(spotOf(ends.start), whole ? end : dot);
    return { start, end, target, colour: colourOf(move.workload), fades: move.kind === 'removed' };
  });
  const gap = Math.min(LONGEST_GAP, LAST_START / flights.length);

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
    // Not the selection's method: only this import brings transitions into the bundle.
    for (const ghost of ghosts.nodes()) interrupt(ghost);
    layer.remove();
  };
}

/** Pods pale at once, but set out a frame later, so that the step's own paint does not wait for them. */
function fly(stage: HTMLElement, moves: readonly Move[], colourOf: ColourOf, delay: number): () => void {
  const routes = routesOf(stage, moves);
  if (routes.length === 0) return () => {};
  for (const { target } of routes) target?.classList.add('flying');
  let stop: (() => void) | undefined;
  function setOut(): void {
    const drawn = ({ start, end }: Route): boolean => start.isConnected && end.isConnected;
    routes.filter((route) => !drawn(route)).forEach(land);
    if (routes.some(drawn)) stop = launch(stage, routes.filter(drawn), colourOf, delay);
  }
  const cancel = afterPaint(setOut);
  return () => {
    cancel();
    stop?.();
    routes.forEach(land);
  };
}

/** New nodes rise, then pods fly, and the nodes that they left fade. The function that it gives ends all that at once. */
export function play(stage: HTMLElement, { moves, newNodes, goneNodes }: StepChange, colourOf: ColourOf): () => void {
  const risen = raise(stage, newNodes);
  const delay = risen.length > 0 ? ARRIVAL_MILLISECONDS : 0;
  const gone = goneNodes.map(({ name }) => name);
  const emptied = gone.filter((name) => moves.some(({ kind, from }) => from === name && kind !== 'removed'));
  const drained = drainAway(stage, gone, emptied, delay + LAST_START + FLIGHT_MILLISECONDS);
  const stop = fly(stage, moves, colourOf, delay);
  return () => {
    for (const animation of [...risen, ...drained]) animation.cancel();
    stop();
  };
}
