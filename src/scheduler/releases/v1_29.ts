import { v1 } from './configApis';
import { after, type Release } from './release';
import { v1_25 } from './v1_25';

export const v1_29: Release = after(v1_25, {
  kubernetes: '1.29',
  patch: '1.29.4',
  openshift: { version: '4.16', hasProfiles: true },
  highlight: 'Sidecars, scheduling gates, and minDomains and matchLabelKeys for spreading.',
  fields: ['spreadOptions', 'sidecars', 'schedulingGates'],
  configApis: [v1],
  plugins: {
    SelectorSpread: null,
    SchedulingGates: ['preEnqueue'],
    DynamicResources: ['preEnqueue', 'preFilter', 'filter', 'postFilter', 'preScore', 'reserve', 'preBind', 'postBind'],
    NodeResourcesFit: ['preFilter', 'filter', 'preScore', 'score'],
    NodeResourcesBalancedAllocation: ['preScore', 'score'],
    VolumeZone: ['preFilter', 'filter'],
    NodeVolumeLimits: ['preFilter', 'filter'],
    EBSLimits: ['preFilter', 'filter'],
    GCEPDLimits: ['preFilter', 'filter'],
    AzureDiskLimits: ['preFilter', 'filter'],
    CinderLimits: ['preFilter', 'filter'],
  },
  defaultPlugins: ['SchedulingGates', ...v1_25.defaultPlugins],
  behaviours: {
    reportedFilters: 'first',
    profilesSetSampleSize: true,
    podRejection: 'stated',
    oneConflictingTermRejectsPod: false,
    localVolumesNarrow: true,
    scoringRoundsCpuOverheadToCores: false,
    placedSidecarsScoreAsInitContainers: true,
    overcommitBlocksOtherResources: false,
    emptySpreadSelectorCountsAll: false,
    scoresPodsWithoutConstraints: false,
    volumeZoneTranslatesBetaLabels: true,
    readWriteOncePod: true,
    waitsOnlyForOwnVictims: true,
    diskMigration: 'withCsiNode',
    zoneOfMissingVolume: 'rejectsPod',
    missingClaimsReportedFirst: true,
  },
  wording: {
    missingState: { PreFilterVolumeRestrictions: 'cannot read "{0}" from cycleState' },
    preempted: 'Preempted by pod {1} on node {2}',
    kubeletRejection: 'Pod was rejected: {0}',
  },
});
