import { v1beta1, v1beta2 } from './configApis';
import { after, type Release } from './release';
import { v1_20 } from './v1_20';

export const v1_22: Release = after(v1_20, {
  kubernetes: '1.22',
  patch: '1.22.4',
  openshift: { version: '4.9', configVersion: 'v1beta1', hasProfiles: true },
  highlight: 'Pack gets weight 5. Default spreading still needs zone labels.',
  fields: ['namespaceSelector'],
  configApis: [v1beta1, v1beta2],
  plugins: {
    NodeAffinity: ['preFilter', 'filter', 'preScore', 'score'],
    NodeResourcesFit: ['preFilter', 'filter', 'score'],
    VolumeRestrictions: ['preFilter', 'filter'],
    VolumeBinding: ['preFilter', 'filter', 'score', 'reserve', 'preBind'],
  },
  laterArgs: {},
  packing: { weight: 5, keepsBalance: false },
  behaviours: {
    triesNominatedNodeFirst: true,
    scoringOmitsAbsentResources: true,
    overfullNodeIsMostAllocated: true,
    balance: 'deviation',
    affinityRangeIncludesZero: false,
    spreadFollowsOwnerOnly: true,
    scaleDownRoundsAges: true,
    requeues: 'byPlugin',
    fitScoresWithoutOverhead: true,
  },
  wording: {
    filterError: 'running "{0}" filter plugin: {2}',
    nodeName: "node(s) didn't match the requested node name",
    nodeAffinity: "node(s) didn't match Pod's node affinity/selector",
    podAffinity: ["node(s) didn't match pod affinity rules"],
    podAntiAffinity: ["node(s) didn't match pod anti-affinity rules"],
    existingAntiAffinity: ["node(s) didn't satisfy existing pods anti-affinity rules"],
  },
});
