import {
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  type RefCallback,
} from 'react';
import type { ClusterView } from '../../worker/protocol/views';
import { Resizer } from '../controls/Resizer';
import { useSize, type Size } from '../controls/useSize';
import { useBoardDrag } from '../drag/useBoardDrag';
import type { Plot } from '../heatmap/Cells';
import { layOut, revealing, zoomed, type Viewport } from '../heatmap/layout';
import { useShades } from '../heatmap/Legend';
import { largest, type Measure } from '../heatmap/matrix';
import { useZoom } from '../heatmap/useZoom';
import { laneWord } from '../nodes/lanes';
import { useJudging } from '../pools/outlooks';
import { narrowed, useFilter } from '../store/filter';
import { useFocus } from '../store/focus';
import { useGrouping } from '../store/grouping';
import { useHeatmap } from '../store/heatmap';
import { useMarks } from '../store/marks';
import { useMode } from '../store/mode';
import { useDraft, useView } from '../store/session';
import { useSpotlight } from '../store/spotlight';
import { useWaves } from '../store/waves';
import { useMediaQuery } from '../theme/useMediaQuery';
import { useHint } from './bar/hints';
import { Columns } from './columns/Columns';
import { Pending } from './columns/Pending';
import { SpareLanes } from './columns/SpareLanes';
import { Footer } from './Footer';
import { TOTALS_ROW, VESSEL } from './geometry';
import { NoNodes } from './NoNodes';
import { useStage } from './options';
import type { Picture } from './picture';
import { Chips } from './rows/Chips';
import { PoolRows } from './rows/PoolRows';
import { isFold } from './rows/rowOrder';
import { Rows } from './rows/Rows';
import { Scrollbar } from './Scrollbar';
import { Totals } from './Totals';
import { useFlights } from './useFlights';
import { usePicture } from './usePicture';
import { scrollViewport } from './useViewport';
import './stage.css';
import './totals.css';
import './footer.css';
import '../nodes/nodes.css';

const TITLES: Record<Measure, string> = { pods: 'Pods', cpu: 'Cores', memory: 'Memory', change: 'Last change' };
/** So that a single pod does not look like a crowd. */
const FEWEST_SHADES = 4;
const ZOOM_KEYS: Record<string, number> = { '+': 2, '=': 2, '-': 1 / 2 };

/** Hears of the pointer and the keyboard, so that dnd-kit's changes draw nothing else again. */
function Board({ children }: { children: ReactNode }): ReactNode {
  const hint = useHint();
  return (
    <section className="board" aria-label="Board" data-hint={hint?.gesture} {...useBoardDrag()}>
      <h2 className="unseen">Board</h2>
      {children}
    </section>
  );
}

/** A node that is selected or searched for comes into sight. */
function useRevealed({ view, lanes, layout }: Picture): void {
  const selected = useFocus(({ nodes }) => (nodes.length === 1 ? nodes[0] : null));
  const sought = useSpotlight((spotlight) => spotlight.sought);
  const reveal = useEffectEvent((name: string | null) => {
    const viewport =
      name &&
      !useHeatmap.getState().byLane &&
      revealing(
        lanes,
        layout,
        view.nodes.findIndex((node) => node.name === name),
      );
    if (viewport) useStage.setState({ viewport });
  });
  useEffect(() => reveal(selected), [selected]);
  useEffect(() => {
    reveal(sought);
    useSpotlight.setState({ sought: null });
  }, [sought]);
}

interface PictureFrameProps {
  view: ClusterView;
  size: Size;
  previewed: boolean;
  gauge: RefCallback<HTMLElement>;
}

function PictureFrame({ view, size, previewed, gauge }: PictureFrameProps): ReactNode {
  const bare = useMode(({ present, embed, panels }) => (present || embed) && !panels);
  const flowing = useMediaQuery(bare ? '(max-width: 719px)' : '(max-width: 1099px)');
  const [picture, chips] = usePicture(view, { size, flowing, bare });
  const { lanes, layout, matrix, widths, heights } = picture;
  const laneKey = useGrouping(({ key }) => key);
  const { measure: chosen, byNamespace, full } = useHeatmap();
  const measure = previewed ? 'pods' : chosen;
  const most = useMemo(
    () =>
      Math.max(
        measure === 'pods' ? FEWEST_SHADES : 0,
        largest(matrix, measure, (row) => !isFold(row)),
      ),
    [matrix, measure],
  );
  const colour = useShades(measure, most);
  const plot = useMemo(
    (): Plot => ({
      matrix,
      layout,
      measure,
      colour,
      ruledOut: view.ruledOut,
      changes: previewed ? 'preview' : view.change ? 'step' : undefined,
    }),
    [matrix, layout, measure, colour, view, previewed],
  );
  const element = useRef<HTMLDivElement>(null);

  function shifted(factor: number, from: number, to: number): Viewport {
    // What is drawn may be a few turns of the wheel behind.
    const latest = layOut(lanes, layout.width, useStage.getState().viewport, useHeatmap.getState().byLane);
    if (factor > 1 && useHeatmap.getState().byLane) useHeatmap.setState({ byLane: false });
    return zoomed(lanes, latest, factor, from, to);
  }
  const zoomBy = (factor: number): void =>
    useStage.setState({ viewport: shifted(factor, layout.width / 2, layout.width / 2) });
  function onKeyDown({ key, ctrlKey, metaKey, target }: KeyboardEvent): void {
    if (key in ZOOM_KEYS && !ctrlKey && !metaKey && !(target as Element).matches('input, select'))
      zoomBy(ZOOM_KEYS[key]);
  }
  useZoom(element, layout.length > layout.width, (factor, from, to) =>
    scrollViewport(shifted(factor, from - widths.head, to - widths.head)),
  );
  useRevealed(picture);
  useFlights(element, view);

  const title = `${TITLES[measure]} per ${layout.summed ? laneWord(laneKey) : 'node'}`;
  const { byLane } = useHeatmap.getState();
  const arrangement = {
    placement: view,
    laneKey,
    byLane,
    byNamespace: byNamespace && matrix.rows.some(({ namespace }) => namespace !== undefined),
  };
  const { head, field, pending } = widths;
  const { names, pools, chip, nodes, heatTop } = heights;
  const sizes = { head, field, pending, title: heights.title, names, pools, chip, nodes, heatTop };
  const style = Object.fromEntries(
    Object.entries(sizes).map(([name, pixels]) => [`--${name}`, `${pixels}px`]),
  ) as CSSProperties;
  const totals = !full && <Totals view={view} />;
  const replayed = useWaves(({ view }) => view !== null);
  const states = Object.entries({ narrow: widths.narrow, flowing, bare, full, previewed, replayed }).flatMap(
    ([name, holds]) => (holds ? name : []),
  );
  return (
    <div className={['picture-frame', ...states].join(' ')} style={style}>
      {widths.narrow && totals}
      <div ref={gauge} className="picture-room">
        <div
          ref={element}
          className="picture"
          style={{ height: heatTop + heights.rows + TOTALS_ROW }}
          onKeyDown={onKeyDown}
        >
          {size.width > 0 && (
            <>
              {!widths.narrow && totals}
              {lanes.length > 0 ? <Columns picture={picture} /> : <NoNodes />}
              {widths.pending > 0 && (view.nodes.length > 0 || view.pending.length > 0) && (
                <Pending picture={picture} />
              )}
              {heights.pools > 0 && <PoolRows picture={picture} />}
              {!full && view.nodes.length > 0 && <Chips picture={picture} {...chips} />}
              {!full && !flowing && !bare && view.nodes.length > 0 && (
                <div className="heat-edge">
                  <Resizer
                    label="Height of the heatmap"
                    edge="top"
                    size={heights.rows}
                    limits={[heights.row, heights.rows + heights.vessel - VESSEL.least]}
                    onChange={(rows) => useStage.setState({ vessel: rows && heights.rows + heights.vessel - rows })}
                  />
                </div>
              )}
              <Rows picture={picture} plot={plot} title={title} />
              <SpareLanes picture={picture} />
            </>
          )}
        </div>
      </div>
      <Scrollbar picture={picture} />
      <Footer
        picture={picture}
        heatmap={{ arrangement, measure, title: `${TITLES[measure]} per ${byLane ? laneWord(laneKey) : 'node'}` }}
        most={most}
        zoomBy={zoomBy}
      />
    </div>
  );
}

/** Nodes are columns and workloads are rows, so the board, the heatmap and the list of workloads are one picture. */
export function Stage(): ReactNode {
  const { id } = useDraft();
  const present = useView();
  const preview = useMarks((marks) => marks.preview);
  const frame = useWaves(({ view }) => view);
  const view = narrowed(preview?.view ?? frame ?? present, useFilter());
  const [gauge, size] = useSize();
  useJudging();
  useEffect(() => useStage.setState(({ held }) => ({ ...useStage.getInitialState(), held })), [id]);
  const resource = useSpotlight((spotlight) => spotlight.resource);
  useEffect(() => {
    if (resource) useStage.setState({ resource });
    useSpotlight.setState({ resource: null });
  }, [resource]);
  return (
    <Board>
      <PictureFrame view={view} size={size} previewed={preview !== null} gauge={gauge} />
    </Board>
  );
}
