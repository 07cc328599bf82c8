import { lazy, useEffect, type ReactNode } from 'react';
import { useDraft } from '../store/session';
import { useMode } from '../store/mode';
import { keepChanges } from './navigation';
import { Player } from './player/Player';
import { useClicker } from './player/useClicker';
import './guide.css';
import './player/prediction.css';
import './player/figures.css';
import './pager.css';
import './layout.css';

const Writer = lazy(() => import('./writing/Writer'));

/** Leads through a lesson, or through the steps of any scenario that is presented or embedded. */
export default function Guide(): ReactNode {
  const { scenario, written } = useDraft();
  const { present, embed } = useMode();
  useClicker(present || embed);
  useEffect(() => keepChanges(), []);
  return (
    <section className="guide" aria-label={scenario.lesson ? 'Lesson' : 'Steps'}>
      {scenario.lesson && !written && !present ? <Writer /> : <Player />}
    </section>
  );
}
