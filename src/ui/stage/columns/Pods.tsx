import { CircleHelp } from 'lucide-react';
import { memo, useLayoutEffect, useRef, type CSSProperties, type ReactNode } from 'react';
import { plural } from '../../../model/words';
import type { PodView, WorkloadView } from '../../../worker/protocol/views';
import { menuTrigger } from '../../controls/menuTrigger';
import { openMenu, type MenuGroup } from '../../controls/overlayStore';
import { DRAG_HELP } from '../../drag/dragItems';
import { gripId } from '../../nodes/actions';
import { askWhyNot, pointAt, selectPod, useFocus } from '../../store/focus';
import { tinted } from '../../theme/colours';
import { podActions } from '../../why/podActions';
import { isUnsized, requestsInWords, UNKNOWN_REQUESTS } from '../../workloads/wording';
import { rove } from '../roving';
import type { Packing } from './packing';
import { podColour } from './stackFill';
import './pods.css';

const DOT = 11;
const LETTER_WIDTH = 6.2;
const MOST_PODS_IN_MENU = 200;

interface PodProps {
  pod: PodView;
  workload: string;
  colour: string;
  /** Undefined while Pending. */
  node: string | undefined;
  caption: string;
  state: string;
  selected: boolean;
  tabbable: boolean;
  /** The pastes do not show its requests. */
  unsized: boolean;
  /** Its box, as CSS, in one string so that a pod that stays as it was is not drawn again. */
  place: string;
}

const Pod = memo(function Pod(props: PodProps) {
  const { pod, workload, colour, node, caption, state, selected, tabbable, place, unsized } = props;
  const { key, name, requests, terminating, stuck } = pod;
  const [left, bottom, width, height] = place.split(' ');
  const phase = terminating ? 'Terminating' : stuck ? 'Stuck' : node ? '' : 'Pending';
  return (
    <button
      type="button"
      className={`pod ${phase.toLowerCase()} ${state}`}
      style={{ ...tinted(colour), left, bottom, width, height } as CSSProperties}
      aria-label={`Pod ${name}`}
      aria-pressed={selected}
      tabIndex={tabbable ? 0 : -1}
      data-pod={key}
      data-workload={workload}
      data-caption={caption || undefined}
      data-tip={`${name}\n${[stuck ? 'Cannot start: another node has its volume' : phase, unsized ? UNKNOWN_REQUESTS : requestsInWords(requests)].filter(Boolean).join(' · ')}`}
      onClick={() => selectPod(key)}
      onContextMenu={(event) => {
        event.preventDefault();
        event.stopPropagation();
        const whyNot = { label: 'Why not another node?', icon: CircleHelp, run: () => askWhyNot(key, null) };
        openMenu(event.currentTarget, `Actions for ${name}`, [{ entries: [whyNot, ...podActions(key)] }]);
      }}
      onPointerEnter={() => pointAt({ workload, node })}
      onPointerLeave={() => pointAt({ node })}
    />
  );
});

function podMenu(pods: readonly PodView[], workloads: readonly WorkloadView[]): MenuGroup[] {
  const entries = pods.slice(0, MOST_PODS_IN_MENU).map(({ key, name, requests, workload }) => ({
    label: name,
    detail: isUnsized(workloads[workload]) ? UNKNOWN_REQUESTS : requestsInWords(requests),
    run: () => selectPod(key),
  }));
  return [{ entries }];
}

interface PodsProps {
  label: string;
  packing: Packing;
  workloads: readonly WorkloadView[];
  node?: string;
  width: number;
  /** Where the stack ends, and how much room is left above it. */
  top: number;
  room: number;
  /** The keys of those that the last step put here. */
  arrived: ReadonlySet<string>;
}

/** One tab stop; the arrow keys go from pod to pod. Pods that take no room float above the rest. */
export function Pods({
  label,
  packing: { boxes, weightless },
  workloads,
  node,
  width,
  top,
  room,
  arrived,
}: PodsProps): ReactNode {
  const selected = useFocus(({ pod, tab }) =>
    tab === 'why' && (boxes.some((box) => box.pod.key === pod) || weightless.some(({ key }) => key === pod))
      ? pod
      : null,
  );
  const focused = useRef<{ element: HTMLElement; pod: string | undefined }>(null);

  // An element passes from pod to pod, which is far cheaper where all pods move at each step. The focus must not pass with it.
  useLayoutEffect(() => {
    const { element, pod } = focused.current ?? {};
    if (!pod || element !== document.activeElement || element.dataset.pod === pod) return;
    const same = document.querySelector<HTMLElement>(`[data-pod="${CSS.escape(pod)}"]`);
    (same ?? document.getElementById(gripId(node ?? '')))?.focus();
  });

  const perRow = Math.max(1, Math.floor(width / DOT));
  const counted = weightless.length > perRow * Math.max(1, Math.floor(room / DOT));
  const inset = (width - Math.min(perRow, weightless.length) * DOT) / 2;
  const drawn = [
    ...boxes.map(({ pod, left, bottom, height, width: part }) => {
      const { name, initial } = workloads[pod.workload];
      const caption =
        height < 12 || part * width < 12 ? '' : name.length * LETTER_WIDTH < part * width - 8 ? name : initial;
      return { pod, caption, state: '', place: `${left * width}px ${bottom}px ${part * width}px ${height}px` };
    }),
    ...(counted ? [] : weightless).map((pod, at) => {
      const place = `${inset + (at % perRow) * DOT}px ${top + 1 + Math.floor(at / perRow) * DOT}px ${DOT}px ${DOT}px`;
      return { pod, caption: '', state: 'weightless', place };
    }),
  ];
  if (drawn.length === 0 && !counted) return null;
  const stop = Math.max(
    0,
    drawn.findIndex(({ pod }) => pod.key === selected),
  );
  return (
    <div
      className="pods"
      role="toolbar"
      aria-label={label}
      aria-orientation="vertical"
      aria-describedby={DRAG_HELP}
      onKeyDown={(event) => rove(event, 'button')}
      onFocus={({ target }) => (focused.current = { element: target, pod: target.dataset.pod })}
    >
      {drawn.map(({ pod, caption, state, place }, index) => (
        <Pod
          key={index}
          pod={pod}
          workload={workloads[pod.workload].key}
          colour={podColour(workloads[pod.workload])}
          node={node}
          caption={caption}
          state={`${state} ${arrived.has(pod.key) ? 'arrived' : ''}`}
          selected={pod.key === selected}
          tabbable={index === stop}
          unsized={isUnsized(workloads[pod.workload])}
          place={place}
        />
      ))}
      {counted && (
        <button
          type="button"
          className="weightless-count"
          style={{ bottom: top + 1 }}
          aria-label={`${plural(weightless.length, 'pod')} too small to draw`}
          tabIndex={drawn.length > 0 ? -1 : 0}
          data-tip={`${plural(weightless.length, 'pod')} that request none of this, or too little to draw`}
          {...menuTrigger('Small pods', () => podMenu(weightless, workloads))}
        >
          {weightless.length} •
        </button>
      )}
    </div>
  );
}
