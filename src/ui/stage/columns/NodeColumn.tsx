import { sum } from 'd3';
import { Ellipsis, GripHorizontal, GripVertical } from 'lucide-react';
import { memo, type MouseEvent, type ReactNode } from 'react';
import { approximateQuantity } from '../../../model/quantity';
import { plural } from '../../../model/words';
import type { ScaleDownOutlook } from '../../../worker/protocol/poolViews';
import type { NodeView, PodView, WorkloadView } from '../../../worker/protocol/views';
import { IconButton } from '../../controls/IconButton';
import { menuTrigger } from '../../controls/menuTrigger';
import { openMenu } from '../../controls/overlayStore';
import { DRAG_HELP } from '../../drag/dragItems';
import { NodeCover } from '../../drag/NodeCover';
import { STEPS } from '../../heatmap/layout';
import { gripId, moveEntries, withSelected } from '../../nodes/actions';
import { chipText } from '../../nodes/chips';
import { isMeasured, tightest } from '../../nodes/fullness';
import { clickNode, nodeMenu } from '../../nodes/nodeMenu';
import { isClosed, STATES } from '../../nodes/nodeStates';
import { pointing, useFocus } from '../../store/focus';
import { useSpotlight } from '../../store/spotlight';
import { OTHER_PODS } from '../../theme/colours';
import { Badge } from './Badge';
import { pack } from './packing';
import { Pods } from './Pods';
import { allocationInWords, gaugeWidth, Vessel, vesselWidth } from './Vessel';

export interface NodeColumnProps {
  node: NodeView;
  /** As much of its name as fits. */
  title: string;
  x: number;
  step: number;
  resource: string;
  scale: number;
  /** Null where they are drawn as `fill`. */
  pods: readonly PodView[] | null;
  fill: string;
  workloads: readonly WorkloadView[];
  arrived: ReadonlySet<string>;
  isNew: boolean;
  /** Where it could go, or a pod keeps it. */
  outlook: ScaleDownOutlook | undefined;
  /** Among narrow columns, the one that Tab goes to. */
  tabbable: boolean;
}

/** In pixels, for the pods above the stack in a vessel without a top. */
const OPEN_ROOM = 44;

const lookOf = ({ key, initial, ordinal }: WorkloadView): unknown => [key, initial, ordinal];
const looks = new WeakMap<readonly WorkloadView[], string>();

function looksOf(workloads: readonly WorkloadView[]): string {
  const known = looks.get(workloads) ?? JSON.stringify(workloads.map(lookOf));
  looks.set(workloads, known);
  return known;
}

/** A workload's view changes with each of its pods, though a step leaves most columns as they were. */
function drawnAlike(a: NodeColumnProps, b: NodeColumnProps): boolean {
  const plain = ['node', 'title', 'x', 'step', 'resource', 'scale', 'fill', 'isNew', 'outlook', 'tabbable'] as const;
  const samePod = (pod: PodView, index: number): boolean =>
    pod === b.pods?.[index] && a.arrived.has(pod.key) === b.arrived.has(pod.key);
  return (
    plain.every((name) => a[name] === b[name]) &&
    a.pods?.length === b.pods?.length &&
    (!a.pods || (a.pods.every(samePod) && looksOf(a.workloads) === looksOf(b.workloads)))
  );
}

function factsOf(node: NodeView, resource: string): string[] {
  return [
    node.name,
    ...(isMeasured(node)
      ? [
          plural(node.requested.pods, 'pod'),
          allocationInWords(node, resource),
          allocationInWords(node, tightest(node, resource)),
        ]
      : [`${plural(node.requested.pods, 'pod')} in the pastes`, 'They do not show how full it is']),
    ...STATES.filter(({ holds }) => holds(node)).map(({ title, meaning }) => `${title}. ${meaning}`),
    ...node.taints.map((taint) => `Taint ${chipText(taint)}`),
  ];
}

function Name({
  node,
  title,
  step,
  selected,
  tip,
}: Pick<NodeColumnProps, 'node' | 'title' | 'step'> & { selected: boolean; tip: string }): ReactNode {
  const { name, allocatable, unknown } = node;
  const wide = step >= STEPS.wide;
  return (
    <div className="node-name">
      <button
        type="button"
        id={gripId(name)}
        className="grip"
        aria-label={`Move ${name}`}
        aria-describedby={DRAG_HELP}
        data-tip="Drag it to another group"
        {...menuTrigger(`Move ${name}`, () => [{ title: 'Move to', entries: moveEntries(withSelected(name)) }])}
      >
        {wide ? <GripVertical /> : <GripHorizontal />}
      </button>
      <button
        type="button"
        className="node-title"
        aria-label={name}
        aria-pressed={selected}
        data-tip={tip}
        onClick={(event) => clickNode(name, event)}
      >
        <bdi dir="ltr">{title || '…'}</bdi>
      </button>
      {wide && (
        <span className="node-size">
          {unknown?.includes('size')
            ? 'size unknown'
            : `${approximateQuantity('cpu', allocatable.cpu)} CPU · ${approximateQuantity('memory', allocatable.memory)}`}
        </span>
      )}
      <IconButton
        icon={Ellipsis}
        className="node-actions"
        label={`Actions for ${name}`}
        tip="Actions"
        {...menuTrigger(`Actions for ${name}`, () => nodeMenu(name))}
      />
    </div>
  );
}

export const NodeColumn = memo(function NodeColumn(props: NodeColumnProps): ReactNode {
  const { node, title, x, step, resource, scale, pods, fill, workloads, arrived, isNew, outlook, tabbable } = props;
  const { name } = node;
  const selected = useFocus(({ nodes }) => nodes.includes(name));
  const spotlit = useSpotlight(({ node }) => !pods && node === name);
  const [gauge, width] = [gaugeWidth(step), vesselWidth(step)];
  const [room, top] = [node.allocatable, node.requested].map((amounts) => (amounts[resource] ?? 0) * scale);
  const hidden = pods ? top - sum(pods, ({ requests }) => (requests[resource] ?? 0) * scale) : 0;
  const runs = [true, false].map((perNode) => pods?.filter((pod) => workloads[pod.workload].perNode === perNode) ?? []);
  const facts = factsOf(node, resource);
  const size = step >= STEPS.wide ? 'wide' : step >= STEPS.named ? 'named' : step >= 8 ? 'nameless' : 'nameless thin';
  const states = [size, isClosed(node) && 'closed', selected && 'selected', spotlit && 'spotlit'];

  function showMenu(event: MouseEvent<HTMLElement>): void {
    event.preventDefault();
    openMenu(
      event.currentTarget.querySelector('.node-title, .slim') as HTMLElement,
      `Actions for ${name}`,
      nodeMenu(name),
    );
  }

  return (
    <div
      role="group"
      aria-label={`Node ${name}`}
      className={`node ${states.filter(Boolean).join(' ')}`}
      style={{ left: x, width: step }}
      data-name={name}
      onClick={(event) => (event.target as Element).closest('button') ?? clickNode(name, event)}
      onContextMenu={showMenu}
      {...pointing({ node: name })}
    >
      {step >= STEPS.named ? (
        <Name node={node} title={title} step={step} selected={selected} tip={facts.join('\n')} />
      ) : (
        <button
          type="button"
          id={gripId(name)}
          className="slim"
          aria-label={`${name}: ${facts.slice(1).join('. ')}`}
          aria-describedby={DRAG_HELP}
          aria-pressed={selected}
          tabIndex={tabbable ? 0 : -1}
          data-tip={facts.join('\n')}
          onClick={(event) => clickNode(name, event)}
        />
      )}
      <div className="node-body" data-tip={step >= STEPS.named ? facts.join('\n') : undefined}>
        <Vessel
          allocation={node}
          resource={resource}
          scale={scale}
          width={width}
          gauge={gauge}
          fill={pods ? `linear-gradient(to top, ${OTHER_PODS} ${hidden}px, transparent 0)` : fill}
        >
          {pods && (
            <Pods
              label={`Pods on ${name}`}
              packing={pack(runs, resource, scale, width, hidden)}
              workloads={workloads}
              node={name}
              width={width}
              top={top}
              room={isMeasured(node) ? room - top : OPEN_ROOM}
              arrived={arrived}
            />
          )}
        </Vessel>
      </div>
      <Badge node={node} step={step} height={Math.max(room, top)} isNew={isNew} outlook={outlook} />
      <NodeCover name={name} />
    </div>
  );
}, drawnAlike);
