import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Choice } from '../../controls/Field';
import { IconButton } from '../../controls/IconButton';
import { askWhyNot, endWhyNot } from '../../store/focus';
import { useView } from '../../store/session';
import { useAnalysis } from '../useAnalysis';
import { OnRequest, Waiting } from '../Waiting';
import { useMarking } from './marking';
import { Standing } from './Standing';

interface Props {
  pod: string;
  /** Null until one is chosen. */
  node: string | null;
}

function Answer({ pod, node }: Props): ReactNode {
  const asked = useAnalysis('prospects', ['pod', pod]);
  const { result } = asked;
  useMarking(result);
  if (result === undefined) return <Waiting asked={asked} doing="Judging the nodes" />;
  if (result === null) return <p>That pod is gone.</p>;
  const moment = result.reconstructed ? 'are now' : `stood when the pod was ${result.node ? 'placed' : 'last tried'}`;
  return (
    <>
      {node === null ? (
        <p>Each node is marked with how it stands. Choose one for the details.</p>
      ) : (
        <Standing prospects={result} node={node} />
      )}
      <p className="soft small">As the nodes {moment}. Nothing moves: only the scheduler places pods.</p>
    </>
  );
}

export default function WhyNotThere({ pod, node }: Props): ReactNode {
  const names = useView().nodes.map(({ name }) => [name, name] as const);
  return (
    <section className="why-not stack" aria-label="Why not there?">
      <div className="row">
        <h2>{node ? 'Why not there?' : 'Why not another node?'}</h2>
        <IconButton
          icon={X}
          className="pushed"
          label="Close “Why not there?”"
          onClick={({ currentTarget }) => {
            currentTarget.closest<HTMLElement>('[role="tabpanel"]')?.focus();
            endWhyNot();
          }}
        />
      </div>
      <Choice
        label={`Node for ${pod.split('/')[1]}`}
        value={node ?? ''}
        options={[['', 'Choose a node'], ...names]}
        onChange={(name) => askWhyNot(pod, name || null)}
      />
      <div className="stack" aria-live="polite">
        <OnRequest action="Judge the nodes">
          <Answer pod={pod} node={node} />
        </OnRequest>
      </div>
    </section>
  );
}
