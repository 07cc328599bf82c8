import type { ReactNode } from 'react';
import { useFocus, useLitWorkload } from '../store/focus';
import { useMarks } from '../store/marks';
import { useView } from '../store/session';
import { gapOf, startOf, type Axis, type Plot } from './layout';

type Span = [start: number, length: number];

/** Neighbours share one frame, and what is out of sight has none. */
function spansOf(names: Iterable<string | null | undefined>, indexes: Map<string, number>, axis: Axis): Span[] {
  const members = new Set([...names].map((name) => indexes.get(name ?? '')));
  const spans: Span[] = [];
  for (const first of members) {
    if (first === undefined || members.has(first - 1)) continue;
    let end = first + 1;
    while (members.has(end)) end++;
    if (startOf(axis, end) > 0 && startOf(axis, first) < axis.length)
      spans.push([startOf(axis, first) + gapOf(axis) / 2, (end - first) * axis.step - gapOf(axis)]);
  }
  return spans;
}

/** Frames what is pointed at or selected in any panel, and what the open finding is about. */
export function Highlights({ matrix: { rowOf, columnOf }, x, y }: Plot): ReactNode {
  const view = useView();
  const workload = useLitWorkload();
  const { pointed, nodes, pod: podKey, tab } = useFocus();
  const marked = useMarks(({ lit }) => lit);
  const pod = tab === 'why' ? view.pods?.find(({ key }) => key === podKey) : undefined;
  const wide: Span[] = [[0.75, x.length - 1.5]];
  const tall: Span[] = [[0.75, y.length - 1.5]];
  const frames: [className: string, across: Span[], down: Span[]][] = [
    ['marked', wide, spansOf(marked.workloads, rowOf, y)],
    ['marked', spansOf(marked.nodes, columnOf, x), tall],
    ['', wide, spansOf([workload], rowOf, y)],
    ['', spansOf([...nodes, pointed.node], columnOf, x), tall],
    [
      'chosen',
      spansOf([pod && view.nodes[pod.node].name], columnOf, x),
      spansOf([pod && view.workloads[pod.workload].key], rowOf, y),
    ],
  ];
  return (
    <g className="heat-highlights" aria-hidden>
      {frames.map(([className, across, down], frame) =>
        across.map(([left, width]) =>
          down.map(([top, height]) => (
            <rect
              key={`${frame} ${left} ${top}`}
              className={className}
              x={left}
              y={top}
              width={Math.max(1, width)}
              height={Math.max(1, height)}
              rx={3}
            />
          )),
        ),
      )}
    </g>
  );
}
