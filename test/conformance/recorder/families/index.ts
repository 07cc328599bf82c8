import type { Scene } from '../draft';
import { nodeScenes } from './nodes';
import { policyScenes } from './policies';
import { preemptionScenes } from './preemption';
import { profileScenes } from './profiles';
import { resourceScenes } from './resources';
import { topologyScenes } from './topology';
import { volumeScenes } from './volumes';

export const SCENES: Scene[] = [
  ...resourceScenes,
  ...topologyScenes,
  ...nodeScenes,
  ...volumeScenes,
  ...preemptionScenes,
  ...profileScenes,
  ...policyScenes,
];
