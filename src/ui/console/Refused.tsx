import type { ReactNode } from 'react';
import type { Problem } from '../../manifests/problem';
import { ProblemText } from '../controls/Banner';

const PLACE = /\n# (In line \d+: .*)/;

/** The line at fault comes first, because the reason can be longer than the room for it. */
export function Refused({ problem }: { problem: Problem }): ReactNode {
  const place = PLACE.exec(problem.message)?.[1];
  return (
    <pre className="prompt-aside failed" role="alert" tabIndex={0}>
      <strong>{place ? `${place}\nNothing was run, not even the other lines. ` : 'Nothing was run. '}</strong>
      <ProblemText problem={{ ...problem, message: problem.message.replace(PLACE, '') }} />
    </pre>
  );
}
