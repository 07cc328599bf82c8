import { lazy } from 'react';
import { shareFragment } from '../store/address';
import { openDialog } from '../store/overlays';
import { copy, linkTo, rememberedBase } from './link';

const ShareDialog = lazy(() => import('./ShareDialog'));

export async function share(): Promise<void> {
  const fragment = await shareFragment();
  if (fragment === undefined) return;
  openDialog(<ShareDialog fragment={fragment} copied={await copy(linkTo(fragment, rememberedBase()))} />);
}
