import { create } from 'zustand';

/** The node of the pod that "Why here?" explains, for a board that has no room to draw pods. */
export const useSpotlight = create<{ node: string | null }>(() => ({ node: null }));
