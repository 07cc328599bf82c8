import { after, type Release } from './release';
import { v1_30 } from './v1_30';

const IN_TREE_LIMITS = ['EBSLimits', 'GCEPDLimits', 'AzureDiskLimits'];

export const v1_31: Release = after(v1_30, {
  kubernetes: '1.31',
  patch: '1.31.4',
  openshift: { version: '4.18', hasProfiles: true },
  highlight: 'matchLabelKeys works in pod affinity, so a rollout can ignore its old pods.',
  fields: ['affinityLabelKeys'],
  defaultPlugins: v1_30.defaultPlugins.filter((name) => !IN_TREE_LIMITS.includes(name)),
  behaviours: { localVolumesNarrow: false, preemptionRanksByTopVictim: true, kubeletGivesFilterReason: true },
});
