import type { ReactNode } from 'react';
import { accepts, useBerth, useCarried } from './cargo';

function Target({ name }: { name: string }): ReactNode {
  const { setNodeRef, state } = useBerth({ kind: 'node', name, title: name });
  return <span ref={setNodeRef} className={`node-cover ${state}`} />;
}

/** Lies over a card or a tile while that is being dragged, or could take what is. */
export function NodeCover({ name }: { name: string }): ReactNode {
  const role = useCarried(({ cargo }) => {
    if (cargo?.kind === 'node') return cargo.name === name && 'lifted';
    return cargo && accepts({ kind: 'node' }, cargo) ? 'target' : false;
  });
  return role === 'target' ? <Target name={name} /> : role && <span className="node-cover lifted" />;
}
