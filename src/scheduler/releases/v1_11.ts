import { after, type Release } from './release';
import { v1_9 } from './v1_9';

const { predicates = [], priorities = {} } = v1_9.defaultPolicy ?? {};
const EITHER = "node(s) didn't match pod affinity/anti-affinity";

export const v1_11: Release = after(v1_9, {
  kubernetes: '1.11',
  patch: null,
  openshift: {
    version: '3.11',
    installerPolicy: { predicates, priorities },
    defaultNodeSelector: 'node-role.kubernetes.io/compute=true',
  },
  highlight: 'Priority and preemption arrive; messages become sentences.',
  fields: ['priority', 'matchFields'],
  defaultPolicy: { predicates: [...predicates, 'CheckNodePIDPressure'], priorities },
  policyNames: [...(v1_9.policyNames ?? []), 'CheckNodePIDPressure', 'RequestedToCapacityRatioPriority'],
  runsCustomPredicates: false,
  behaviours: {
    reportedFilters: 'first',
    policyInheritsMissingLists: true,
    podAffinityTerms: 'onePodMeetsAll',
    antiAffinityNeedsAllTerms: true,
    symmetryUsesLastTopologyKey: false,
    serviceAntiAffinityCountsFeasibleOnly: true,
    serviceAntiAffinityIsShuffled: false,
    bindsVolumes: true,
    preemption: 'byPriority',
  },
  wording: {
    unschedulable: 'node(s) were unschedulable',
    nodeName: "node(s) didn't match the requested hostname",
    taint: "node(s) had taints that the pod didn't tolerate",
    nodeAffinity: "node(s) didn't match node selector",
    ports: "node(s) didn't have free ports for the requested pod ports",
    podAffinity: [EITHER, "node(s) didn't match pod affinity rules"],
    podAntiAffinity: [EITHER, "node(s) didn't match pod anti-affinity rules"],
    existingAntiAffinity: [EITHER, "node(s) didn't satisfy existing pods anti-affinity rules"],
    notReady: 'node(s) were not ready',
    outOfDisk: 'node(s) were out of disk space',
    networkUnavailable: 'node(s) had unavailable network',
    memoryPressure: 'node(s) had memory pressure',
    diskPressure: 'node(s) had disk pressure',
    serviceAffinity: "node(s) didn't match service affinity",
    labelPresence: "node(s) didn't have the requested labels",
    diskConflict: 'node(s) had no available disk',
    volumeZone: 'node(s) had no available volume zone',
    volumeCount: 'node(s) exceed max volume count',
    unboundClaims: 'pod has unbound PersistentVolumeClaims',
    scheduled: 'Successfully assigned {0}/{1} to {2}',
  },
});
