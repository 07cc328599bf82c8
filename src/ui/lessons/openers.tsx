import { lazy } from 'react';
import { openDialog } from '../store/overlays';

const Gallery = lazy(() => import('./Gallery'));

export function showLessons(): void {
  openDialog(<Gallery />);
}

export async function startLessonOver(): Promise<void> {
  await (await import('./navigation')).startOver();
}
