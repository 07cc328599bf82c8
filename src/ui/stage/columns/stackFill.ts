import type { WorkloadView } from '../../../worker/protocol/views';
import { OTHER_PODS, workloadColour } from '../../theme/colours';

const THINNEST = 0.4;

/** DaemonSets are the same everywhere, so they stay in the background. */
export const podColour = ({ perNode, ordinal }: WorkloadView): string =>
  perNode ? OTHER_PODS : workloadColour(ordinal);

/** A gradient with a stripe for each workload. What has no stripe of its own lies at the bottom, so the top is always true. */
export function stackFill(
  stack: ReadonlyMap<number, number> | undefined,
  workloads: readonly WorkloadView[],
  requested: number,
  scale: number,
  lit: string | null,
): string {
  const own: [colour: string, amount: number][] = [];
  let top = requested;
  stack?.forEach((amount, row) => {
    const { key, perNode, ordinal } = workloads[row];
    if (lit ? key !== lit : perNode || amount * scale < THINNEST) return;
    own.push([workloadColour(ordinal), amount]);
    top -= amount;
  });
  const stripe = (colour: string, upTo: number): string => `${colour} 0 ${Math.round(10 * upTo * scale) / 10}px, `;
  let stripes = stripe(lit || stack ? OTHER_PODS : 'var(--meter)', top);
  for (const [colour, amount] of own) stripes += stripe(colour, (top += amount));
  return `linear-gradient(to top, ${stripes}transparent 0)`;
}
