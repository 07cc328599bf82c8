import { hasTrait } from '../../model/kinds';
import type { Device } from '../../model/kinds/resourceSlice';
import { getOrCreate } from '../../model/maps';
import { onDemand } from '../../model/onDemand';

/** `unsimulated` completes "It needs …". */
export type Verdict = boolean | { error: string } | { unsimulated: string };

export interface Selector {
  /** Why the API server would refuse it. */
  fault?: string;
  judge(driver: string, device: Device): Verdict;
}

const MOST_KNOWN = 1000;
const known = new Map<string, Selector>();
/** It is large, and few clusters have a selector. */
const cel = onDemand(() => import('./cel/compile'), { preload: false });

function mayHoldCel(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('expression');
  if (typeof value !== 'object' || value === null) return false;
  if ('kind' in value && 'metadata' in value) return hasTrait({ kind: String(value.kind) }, 'selectsDevices');
  return Object.values(value).some(mayHoldCel);
}

export const loadCel = cel.load;

/** The engine cannot wait for a library, so call this first with whatever brings objects: a scenario, steps or commands. */
export async function loadCelFor(input: unknown): Promise<void> {
  if (mayHoldCel(input)) await loadCel();
}

/** It remembers what it said of each device. */
export function selectorFor(expression: string): Selector {
  if (known.size > MOST_KNOWN) known.clear();
  return getOrCreate(known, expression, () => {
    const { fault, judge } = cel().compile(expression);
    const verdicts = new WeakMap<Device, Verdict>();
    return { fault, judge: (driver, device) => getOrCreate(verdicts, device, () => judge(driver, device)) };
  });
}
