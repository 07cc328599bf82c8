import type { ReactNode } from 'react';
import { Banner, ProblemText } from '../controls/Banner';
import { useMessages } from '../store/messages';
import { useOverlays } from '../store/overlays';
import { useLongWork } from '../store/progress';
import { Working } from './Working';

export function Complaint(): ReactNode {
  const complaint = useMessages(({ complaint }) => complaint);
  // A dialog shuts the page off, and so shows the engine's progress itself.
  const working = useLongWork(({ work }) => work !== null);
  const covered = useOverlays(({ dialog }) => dialog !== null);
  if (working && !covered) return <Working />;
  return (
    complaint && (
      <div className="complaint">
        <Banner tone="danger" role="alert" onDismiss={() => useMessages.setState({ complaint: null })}>
          <p className="complaint-title">{complaint.title}</p>
          <ProblemText problem={complaint.problem} />
        </Banner>
      </div>
    )
  );
}
