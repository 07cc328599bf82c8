import { Ellipsis, GripVertical } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { plural } from '../../model/words';
import type { NodeView, PodView, WorkloadView } from '../../worker/views';
import { NodeMark } from '../analysis/NodeMark';
import { IconButton } from '../controls/IconButton';
import { menuTrigger } from '../controls/menuTrigger';
import { useBerth, useCargo } from '../drag/cargo';
import { gripId, moveEntries, withSelected } from '../nodes/actions';
import { Meter } from '../nodes/Meter';
import { shortNodeName } from '../nodes/names';
import { pointing, useFocus } from '../store/focus';
import { NodeVerdict } from '../timeline/NodeVerdict';
import { NodeChips } from './NodeChips';
import { clickNode, nodeMenu } from './nodeMenu';
import { isClosed } from './nodeStates';
import { Pods } from './Pods';

interface NodeCardProps {
  node: NodeView;
  /** Null when the cluster has too many pods to draw each. */
  pods: readonly PodView[] | null;
  workloads: readonly WorkloadView[];
  compact: boolean;
}

const lookOf = ({ key, initial, ordinal, requests }: WorkloadView): unknown => [key, initial, ordinal, requests];
const looks = new WeakMap<readonly WorkloadView[], string>();

function looksOf(workloads: readonly WorkloadView[]): string {
  const known = looks.get(workloads) ?? JSON.stringify(workloads.map(lookOf));
  looks.set(workloads, known);
  return known;
}

/** Each view comes from the worker as new objects, though a step leaves most cards as they were. */
function drawnAlike(a: NodeCardProps, b: NodeCardProps): boolean {
  if (a.compact !== b.compact || looksOf(a.workloads) !== looksOf(b.workloads)) return false;
  return (
    (a.node === b.node && a.pods === b.pods) || JSON.stringify([a.node, a.pods]) === JSON.stringify([b.node, b.pods])
  );
}

// Apart from the card, which dnd-kit draws again whenever a drag passes over another target.
const Contents = memo(function Contents({ node, pods, workloads, compact }: NodeCardProps) {
  const { name, requested, allocatable } = node;
  const selected = useFocus(({ nodes }) => nodes.includes(name));
  const shortName = shortNodeName(name, compact ? 12 : 22);
  return (
    <>
      <div className="node-title">
        <button
          type="button"
          className="node-name clipped"
          aria-label={name}
          aria-pressed={selected}
          data-tip={shortName === name ? undefined : name}
          onClick={(event) => clickNode(name, event)}
        >
          <bdi dir="ltr">{shortName}</bdi>
        </button>
        {(!compact || !pods) && (
          <span className="node-count">{compact ? requested.pods : plural(requested.pods, 'pod')}</span>
        )}
        <IconButton
          icon={Ellipsis}
          label={`Actions for ${name}`}
          tip="Actions"
          {...menuTrigger(`Actions for ${name}`, () => nodeMenu(name))}
        />
      </div>
      {pods?.length === 0 && (
        <p className="pods no-pods">{compact ? '' : requested.pods > 0 ? 'None shown' : 'No pods'}</p>
      )}
      {pods && pods.length > 0 && <Pods label={`Pods on ${name}`} pods={pods} workloads={workloads} node={name} />}
      <div className="node-meters">
        <Meter title="CPU" resource="cpu" requested={requested.cpu} allocatable={allocatable.cpu} />
        <Meter title="Mem" resource="memory" requested={requested.memory} allocatable={allocatable.memory} />
      </div>
      <NodeChips node={node} compact={compact} />
      <NodeVerdict node={name} />
      <NodeMark node={name} />
    </>
  );
});

export const NodeCard = memo(function NodeCard(props: NodeCardProps): ReactNode {
  const { name } = props.node;
  const { setNodeRef: setCargoRef, pointerProps, keyProps, isDragging } = useCargo(name, { kind: 'node', name });
  const { setNodeRef: setBerthRef, state } = useBerth({ kind: 'node', name, title: name });
  const lit = useFocus(({ pointed }) => pointed.node === name);
  const states = [state, lit && 'lit', isDragging && 'lifted', isClosed(props.node) && 'closed'];

  return (
    <div ref={setBerthRef} role="group" aria-label={`Node ${name}`} className="node-berth">
      <div
        ref={setCargoRef}
        className={`node ${states.filter(Boolean).join(' ')}`}
        onClick={(event) => (event.target as Element).closest('button') ?? clickNode(name, event)}
        {...pointerProps}
        {...pointing({ node: name })}
      >
        <button
          type="button"
          id={gripId(name)}
          className="grip"
          aria-label={`Move ${name}`}
          {...keyProps}
          {...menuTrigger(`Move ${name}`, () => [{ title: 'Move to', entries: moveEntries(withSelected(name)) }])}
        >
          <GripVertical />
        </button>
        <Contents {...props} />
      </div>
    </div>
  );
}, drawnAlike);
