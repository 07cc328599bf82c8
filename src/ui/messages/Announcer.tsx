import type { ReactNode } from 'react';
import { plural } from '../../model/words';
import { useSession, useView } from '../store/session';

/** Tells a screen reader what the last step did to the placement. */
export function Announcer(): ReactNode {
  const { steps, position, cells } = useView();
  const quiet = useSession(({ sliding, moment }) => sliding || moment !== null);
  const step = steps[position - 1];
  const arrived = cells.change.reduce((sum, change) => sum + Math.max(0, change), 0);
  const left = cells.change.reduce((sum, change) => sum + Math.max(0, -change), 0);
  return (
    <p className="unseen" aria-live="polite">
      {step && !quiet && `${step.label}: nodes gained ${plural(arrived, 'pod')} and lost ${left}.`}
    </p>
  );
}
