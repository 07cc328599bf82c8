import type { ConfigApi } from './release';

const EVERY_VERSION = {
  NodeResourcesBalancedAllocation: 1,
  PodTopologySpread: 2,
  InterPodAffinity: 1,
  NodeAffinity: 1,
  TaintToleration: 1,
  ImageLocality: 1,
};

export const v1beta1: ConfigApi = {
  version: 'v1beta1',
  merge: 'append',
  weights: { NodeResourcesLeastAllocated: 1, ...EVERY_VERSION, NodePreferAvoidPods: 10000 },
  refuses: [],
  hasProfiles: true,
};

export const v1alpha2: ConfigApi = {
  ...v1beta1,
  version: 'v1alpha2',
  weights: { ...v1beta1.weights, PodTopologySpread: 1, DefaultPodTopologySpread: 1 },
};

export const v1alpha1: ConfigApi = { ...v1alpha2, version: 'v1alpha1', hasProfiles: false };

export const v1beta2: ConfigApi = {
  version: 'v1beta2',
  merge: 'replace',
  weights: { NodeResourcesFit: 1, ...EVERY_VERSION },
  refuses: [
    'NodeLabel',
    'ServiceAffinity',
    'NodePreferAvoidPods',
    'NodeResourcesLeastAllocated',
    'NodeResourcesMostAllocated',
    'RequestedToCapacityRatio',
  ],
  hasProfiles: true,
};

export const v1beta3: ConfigApi = {
  ...v1beta2,
  version: 'v1beta3',
  merge: 'multiPoint',
  weights: { ...v1beta2.weights, InterPodAffinity: 2, NodeAffinity: 2, TaintToleration: 3 },
};

export const v1: ConfigApi = { ...v1beta3, version: 'v1', refuses: [...v1beta3.refuses, 'SelectorSpread'] };
