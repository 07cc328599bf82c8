import { create } from 'zustand';
import type { Measure } from '../heatmap/matrix';

export const useHeatmap = create<{ measure: Measure }>(() => ({ measure: 'pods' }));
