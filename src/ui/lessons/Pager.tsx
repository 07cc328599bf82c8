import { ArrowLeft, ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';

const MOST_DOTS = 14;

interface PagerProps {
  /** Of each page, the cover included. */
  names: string[];
  index: number;
  /** Stands in the place of the dots. */
  status?: string;
  next: { label: string; run(): unknown; quiet?: boolean } | null;
  onBack(): unknown;
  onPick(index: number): unknown;
}

export function Pager({ names, index, status, next, onBack, onPick }: PagerProps): ReactNode {
  // Not `disabled`, which would drop the focus of whoever pages through by keyboard.
  return (
    <nav className="pager" aria-label="Pages">
      <button type="button" className="button" aria-disabled={index === 0} onClick={() => index > 0 && onBack()}>
        <ArrowLeft /> <span className="pager-word">Back</span>
      </button>
      <div className="pager-place">
        <span className="pager-count">{status ?? (index === 0 ? '' : `${index} of ${names.length - 1}`)}</span>
        {names.length <= MOST_DOTS && (
          <div className="pager-dots" aria-hidden>
            {names.slice(1).map((name, at) => (
              <span key={at} className={at < index ? 'seen' : ''} data-tip={name} onClick={() => onPick(at + 1)} />
            ))}
          </div>
        )}
      </div>
      <button
        type="button"
        className={`button ${next && !next.quiet ? 'primary' : ''}`}
        aria-disabled={!next}
        onClick={() => next?.run()}
      >
        {next?.label ?? 'Next'} <ArrowRight />
      </button>
    </nav>
  );
}
