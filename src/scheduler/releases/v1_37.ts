import { after, type Release } from './release';
import { v1_36 } from './v1_36';

export const v1_37: Release = after(v1_36, {
  kubernetes: '1.37',
  patch: null,
  openshift: null,
  highlight: 'Nodes whose volumes leave the most to spare score higher. The message says when preemption worked.',
  endOfLife: '2027-10-28',
  behaviours: {
    imageVolumesCount: 'asContainers',
    scoresStorageCapacity: true,
    explainsPreemption: 'always',
    mentionsClaimsToAllPods: false,
    // Also on in 1.35.0 to 1.35.3, which are not the patch that is followed.
    statefulSetMaxUnavailable: true,
  },
  wording: {
    missingAttribute:
      '{0}. consider using CEL optional chaining (.? followed by orValue()) or guarding the check with has() for optional fields',
  },
});
