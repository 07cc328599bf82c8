import type { FilterPlugin } from '../plugin';

/** A pod that names its node never reaches the scheduler, so this filter has nothing left to reject. */
export const nodeName: FilterPlugin = { title: 'Named node', prepare: () => null };
