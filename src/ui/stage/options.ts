import { create } from 'zustand';
import { FITTED, type Viewport } from '../heatmap/layout';
import type { Chip } from '../nodes/chips';

export type NodeOrder = 'name' | 'fullest' | 'emptiest' | 'pods';

/** How the open scenario is drawn. None of it changes the cluster. */
interface StageOptions {
  /** The one that sets the vessels' heights. */
  resource: string;
  order: NodeOrder;
  viewport: Viewport;
  /** Labels and taints that keep their rows whichever nodes have them, so that no row moves or goes under the hand. */
  pinned: Chip[];
  vessel: number | undefined;
  /** The hand is on the rows, which must then keep their order. */
  held: boolean;
}

export const useStage = create<StageOptions>(() => ({
  resource: 'cpu',
  order: 'name',
  viewport: FITTED,
  pinned: [],
  vessel: undefined,
  held: false,
}));
