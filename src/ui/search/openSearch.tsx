import { lazy } from 'react';
import { openDialog } from '../store/overlays';

const SearchDialog = lazy(() => import('./SearchDialog'));

export function openSearch(): void {
  openDialog(<SearchDialog />);
}
