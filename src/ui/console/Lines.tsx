import { Fragment, useState, type ReactNode } from 'react';
import { plural } from '../../model/words';

const MORE_LINES = 1000;
const LONGEST_LINE = 4000;

const shortened = (line: string): string =>
  line.length > LONGEST_LINE
    ? `${line.slice(0, LONGEST_LINE)}… (${plural(line.length - LONGEST_LINE, 'more character')})`
    : line;

/** A manifest or a list of pods can be any number of lines. Those after `# ` are schedlab's own, not kubectl's. */
export function Lines({ text, most, className }: { text: string; most: number; className: string }): ReactNode {
  const [count, setCount] = useState(most);
  const lines = text.trimEnd().split('\n');
  return (
    <pre className={className}>
      {lines.slice(0, count).map((line, index) => (
        <Fragment key={index}>
          {index > 0 && '\n'}
          {line.startsWith('# ') ? <em>{shortened(line)}</em> : shortened(line)}
        </Fragment>
      ))}
      {lines.length > count && (
        <button type="button" onClick={() => setCount(count + MORE_LINES)}>
          … {plural(lines.length - count, 'more line')}
        </button>
      )}
    </pre>
  );
}
