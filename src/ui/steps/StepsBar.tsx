import { ChevronUp, SquareTerminal } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { plural } from '../../model/words';
import type { StepView } from '../../worker/views';
import { useAddress } from '../store/address';
import { useView } from '../store/session';
import './steps.css';

const MOST_LINES_SHOWN = 12;

/** An applied manifest can be thousands of lines. */
function Lines({ text, className }: { text: string; className: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const lines = text.trimEnd().split('\n');
  const cut = !whole && lines.length > MOST_LINES_SHOWN;
  return (
    <pre className={className}>
      {lines.slice(0, cut ? MOST_LINES_SHOWN : undefined).join('\n')}
      {cut && (
        <button type="button" onClick={() => setWhole(true)}>
          … {plural(lines.length - MOST_LINES_SHOWN, 'more line')}
        </button>
      )}
    </pre>
  );
}

function StepList({ steps }: { steps: StepView[] }): ReactNode {
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [steps.length]);
  return (
    <div ref={log} className="step-log" role="group" aria-label="Steps so far" tabIndex={0}>
      {steps.length === 0 && <p>No steps yet. Change something on the board.</p>}
      <ol>
        {steps.map(({ text, output, error }, index) => (
          <li key={index}>
            <Lines className="step-command" text={text} />
            {output && <Lines className="step-output" text={output} />}
            {error && <Lines className="step-error" text={error} />}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function StepsBar(): ReactNode {
  const { steps } = useView();
  const behind = useAddress(({ behind }) => behind);
  const [open, setOpen] = useState(false);
  const failures = steps.filter(({ error }) => error !== null).length;
  const latest = steps.at(-1)?.text.split('\n', 1)[0];

  return (
    <footer className="steps">
      <button type="button" className="steps-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
        <SquareTerminal />
        <strong>{plural(steps.length, 'step')}</strong>
        {failures > 0 && <span className="step-error">{failures} failed</span>}
        <code className="clipped">
          {!open && (latest ?? 'Each change you make shows up here as its kubectl command.')}
        </code>
        {behind && <span className="steps-unsaved">Not in the address until you share it</span>}
        <ChevronUp className="steps-chevron" />
      </button>
      {open && <StepList steps={steps} />}
    </footer>
  );
}
