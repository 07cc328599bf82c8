import { lazy, Suspense, type ReactNode } from 'react';

const FixesOfPod = lazy(() => import('./findings/FixesOfPod'));

export function PodFixes({ pod }: { pod: string }): ReactNode {
  return (
    <Suspense>
      <FixesOfPod pod={pod} />
    </Suspense>
  );
}
