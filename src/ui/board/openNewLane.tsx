import { lazy } from 'react';
import type { Refusal } from '../store/edits';
import { openDialog } from '../store/overlays';

const NewLaneDialog = lazy(() => import('./NewLaneDialog'));

/** Asks for the lane's name, then hands it to `fill`. */
export function openNewLane(fill: (value: string) => Promise<Refusal> | void): void {
  openDialog(<NewLaneDialog fill={fill} />);
}
