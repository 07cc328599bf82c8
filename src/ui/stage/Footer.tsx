import { sum } from 'd3';
import { Check, Download, Maximize2, Minimize2, SlidersHorizontal, Table2, ZoomIn, ZoomOut } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { compareText } from '../../model/words';
import { IconButton } from '../controls/IconButton';
import { menuTrigger } from '../controls/menuTrigger';
import { openDialog, type MenuEntry, type MenuGroup } from '../controls/overlayStore';
import { Segmented, type Segment } from '../controls/Segmented';
import { figure } from '../heatmap/figures';
import { fittingStep, STEPS } from '../heatmap/layout';
import { Legend } from '../heatmap/Legend';
import type { Measure } from '../heatmap/matrix';
import type { ShownHeatmap } from '../heatmap/saving';
import { savingMenu } from '../heatmap/savingMenu';
import { laneWord } from '../nodes/lanes';
import { useFilter } from '../store/filter';
import { useHeatmap } from '../store/heatmap';
import { currentSession, useView } from '../store/session';
import { useStage, type NodeOrder } from './options';
import type { Picture } from './picture';

const TableDialog = lazy(() => import('../heatmap/TableDialog'));

const MEASURES: Segment<Measure>[] = [
  { value: 'pods', label: 'Pods' },
  { value: 'cpu', label: 'CPU', tip: 'Cores requested' },
  { value: 'memory', label: 'Memory', tip: 'Memory requested' },
  { value: 'change', label: 'Change', tip: 'Pods gained and lost in the last step' },
];
const ORDERS: Record<NodeOrder, string> = {
  name: 'Name',
  fullest: 'Fullest first',
  emptiest: 'Emptiest first',
  pods: 'Most pods first',
};

function arrangeMenu(laneKey: string): MenuGroup[] {
  const { byLane, byNamespace } = useHeatmap.getState();
  const { hideDaemonSets } = useFilter.getState();
  const { workloads } = currentSession().view;
  const option = (label: string, on: boolean, run: () => void): MenuEntry => ({
    label,
    icon: on ? Check : undefined,
    detail: on ? 'on' : undefined,
    run,
  });
  const namespaced = workloads.some(({ namespace }) => namespace !== workloads[0].namespace);
  return [
    {
      entries: [
        option(`Sum by ${laneWord(laneKey)}`, byLane, () => useHeatmap.setState({ byLane: !byLane })),
        ...(namespaced
          ? [option('Sum by namespace', byNamespace, () => useHeatmap.setState({ byNamespace: !byNamespace }))]
          : []),
        ...(workloads.some(({ perNode }) => perNode)
          ? [option('Hide DaemonSets', hideDaemonSets, () => useFilter.setState({ hideDaemonSets: !hideDaemonSets }))]
          : []),
      ],
    },
    {
      title: 'Order nodes by',
      entries: (Object.keys(ORDERS) as NodeOrder[]).map((order) =>
        option(ORDERS[order], order === useStage.getState().order, () => useStage.setState({ order })),
      ),
    },
  ];
}

function Namespaces(): ReactNode {
  const namespace = useFilter((filter) => filter.namespace);
  const all = new Set([
    ...useView().workloads.map((workload) => workload.namespace),
    ...(namespace ? [namespace] : []),
  ]);
  return (
    all.size > 1 && (
      <select
        className={`input namespaces ${namespace ? 'narrowed' : ''}`}
        aria-label="Namespace"
        value={namespace ?? ''}
        onChange={({ target }) => useFilter.setState({ namespace: target.value || null })}
      >
        <option value="">All {all.size} namespaces</option>
        {[...all].sort(compareText).map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    )
  );
}

interface FooterProps {
  picture: Picture;
  heatmap: ShownHeatmap;
  most: number;
  zoomBy(factor: number): void;
}

/** What the marks mean, and how the picture is arranged. */
export function Footer({ picture: { layout, lanes, view, matrix }, heatmap, most, zoomBy }: FooterProps): ReactNode {
  const { measure, arrangement } = heatmap;
  const full = useHeatmap((options) => options.full);
  const zoomedIn = useStage(({ viewport }) => viewport.step !== null);
  const lost = measure === 'change' ? matrix.total.change - sum(matrix.columns, ({ total }) => total.change) : 0;
  const zoomable = view.nodes.length > 0 && fittingStep(lanes, layout.width) < STEPS.wide;
  const { nodes, workloads } = useView();
  if (nodes.length + workloads.length === 0 && !full) return null;
  return (
    <div className="stage-footer">
      <div className="key">
        <Legend measure={measure} most={most} />
        {lost !== 0 && <strong>{figure('change', lost)} in columns that are gone</strong>}
        <span data-tip="A taint, the node selector or a required node affinity keeps new pods off that node.">
          <span className="sample ruled-out" /> ruled out
        </span>
        {view.change && (
          <span>
            <span className="sample arrived" /> placed in this step
          </span>
        )}
        {view.change?.moves.some(({ from }) => from) && (
          <span>
            <span className="sample lost" /> lost pods
          </span>
        )}
      </div>
      <Namespaces />
      <Segmented
        label="Heatmap shows"
        value={measure}
        segments={MEASURES}
        onChange={(measure) => useHeatmap.setState({ measure })}
      />
      <div className="stage-tools">
        {zoomable && (
          <>
            <IconButton icon={ZoomOut} label="Zoom out" disabled={!zoomedIn} onClick={() => zoomBy(1 / 2)} />
            <IconButton
              icon={ZoomIn}
              label="Zoom in"
              disabled={!layout.summed && layout.step >= STEPS.widest}
              onClick={() => zoomBy(2)}
            />
          </>
        )}
        <IconButton
          icon={SlidersHorizontal}
          label="Sum and order"
          {...menuTrigger('Sum and order', () => arrangeMenu(arrangement.laneKey))}
        />
        <IconButton icon={Table2} label="Show as a table" onClick={() => openDialog(<TableDialog {...heatmap} />)} />
        <IconButton
          icon={Download}
          label="Save the heatmap"
          {...menuTrigger('Save the heatmap', () => savingMenu(heatmap))}
        />
        <IconButton
          icon={full ? Minimize2 : Maximize2}
          label={full ? 'Show the nodes again' : 'Fill the window with the heatmap'}
          onClick={() => useHeatmap.setState({ full: !full })}
        />
      </div>
    </div>
  );
}
