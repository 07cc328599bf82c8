import type { Manifest } from '../model/objects';
import type { Problem } from './problem';

/** Where each scheduler configuration was read. Whether it is valid depends on the release, which is chosen later. */
export const origins = new WeakMap<Manifest, Problem>();
