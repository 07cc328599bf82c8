import { after, type Release } from './release';
import { v1_29 } from './v1_29';

export const v1_30: Release = after(v1_29, {
  kubernetes: '1.30',
  patch: '1.30.3',
  openshift: { version: '4.17', hasProfiles: true },
  highlight: 'The images of init containers count towards ImageLocality.',
  plugins: { VolumeBinding: ['preFilter', 'filter', 'preScore', 'score', 'reserve', 'preBind'] },
  behaviours: {
    stopsAtFirstNodeWithoutScorers: true,
    narrowing: 'unresolvable',
    narrowingFailsOnUnknownNode: false,
    initImagesCount: true,
  },
});
