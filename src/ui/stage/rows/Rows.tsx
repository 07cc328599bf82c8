import { max, sum } from 'd3';
import { Plus } from 'lucide-react';
import { lazy, type CSSProperties, type ReactNode } from 'react';
import { UNKNOWN_CAUSE } from '../../../model/pasted';
import { openDialog } from '../../controls/overlayStore';
import type { Plot } from '../../heatmap/Cells';
import { Grid, type Cursor } from '../../heatmap/Grid';
import { revealing, zoomed } from '../../heatmap/layout';
import type { Row } from '../../heatmap/matrix';
import { pointAt, selectCell, selectNodes, selectPod, useFocus } from '../../store/focus';
import { useHeatmap } from '../../store/heatmap';
import { ask, currentSession } from '../../store/session';
import { useStage } from '../options';
import type { Picture } from '../picture';
import { SumHead, WorkloadHead } from './RowHead';
import { isFold } from './rowOrder';
import './rows.css';

const AddWorkloadDialog = lazy(() => import('../../workloads/AddWorkloadDialog'));

/** From here a row's head has two lines. */
const TALL = 36;
const WORDED_ADDER = 170;

async function choose({ matrix, layout, lanes }: Picture, [row, column]: Cursor): Promise<void> {
  const { node } = matrix.columns[column];
  const key = matrix.rows[row].workload?.key;
  if (!node) {
    useHeatmap.setState({ byLane: false });
    return useStage.setState({ viewport: zoomed(lanes, layout, 2, layout.columns[column].x - layout.offset, 0) });
  }
  if (!key) return selectNodes([node]);
  const pods = await ask((engine) => engine.podsOn(node));
  // The engine numbers all workloads, not just those that the filter shows.
  const all = currentSession().view.workloads;
  const pod = pods?.findLast(({ workload, terminating }) => !terminating && all[workload]?.key === key);
  if (pod) selectPod(pod.key);
  else selectCell(key, node);
}

function PendingCell({ picture: { view, widths }, row }: { picture: Picture; row: Row | null }): ReactNode {
  const groups = view.pending.filter(({ workload }) => !row || row.members.includes(workload));
  const count = sum(groups, (group) => group.count);
  if (count === 0) return null;
  const differs = groups.some(({ recorded, cause }) => recorded?.agrees === false && cause !== UNKNOWN_CAUSE);
  return (
    <div
      role="gridcell"
      className="pending-cell"
      style={{ left: widths.head + widths.field + 6 }}
      aria-label={`${row?.title ?? 'All'}: ${count} Pending`}
    >
      {row ? (
        <button
          type="button"
          aria-label={`${count} Pending. ${groups[0].summary}`}
          data-tip={[
            `${row.title}: ${count} Pending`,
            ...groups.slice(0, 4).map(({ summary }) => summary),
            ...(differs ? ['Your cluster recorded another reason.'] : []),
          ].join('\n')}
          onClick={() => selectPod(groups[0].pods[0].key)}
        >
          {count.toLocaleString('en')}
        </button>
      ) : (
        count.toLocaleString('en')
      )}
    </div>
  );
}

interface RowsProps {
  picture: Picture;
  plot: Plot;
  title: string;
}

const hold = (held: boolean): void => useStage.setState({ held });

/** The heatmap, whose rows' heads are the list of workloads. */
export function Rows({ picture, plot, title }: RowsProps): ReactNode {
  const { view, matrix, layout, lanes, widths, heights } = picture;
  const selected = useFocus(({ workload }) => workload);
  const tall = heights.row >= TALL;
  const digits = String(max(view.workloads, ({ replicas, placed }) => replicas ?? placed) ?? 0).length;
  // Not left to `:nth-child(1 of …)`, which restyles every row whenever one comes or goes.
  const hinted = matrix.rows.find(({ members }) => !view.pending.some(({ workload }) => members.includes(workload)));

  function reach(column: number): void {
    const viewport = !layout.summed && revealing(lanes, layout, matrix.columns[column].members[0]);
    if (viewport) useStage.setState({ viewport });
  }

  return (
    <section
      className="heatmap"
      aria-label="Heatmap"
      style={{ '--digits': `${Math.max(28, 12 + 8 * digits)}px` } as CSSProperties}
      onPointerEnter={() => hold(true)}
      onPointerLeave={({ pointerType }) => pointerType === 'touch' || hold(false)}
      onKeyDownCapture={() => hold(true)}
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || currentTarget.matches(':hover') || hold(false)
      }
    >
      <div className="heat-title">
        <h2 className="clipped">{title}</h2>
        <button
          type="button"
          className="link adder"
          aria-label="Add a workload"
          onClick={() => openDialog(<AddWorkloadDialog />)}
        >
          <Plus /> {widths.head >= WORDED_ADDER && 'Workload'}
        </button>
      </div>
      {matrix.rows.length === 0 ? (
        <p className="no-rows">
          {currentSession().view.workloads.length
            ? 'The filter hides every workload.'
            : 'No workloads yet. Add one to see where its pods go.'}
        </p>
      ) : (
        <Grid
          plot={plot}
          label={title}
          headWidth={widths.head}
          rowHeight={heights.row}
          height={heights.rows}
          sought={matrix.rows.findIndex(({ workload }) => workload && workload.key === selected)}
          head={(row) =>
            row.workload ? (
              <WorkloadHead
                workload={view.workloads[row.members[0]]}
                brief={row.brief}
                tall={tall}
                hinted={row === hinted}
              />
            ) : (
              <SumHead row={row} />
            )
          }
          tail={(row) => <PendingCell picture={picture} row={row} />}
          isPlain={isFold}
          onPoint={(cell) =>
            pointAt(cell ? { workload: matrix.rows[cell[0]].workload?.key, node: matrix.columns[cell[1]].node } : {})
          }
          onChoose={(cell) => choose(picture, cell)}
          onReach={reach}
        />
      )}
    </section>
  );
}
