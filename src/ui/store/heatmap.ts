import { create } from 'zustand';
import type { Measure } from '../heatmap/matrix';

interface HeatmapOptions {
  measure: Measure;
  byLane: boolean;
  byNamespace: boolean;
}

export const useHeatmap = create<HeatmapOptions>(() => ({ measure: 'pods', byLane: false, byNamespace: false }));
