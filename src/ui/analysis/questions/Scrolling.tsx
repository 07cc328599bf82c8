import type { ReactNode } from 'react';

/** For a table that may be wider than a phone. */
export function Scrolling({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="scrolling" role="region" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
