export const PROFILE_NAMES = ['LowNodeUtilization', 'HighNodeUtilization', 'NoScoring'] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

export type Strategy = 'LeastAllocated' | 'MostAllocated' | 'RequestedToCapacityRatio';

export interface CustomProfile {
  strategy: 'LeastAllocated' | 'MostAllocated';
  /** By scorer id. 0 switches a scorer off; one left out keeps its default. */
  weights: Record<string, number>;
}

export type ProfileChoice = ProfileName | CustomProfile;
