import { lazy } from 'react';
import { openDialog } from '../store/overlays';

const ManyNodesDialog = lazy(() => import('./ManyNodesDialog'));

export function openManyNodes(): void {
  openDialog(<ManyNodesDialog />);
}
