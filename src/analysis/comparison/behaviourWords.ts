import type { Behaviours } from '../../scheduler/releases/release';

/** One sentence for a behaviour that changed once, else one for each value that it changed to. */
type Words<Value extends string | number | boolean> = string | Partial<Record<`${Value}`, string>>;

const WORDS: { [Name in keyof Behaviours]: Words<Behaviours[Name]> } = {
  maxScore: 'Scores run to 100 and no longer to 10, so small differences count.',
  reportedFilters: {
    all: 'The message names every filter that a node fails.',
    first: 'The message names only the first filter that a node fails.',
  },
  messageFormat: 'The message counts nodes by reason, and no longer has a line for each.',
  hidesUnusableNodes:
    'Cordoned and unready nodes are turned down by a filter, and no longer hidden from the scheduler.',
  scoresLoneNode: 'A node that alone fits is taken without scoring, and no longer counts as a turn.',
  ties: {
    random: 'Ties are broken at random, and no longer in turn.',
    inOrder: 'Ties mostly go by the order of the node list, and are no longer drawn by lot.',
  },
  samplesNodes: 'In a large cluster, only a sample of the nodes is scored.',
  profilesSetSampleSize: 'Each profile may say how large a sample of the nodes it scores.',
  policyInheritsMissingLists: 'A Policy that lists no predicates or no priorities gets the default ones.',
  stopsAtFirstNodeWithoutScorers: 'Without scorers, the search stops at the first node that fits.',
  triesNominatedNodeFirst: 'A pod that has preempted tries its nominated node first.',
  podRejection: 'A pod that is turned down before any node is looked at gets another message.',

  narrowing: {
    resolvable: 'A pod that asks for nodes by name is tried on those alone.',
    unresolvable: 'Preemption leaves out the nodes that a pod does not name.',
    tallied: 'The message counts the nodes that a pod does not name.',
  },
  narrowingFailsOnUnknownNode: {
    true: 'A pod that names a node which does not exist is placed nowhere.',
    false: 'A name of a node which does not exist is passed over.',
  },
  oneConflictingTermRejectsPod: {
    true: 'One node affinity term whose node names contradict each other rules out every node.',
    false: 'A node affinity term whose node names contradict each other leaves the other terms in force.',
  },
  localVolumesNarrow: {
    true: 'A pod with a local volume is tried only on the node named like that volume’s host.',
    false: 'A pod with a local volume is tried on every node again, whatever its name.',
  },
  preferencesReadFields: 'A preferred node affinity can ask for a node by name.',
  ownPluginsRunFirst: 'Plugins that a configuration adds run after the default ones.',

  initContainersHoldResources: 'An init container’s request is held for as long as the pod lives.',
  scoringRoundsCpuOverheadToCores: {
    true: 'Scores count a pod’s CPU overhead in the wrong unit, so that it hardly weighs.',
    false: 'Scores count a pod’s CPU overhead in full.',
  },
  fitScoresWithoutOverhead: {
    true: 'The score for free room leaves out the pod’s overhead.',
    false: 'The score for free room counts the pod’s overhead again.',
  },
  placedSidecarsScoreAsInitContainers: {
    true: 'Scores take a running sidecar for an init container, and so count too little for it.',
    false: 'Running sidecars count in full when nodes are scored.',
  },
  overcommitBlocksOtherResources: 'A node that is overfull of one resource takes pods that ask only for others.',
  oversizeIsUnresolvable: 'Preemption leaves out nodes that are too small for the pod even when empty.',
  scoringOmitsAbsentResources: 'Resources that a node lacks are left out of its score.',
  overfullNodeIsMostAllocated: 'A node that looks overfull scores highest for packing, and no longer lowest.',
  balance: {
    difference: 'The score for the balance of CPU and memory is rounded differently.',
    deviation:
      'The balance of CPU and memory is scored from 50 to 100, and no longer from 0, so it weighs half as much.',
    change:
      'A node scores for how much the pod would improve its balance of CPU and memory, and no longer for the balance itself.',
  },
  balanceSkipsEmptyPods: 'Pods without requests are no longer scored for balance.',

  earlyRounding: 'Scores for spreading, soft taints and preferred nodes are rounded differently.',
  softTaintsBlockPodsWithoutTolerations: 'A PreferNoSchedule taint no longer bars pods that have no toleration.',
  portsCompareByNumberOnly: 'Host ports clash only when their protocol and address do too.',
  sidecarsHoldPorts: 'A sidecar’s host ports count as taken.',

  podAffinityTerms: 'One pod must now meet all of the required pod affinity terms.',
  antiAffinityNeedsAllTerms: {
    true: 'Required anti-affinity keeps a pod only from neighbours that match all of its terms.',
    false: 'Required anti-affinity keeps a pod from neighbours that match any of its terms.',
  },
  symmetryUsesLastTopologyKey: {
    true: 'All of a running pod’s anti-affinity terms use the topology key of its last one.',
    false: 'Each of a running pod’s anti-affinity terms uses its own topology key again.',
  },
  symmetryCheckedFirst: 'A pod’s own affinity is checked before the anti-affinity of the pods that already run.',
  firstPodNeedsTopologyKey: 'The first pod of a group that wants to be together needs a node with the topology label.',
  podAffinityIsUnresolvable: 'Preemption leaves out nodes that fail a pod’s required affinity.',
  affinityRangeIncludesZero: 'Pod affinity scores run from the worst node to the best, and no longer from zero.',
  negativeNamespaceSelectorMatchesAll:
    'A namespaceSelector that matches a namespace without labels covers every namespace.',

  systemDefaultSpreading: 'PodTopologySpread spreads replicas by default, over nodes and zones.',
  spreadIgnoresUnlabelledNodes: 'Default spreading works on nodes without a zone label again.',
  spreadFollowsOwnerOnly: 'Default spreading counts only the pods of the same controller or Service.',
  spreadScore: {
    truncated: 'Spreading weighs a matching pod by the number of domains, and no longer as a share of all such pods.',
    rounded: 'The score for spreading is rounded to the nearest point, and no longer down.',
  },
  spreadCountsIneligibleNodes: {
    true: 'A required spread also counts pods on nodes that the pod’s selector rules out.',
    false: 'A required spread no longer counts pods on nodes that the pod’s selector rules out.',
  },
  spreadPassesWithoutEligibleNodes: 'A required spread fails when no node has its label.',
  missingSpreadKeyIsUnresolvable: 'Preemption leaves out nodes that lack the label of a required spread.',
  emptySpreadSelectorCountsAll: 'A spread constraint with an empty selector counts no pods, and no longer all.',
  scoresPodsWithoutConstraints: {
    true: 'A pod without spread constraints gets full marks for spreading on every node.',
    false: 'A pod without spread constraints is not scored for spreading.',
  },
  selectorSpreadNeedsAllSelectors:
    'A pod counts as a sibling only if it matches all of the pod’s Services and controllers.',
  serviceAntiAffinityCountsFeasibleOnly: 'ServiceAntiAffinity counts only the pods on nodes that passed the filters.',
  serviceAntiAffinityIsShuffled: {
    true: 'ServiceAntiAffinity deals its scores to the wrong nodes.',
    false: 'ServiceAntiAffinity gives each node its own score again.',
  },
  serviceAffinityFollowsPodLabels:
    'ServiceAffinity follows pods with the same labels, and no longer those of the same Service.',
  readsStableZoneLabels: 'Spreading reads the label topology.kubernetes.io/zone, and not only the older one.',

  imageCeilingPerContainer: 'ImageLocality scales its score by the number of containers.',
  initImagesCount: 'The images of init containers count towards ImageLocality.',
  imageVolumesCount: {
    inSum: 'Images that are mounted as volumes count towards ImageLocality, and for more than a container’s.',
    asContainers: 'An image that is mounted as a volume counts for as much as a container’s.',
  },

  bindsVolumes: 'The scheduler binds volumes, and checks where they can be reached.',
  scoresStorageCapacity: 'Nodes whose free volumes would have the most to spare score higher.',
  volumeZoneReadsStableLabels:
    'A volume’s zone is read from topology.kubernetes.io/zone, and not only the older label.',
  volumeZoneTranslatesBetaLabels: 'A volume with the older zone label matches a node with the newer one.',
  readWriteOncePod: 'A ReadWriteOncePod claim is held to one pod.',
  nodesReportVolumeLimits: 'Each node says how many volumes it can attach.',
  diskMigration: {
    whereAnnotated: 'Built-in cloud disks count against their CSI driver’s limit, on nodes that say so.',
    withCsiNode: 'Built-in cloud disks count against their CSI driver’s limit, on every node with a CSINode.',
  },
  migrationCoversInlineDisks: 'Cloud disks that a pod names directly count against their CSI driver’s limit too.',
  zoneOfMissingVolume: {
    failsNode: 'The zone filter turns down every node for a claim whose volume does not exist.',
    rejectsPod: 'A pod whose claim’s volume does not exist is turned down before any node is looked at.',
  },
  lostClaimRejectsPod: 'A pod whose claim has lost its volume is turned down before any node is looked at.',
  missingClaimsReportedFirst: 'Of several faults in a pod’s claims, a missing claim is named first.',

  keepsNewerDeviceFields: 'Device taints count, and a DeviceClass can supply an extended resource.',
  devicesSupplyResources: 'A container can ask for the devices of a class as it asks for an extended resource.',
  skipsUnsoundPools: 'Devices are not taken from a pool that lacks slices or names a device twice.',
  allConfusesAlternatives: 'An alternative that asks for all devices gets them all, also when it is not the first.',

  preemption: {
    byPriority: 'A pod may evict pods of lower priority to make room.',
    byPriorityAndAge: 'Among pods of one priority, preemption evicts the youngest.',
  },
  preemptionSamplesNodes: 'In a large cluster, preemption looks at only a sample of the nodes.',
  preemptionSpendsBudgets: 'Preemption counts each victim against its disruption budget.',
  preemptionRanksByTopVictim: 'Preemption compares nodes by their most important victim, whatever the budgets say.',
  explainsPreemption: {
    onFailure: 'The message says why preemption did not help.',
    always: 'The message also says when preemption has found room.',
  },
  mentionsClaimsToAllPods: 'The message speaks of resource claims only where one was deallocated.',
  waitsOnlyForOwnVictims:
    'A pod that has preempted waits only for victims of preemption, and not for any pod that is leaving.',

  readsAlphaAnnotations: 'Affinity, tolerations and taints are no longer read from annotations.',
  podsGainTopologyLabels: 'A pod gets its node’s zone and region labels as it is bound.',
  maxBackoffSeconds: 'A Pending pod waits at most 10 seconds between tries, and no longer a minute.',
  requeues: {
    byPlugin: 'A Pending pod is tried again only after the kinds of change that bear on what refused it.',
    byHint: 'A Pending pod is tried again only after a change that may help it.',
  },
  requeuesOnExistingAntiAffinity: {
    false: 'A pod that another’s anti-affinity kept Pending may wait five minutes after that pod has gone.',
    true: 'A pod that another’s anti-affinity kept Pending is tried again as soon as that pod has gone.',
  },
  longestParkingSeconds: {
    60: 'A Pending pod waits for a change in the cluster, for a minute at most.',
    300: 'A Pending pod waits up to five minutes for a change in the cluster, and no longer one.',
  },
  schedulerPlacesDaemonPods: 'The scheduler places DaemonSet pods.',
  taintsNodesByCondition: 'Nodes are tainted for their conditions, and pods can tolerate those taints.',
  scaleDownPrefersCrowdedNodes: 'Scaling down removes pods from crowded nodes first.',
  scaleDownRoundsAges: 'Scaling down treats pods of about the same age as equal.',
  mutableJobDirectives: 'A suspended Job that has never run may be given other nodes.',
  elasticIndexedJobs: 'An indexed Job’s completions may change together with its parallelism.',
  mutableSuspendedJobs: 'Any suspended Job may be given other nodes, requests and limits.',
  resizesPodLevelResources: 'The requests and limits of a pod as a whole may change while it runs.',
  statefulSetMaxUnavailable: 'A StatefulSet replaces as many pods at once as its maxUnavailable allows.',
  resizesPods: 'A pod’s requests and limits may change while it runs.',
  enforcesPodSecurity: 'A namespace’s Pod Security level may refuse pods that use the host’s network or ports.',
  configurableHpaTolerance: 'A HorizontalPodAutoscaler may set its own tolerance.',
  kubeletChecksTaints: 'The kubelet refuses a pod that does not tolerate its node’s NoExecute taints.',
  kubeletGivesFilterReason: 'The kubelet says why it refused a pod in the scheduler’s own words.',
};

/** What a behaviour has become. Empty for a value that only the first release has. */
export function behaviourInWords(name: keyof Behaviours, behaviours: Behaviours): string {
  const words: Words<string> = WORDS[name];
  return (typeof words === 'string' ? words : words[String(behaviours[name])]) ?? '';
}
