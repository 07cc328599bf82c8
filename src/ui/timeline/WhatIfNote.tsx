import type { ReactNode } from 'react';
import { perform } from '../store/edits';
import { useView } from '../store/session';
import { replayLive } from '../store/steps';

/** `fromHere` also offers to keep the placement as it is, and go on live from it. */
export function WhatIfNote({ fromHere }: { fromHere?: boolean }): ReactNode {
  const { mode, steps } = useView();
  if (mode !== 'what-if') return null;
  const played = steps.length > 0;
  return (
    <p className="what-if-note small">
      <span>In what-if mode every step places all pods afresh, so history has no lasting effect.</span>{' '}
      {fromHere && played && (
        <button type="button" className="link" onClick={() => perform({ type: 'setMode', mode: 'live' })}>
          Go live from here
        </button>
      )}{' '}
      <button type="button" className="link" onClick={replayLive}>
        {played ? 'Replay all steps live' : 'Switch to live mode'}
      </button>
    </p>
  );
}
