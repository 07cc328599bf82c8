import { range } from 'd3';
import { ChevronDown, ChevronUp, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { lanesOf, laneWord } from '../board/lanes';
import { IconButton } from '../controls/IconButton';
import { menuTrigger } from '../controls/menuTrigger';
import { Segmented, type Segment } from '../controls/Segmented';
import { useFilter, useShownView } from '../store/filter';
import { useGrouping } from '../store/grouping';
import { useHeatmap } from '../store/heatmap';
import { useDraft } from '../store/session';
import { changeColours, heatColours } from '../theme/colours';
import { useMediaQuery } from '../theme/useMediaQuery';
import { distinctNames } from '../workloads/wording';
import { ColumnHeads, ColumnTotals, RowHeads } from './Axes';
import { Cells } from './Cells';
import { layOut, LETTER_WIDTH } from './layout';
import { buildMatrix, figure, largest, type Measure } from './matrix';
import { savingMenu } from './saving';
import { useWidth } from './useWidth';
import './heatmap.css';

const MEASURES: Segment<Measure>[] = [
  { value: 'pods', label: 'Pods' },
  { value: 'cpu', label: 'CPU', tip: 'Cores requested' },
  { value: 'memory', label: 'Memory', tip: 'Memory requested' },
  { value: 'change', label: 'Change', tip: 'Pods gained and lost in the last step' },
];
const TITLES: Record<Measure, string> = { pods: 'Pods', cpu: 'Cores', memory: 'Memory', change: 'Last change' };
const MOST_NODE_COLUMNS = 400;

function Legend({
  measure,
  most,
  colour,
}: {
  measure: Measure;
  most: number;
  colour(value: number): string;
}): ReactNode {
  const least = measure === 'change' && most > 0 ? -most : 0;
  const stops = range(7).map((stop) => colour(least + ((most - least) * stop) / 6));
  const [from, to] = [figure(measure, least), figure(measure, most)];
  return (
    <div className="heat-legend" role="img" aria-label={`Colours run from ${from} to ${to}`}>
      {from}
      <span style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
      {to}
    </div>
  );
}

export function Heatmap(): ReactNode {
  const view = useShownView();
  const key = useGrouping(({ key }) => key);
  const measure = useHeatmap(({ measure }) => measure);
  const { title: name } = useDraft().scenario;
  const { namespace, foldDaemonSets } = useFilter();
  const [summed, setSummed] = useState(false);
  const [folded, setFolded] = useState(false);
  const [frame, frameWidth] = useWidth();
  const dark = useMediaQuery('(prefers-color-scheme: dark)');
  const low = useMediaQuery('(max-height: 780px)');
  if (view.nodes.length === 0 || view.workloads.length === 0) return null;

  const tooMany = view.nodes.length > MOST_NODE_COLUMNS;
  const byLane = summed || tooMany;
  const matrix = buildMatrix(view, lanesOf(view.nodes, key, []), byLane);
  const longestName = Math.max(...distinctNames(view.workloads).map(({ length }) => length));
  const headWidth = Math.round(Math.min(frameWidth * 0.3, 200, 76 + longestName * LETTER_WIDTH));
  const layout = layOut(matrix, measure, frameWidth - headWidth - 1, low);
  const most = largest(matrix, measure);
  const colour = (measure === 'change' ? changeColours : heatColours)(most, dark);
  const title = `${TITLES[measure]} per ${byLane ? laneWord(key) : 'node'}`;
  const caption = [
    name,
    title,
    namespace && `namespace ${namespace}`,
    foldDaemonSets && 'without DaemonSets',
    view.release.title,
  ];
  const drawing = { matrix, workloads: view.workloads, measure, title: caption.filter(Boolean).join(' · ') };
  const axis = { matrix, layout, measure };
  const grandTotal = matrix.rows.reduce((sum, { total }) => sum + total[measure], 0);

  return (
    <section className={`heatmap ${folded ? 'folded' : ''}`} aria-label="Heatmap">
      <div className="heat-toolbar">
        <h2>{title}</h2>
        <Legend measure={measure} most={most} colour={colour} />
        <label className="heat-summed row">
          <input type="checkbox" checked={byLane} disabled={tooMany} onChange={() => setSummed(!summed)} />
          <span className="clipped">Sum by {laneWord(key)}</span>
        </label>
        <Segmented
          label="Heatmap shows"
          value={measure}
          segments={MEASURES}
          onChange={(measure) => useHeatmap.setState({ measure })}
        />
        <IconButton
          icon={Download}
          label="Save the heatmap"
          {...menuTrigger('Save the heatmap', () => savingMenu(drawing))}
        />
        <IconButton
          icon={folded ? ChevronUp : ChevronDown}
          label={folded ? 'Unfold the heatmap' : 'Fold the heatmap'}
          onClick={() => setFolded(!folded)}
        />
      </div>
      <div ref={frame} className="heat-frame">
        <div className="heat-grid" style={{ gridTemplateColumns: `${headWidth}px auto` }}>
          <div className="heat-corner" />
          <ColumnHeads {...axis} />
          <RowHeads {...axis} workloads={view.workloads} />
          <Cells {...axis} view={view} colour={colour} title={title} />
          <p className="heat-all">
            All <span className="pushed">{figure(measure, grandTotal)}</span>
          </p>
          <ColumnTotals {...axis} />
        </div>
      </div>
    </section>
  );
}
