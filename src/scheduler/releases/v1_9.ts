import { after, type Release } from './release';
import { v1_3 } from './v1_3';

const predicates = [
  'CheckNodeCondition',
  'GeneralPredicates',
  'NoDiskConflict',
  'PodToleratesNodeTaints',
  'MaxEBSVolumeCount',
  'MaxGCEPDVolumeCount',
  'MaxAzureDiskVolumeCount',
  'CheckVolumeBinding',
  'NoVolumeZoneConflict',
  'CheckNodeMemoryPressure',
  'CheckNodeDiskPressure',
  'MatchInterPodAffinity',
];

const priorities = {
  LeastRequestedPriority: 1,
  BalancedResourceAllocation: 1,
  SelectorSpreadPriority: 1,
  InterPodAffinityPriority: 1,
  NodeAffinityPriority: 1,
  TaintTolerationPriority: 1,
  NodePreferAvoidPodsPriority: 10000,
};

export const v1_9: Release = after(v1_3, {
  kubernetes: '1.9',
  patch: '1.9.8',
  openshift: null,
  highlight: 'Every predicate runs on every node. No pod priority yet.',
  defaultPolicy: { predicates, priorities },
  policyNames: [...(v1_3.policyNames ?? []), ...predicates, 'NodePreferAvoidPodsPriority', 'MostRequestedPriority'],
  mandatoryPredicates: ['CheckNodeCondition'],
  packing: { weight: 5, keepsBalance: false },
  behaviours: {
    readsAlphaAnnotations: false,
    reportedFilters: 'all',
    messageFormat: 'tally',
    hidesUnusableNodes: false,
    scoresLoneNode: false,
    balance: 'difference',
    earlyRounding: false,
    softTaintsBlockPodsWithoutTolerations: false,
    portsCompareByNumberOnly: false,
    symmetryUsesLastTopologyKey: true,
    serviceAntiAffinityIsShuffled: true,
    serviceAffinityFollowsPodLabels: true,
  },
  wording: {
    tooManyPods: 'Insufficient pods',
    resourceNames: {},
    podAffinity: ['MatchInterPodAffinity', 'PodAffinityRulesNotMatch'],
    podAntiAffinity: ['MatchInterPodAffinity', 'PodAntiAffinityRulesNotMatch'],
    existingAntiAffinity: ['MatchInterPodAffinity', 'ExistingPodsAntiAffinityRulesNotMatch'],
  },
});
