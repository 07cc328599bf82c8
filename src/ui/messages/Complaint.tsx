import type { ReactNode } from 'react';
import { Banner, ProblemText } from '../controls/Banner';
import { useMessages } from '../store/messages';

export function Complaint(): ReactNode {
  const complaint = useMessages(({ complaint }) => complaint);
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
