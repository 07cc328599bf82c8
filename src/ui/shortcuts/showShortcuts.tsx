import { lazy } from 'react';
import { openDialog } from '../store/overlays';

const ShortcutsDialog = lazy(() => import('./ShortcutsDialog'));

export function showShortcuts(): void {
  openDialog(<ShortcutsDialog />);
}
