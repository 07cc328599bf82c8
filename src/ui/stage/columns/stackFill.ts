import type { WorkloadView } from '../../../worker/protocol/views';
import type { Matrix } from '../../heatmap/matrix';
import { OTHER_PODS, workloadColour } from '../../theme/colours';

const THINNEST = 0.4;

/** DaemonSets are the same everywhere, so they stay in the background. */
export const podColour = ({ perNode, ordinal }: WorkloadView): string =>
  perNode ? OTHER_PODS : workloadColour(ordinal);

/** How much of a resource each workload holds in a column, in the workloads' order. */
type Stack = { workload: number; amount: number }[];

function stackRow(
  stacks: Stack[],
  from: number,
  { cells: { node }, starts, columnAt }: Matrix['source'],
  amounts: ArrayLike<number>,
  workload: number,
): void {
  for (let cell = starts[workload]; cell < starts[workload + 1]; cell++) {
    const at = columnAt[node[cell]] - from;
    if (at < 0 || at >= stacks.length || amounts[cell] === 0) continue;
    const top = stacks[at].at(-1);
    if (top?.workload === workload) top.amount += amounts[cell];
    else stacks[at].push({ workload, amount: amounts[cell] });
  }
}

/** For the columns from `from` to before `to`, where they are too narrow for single pods. */
export function stacksOf({ source }: Matrix, resource: string, from: number, to: number): Stack[] {
  const stacks = Array.from({ length: to - from }, (): Stack => []);
  if (resource === 'cpu' || resource === 'memory' || resource === 'pods')
    for (let row = 0; row < source.starts.length - 1; row++)
      stackRow(stacks, from, source, source.cells[resource], row);
  return stacks;
}

/** A gradient with a stripe for each workload. What has no stripe of its own lies at the bottom, so the top is always true. */
export function stackFill(
  stack: Stack,
  workloads: readonly WorkloadView[],
  requested: number,
  scale: number,
  lit: string | null,
): string {
  const own: [colour: string, amount: number][] = [];
  let top = requested;
  for (const { workload, amount } of stack) {
    const { key, perNode, ordinal } = workloads[workload];
    if (lit ? key !== lit : perNode || amount * scale < THINNEST) continue;
    own.push([workloadColour(ordinal), amount]);
    top -= amount;
  }
  const stripe = (colour: string, upTo: number): string => `${colour} 0 ${Math.round(10 * upTo * scale) / 10}px, `;
  let stripes = stripe(lit || stack.length > 0 ? OTHER_PODS : 'var(--meter)', top);
  for (const [colour, amount] of own) stripes += stripe(colour, (top += amount));
  return `linear-gradient(to top, ${stripes}transparent 0)`;
}
