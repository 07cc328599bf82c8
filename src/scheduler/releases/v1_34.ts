import { after, type Release } from './release';
import { v1_33 } from './v1_33';

export const v1_34: Release = after(v1_33, {
  kubernetes: '1.34',
  patch: '1.34.3',
  openshift: { version: '4.21', hasProfiles: true },
  highlight: 'Pod-level resources. Messages no longer name the taint.',
  fields: ['podResources', 'resourceClaims'],
  defaultPlugins: v1_33.defaultPlugins.flatMap((name) =>
    name === 'DefaultPreemption' ? ['DynamicResources', name] : name,
  ),
  behaviours: { oversizeIsUnresolvable: true, sidecarsHoldPorts: true, negativeNamespaceSelectorMatchesAll: true },
  wording: {
    taint: 'node(s) had untolerated taint(s)',
    claimInUse:
      'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
  },
});
