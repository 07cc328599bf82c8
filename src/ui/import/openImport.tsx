import { lazy } from 'react';
import { openDialog } from '../store/overlays';

const ImportDialog = lazy(() => import('./ImportDialog'));

export function openImport(): void {
  openDialog(<ImportDialog />);
}
