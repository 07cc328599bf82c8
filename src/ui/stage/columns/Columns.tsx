import { range, sum } from 'd3';
import { useMemo, type ReactNode } from 'react';
import type { PodView } from '../../../worker/protocol/views';
import { STEPS, zoomed, type LaneSpan } from '../../heatmap/layout';
import { shortNames } from '../../nodes/names';
import { useOutlooks } from '../../pools/outlooks';
import { useFocus, useSteadilyLitWorkload } from '../../store/focus';
import { useHeatmap } from '../../store/heatmap';
import { useStage } from '../options';
import type { Picture } from '../picture';
import { rove } from '../roving';
import { GoneColumn } from './GoneColumn';
import { Lane } from './Lane';
import { LaneColumn } from './LaneColumn';
import { NodeColumn } from './NodeColumn';
import { stackFill, stacksOf } from './stackFill';
import './columns.css';

const DIMMED = '--paint: color-mix(in srgb, var(--tint), var(--surface) 66%); color: var(--ink-soft);';

/** The column that the pointer is on, wherever on the page it points at the node. */
function Pointed({ picture: { matrix, layout } }: { picture: Picture }): ReactNode {
  const node = useFocus(({ pointed }) => pointed.node);
  const span =
    node === undefined ? undefined : layout.columns[matrix.columns.findIndex((column) => column.node === node)];
  return span && <span className="pointed-column" style={{ left: span.x - layout.offset, width: span.width }} />;
}

/** Dims every other workload's pods with one rule, so that no pod is drawn again. */
function Dimmer({ lit }: { lit: string | null }): ReactNode {
  return lit && <style>{`.board .pod:not([data-workload="${CSS.escape(lit)}"]) { ${DIMMED} }`}</style>;
}

export function Columns({ picture }: { picture: Picture }): ReactNode {
  const { view, lanes, layout, matrix, resource, scale, allocations, arrived } = picture;
  const { nodes, workloads, pods, change } = view;
  const { step, summed, sight } = layout;
  const wanted = useSteadilyLitWorkload();
  const lit = workloads.some(({ key }) => key === wanted) ? wanted : null;
  const chosen = useFocus((focus) => focus.nodes.at(0));
  const single = !summed && step >= STEPS.single && pods !== null;
  const [from, to] = sight;

  const podsByNode = useMemo(() => {
    const byNode = nodes.map((): PodView[] => []);
    if (single) for (const pod of pods ?? []) byNode[pod.node].push(pod);
    return byNode;
  }, [nodes, pods, single]);
  const stacks = useMemo(
    () => (single ? null : stacksOf(matrix, resource, from, to)),
    [resource, matrix, single, from, to],
  );
  const outlooks = useOutlooks();
  const gone = change?.goneNodes ?? [];
  // Also where no name fits, so that the work for thousands of nodes is done before a zoom needs it.
  const titles = shortNames(
    [...nodes, ...gone],
    summed || step < STEPS.named ? 0 : step >= STEPS.wide ? (step - 22) / 7.2 : (step - 4) / 6,
  );
  const stop = Math.max(from, range(from, to).findIndex((column) => matrix.columns[column].node === chosen) + from);

  function column(index: number, origin: number): ReactNode {
    const { title, members } = matrix.columns[index];
    const { x, width } = layout.columns[index];
    const allocation = allocations[index];
    const fill = stacks
      ? stackFill(stacks[index - from], workloads, allocation.requested[resource] ?? 0, scale, lit)
      : '';
    if (summed) {
      const zoomIn = (): void => {
        useHeatmap.setState({ byLane: false });
        useStage.setState({ viewport: zoomed(lanes, layout, 2, x - layout.offset, 0) });
      };
      const own = members.map((member) => nodes[member]);
      return (
        <LaneColumn
          key="summed"
          title={title}
          nodes={own}
          allocation={allocation}
          resource={resource}
          scale={scale}
          fill={fill}
          x={x - origin}
          width={width}
          zoomIn={zoomIn}
        />
      );
    }
    const [member] = members;
    const outlook = outlooks.get(title);
    return (
      <NodeColumn
        key={title}
        node={nodes[member]}
        title={titles[member] ?? ''}
        x={x - origin}
        step={step}
        resource={resource}
        scale={scale}
        pods={single ? podsByNode[member] : null}
        fill={fill}
        workloads={workloads}
        arrived={arrived}
        isNew={!!change?.newNodes.includes(title)}
        outlook={outlook?.goes || outlook?.pod ? outlook : undefined}
        tabbable={index === stop}
      />
    );
  }

  const goneFrom = ({ lane, gaps, x }: LaneSpan): ReactNode =>
    lane.gone
      ?.slice(0, gaps.length)
      .map(({ node }, at) => (
        <GoneColumn
          key={node.name}
          node={node}
          title={titles[nodes.length + gone.indexOf(node)] ?? ''}
          x={gaps[at] - x}
          step={step}
          height={Math.min(picture.heights.vessel, (node.allocatable[resource] ?? 0) * scale)}
        />
      ));

  return (
    <div className="lanes" onKeyDown={(event) => rove(event, '.slim')}>
      <Dimmer lit={lit} />
      {layout.lanes
        .filter(({ x, width }) => x < layout.offset + layout.width && x + width > layout.offset)
        .map((span) => (
          <Lane
            key={JSON.stringify(span.lane.value)}
            span={span}
            layout={layout}
            pods={sum(matrix.columns.slice(span.first, span.first + span.count), ({ total }) => total.pods)}
            nodes={span.lane.nodes.map((member) => nodes[member])}
          >
            {range(Math.max(from, span.first), Math.min(to, span.first + span.count)).map((index) =>
              column(index, span.x),
            )}
            {goneFrom(span)}
          </Lane>
        ))}
      <Pointed picture={picture} />
    </div>
  );
}
