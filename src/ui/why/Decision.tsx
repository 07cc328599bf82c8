import { Dices, Ellipsis } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { listInWords, plural } from '../../model/words';
import type { Explanation } from '../../scenario/why/explanation';
import { filteringInWords } from '../../scenario/why/filtering';
import { PodFixes } from '../analysis/PodFixes';
import { Banner, Caveats } from '../controls/Banner';
import { IconButton } from '../controls/IconButton';
import { menuTrigger } from '../controls/menuTrigger';
import { PodOutlooks } from '../pools/PodOutlooks';
import { UnknownBounds } from '../pools/UnknownBounds';
import { nextSeed, reseed } from '../scheduler/seeds';
import { share } from '../share/share';
import { useDraft, useView } from '../store/session';
import { Breakable } from '../controls/Breakable';
import { Messages } from './Messages';
import { podActions } from './podActions';
import { Rejections } from './Rejections';
import { ScoreChart } from './ScoreChart';
import './why.css';

function Occasion({ step, reconstructed, untried, node }: Explanation): ReactNode {
  const label = useView().steps[step - 1]?.label;
  if (untried) return null;
  if (reconstructed) return 'Not placed by this scheduler';
  const verb = node ? 'Placed' : 'Last tried';
  return step === 0 ? `${verb} at the start` : `${verb} at step ${step}${label ? `, ${label}` : ''}`;
}

function AnotherDraw(): ReactNode {
  const { seed = 1 } = useDraft().scenario;
  return (
    <button
      type="button"
      className="link"
      data-tip={`Replays the whole scenario on seed ${nextSeed(seed)}.`}
      onClick={() => reseed(nextSeed(seed))}
    >
      <Dices /> Try another draw
    </button>
  );
}

interface DecisionProps {
  podKey: string;
  explanation: Explanation;
  /** It is a moment inside a step, and not the cluster as it stands. */
  watched: boolean;
}

export const Decision = memo(function Decision({ podKey: key, explanation, watched }: DecisionProps): ReactNode {
  const { node, headline, reason, reconstructed, drawn, scored, feasible, rejected, unexamined } = explanation;
  const { startFailure, preemption, devices, caveats } = explanation;
  const [namespace, name] = key.split('/');
  const rejections = rejected.length > 0 && <Rejections rejected={rejected} />;

  return (
    <>
      <div>
        <p className="eyebrow">Pod in namespace {namespace}</p>
        <div className="row">
          <h2 className="subject">{name}</h2>
          <IconButton
            icon={Ellipsis}
            className="pushed"
            label="Actions for this pod"
            {...menuTrigger('Actions for this pod', () => [{ entries: podActions(key) }])}
          />
        </div>
        <p className="soft small">
          <Occasion {...explanation} />
        </p>
      </div>
      {startFailure && (
        <Banner tone="danger">
          <strong>It cannot start on {node}.</strong> {startFailure.summary} Kubernetes says:{' '}
          <code>{startFailure.message}</code>
        </Banner>
      )}
      <p className={`verdict ${node ? '' : 'pending'}`}>
        <strong>{headline}</strong> <Breakable text={reason} />
      </p>
      {drawn && !watched && <AnotherDraw />}
      {reconstructed && node && !explanation.unknown && (
        <Banner tone="info">
          <strong>A reconstruction.</strong> This pod came already placed, so it is judged again here. Its real
          scheduler may have seen other pods and nodes.
        </Banner>
      )}
      <Caveats caveats={caveats} />
      {!watched && <PodOutlooks outlooks={explanation.autoscalers} />}
      {!node && !watched && !explanation.untried && <UnknownBounds />}
      <Messages {...explanation} />
      {!node && !watched && <PodFixes key={key} pod={key} />}
      {!node && !watched && (
        <button type="button" className="link" onClick={() => share(key)}>
          Share this problem
        </button>
      )}
      {devices.length > 0 && (
        <section className="stack" aria-label="Devices">
          <h3 className="eyebrow">Devices</h3>
          {devices.map((sentence) => (
            <p key={sentence}>
              <Breakable text={sentence} />
            </p>
          ))}
        </section>
      )}
      {preemption && (
        <section className="stack" aria-label="Preemption">
          <h3 className="eyebrow">Preemption</h3>
          <p>
            Making room on <strong>{preemption.node}</strong> costs {plural(preemption.victims.length, 'pod')} of lower
            priority:
          </p>
          <ul className="bullets">
            {preemption.victims.map((victim) => (
              <li key={victim}>
                <code>{victim}</code>
              </li>
            ))}
          </ul>
        </section>
      )}
      {unexamined.length > 0 && <p className="soft small">{filteringInWords(explanation)}</p>}
      {scored.length === 0 && feasible.length > 0 && (
        <section className="stack" aria-label="Nodes that fit">
          <h3 className="eyebrow">{plural(feasible.length, 'node')} with no objection</h3>
          <p>{listInWords(feasible, 12)}</p>
        </section>
      )}
      {scored.length > 0 ? (
        <ScoreChart key={key} {...explanation}>
          {rejections}
        </ScoreChart>
      ) : (
        rejections
      )}
    </>
  );
});
