import { BadgeCheck, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Problem } from '../../manifests/problem';
import type { ReleaseView } from '../../worker/protocol/views';
import { Dialog, RefusalBanner } from '../controls/Dialog';
import { dialogCloser } from '../controls/overlayStore';
import { revise } from '../store/edits';
import { useView } from '../store/session';
import './scheduler.css';

const FEWEST_LEADING = 3;

const month = (day: string): string =>
  new Date(day).toLocaleDateString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });

export default function ReleaseDialog({ releases }: { releases: ReleaseView[] }): ReactNode {
  const current = useView().release.id;
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const rows = releases
    .filter(({ id, openshift }) => id !== openshift)
    .sort((a, b) => b.id.localeCompare(a.id, 'en', { numeric: true }));
  const [today] = useState(() => new Date().toISOString().slice(0, 10));
  const isSupported = ({ endOfLife }: ReleaseView): boolean => endOfLife !== null && endOfLife >= today;
  const leading = rows.filter((row, index) => isSupported(row) || index < FEWEST_LEADING);
  const older = rows.slice(leading.length);
  const [all, setAll] = useState(older.some(({ id, openshift }) => [id, openshift].includes(current)));

  async function choose(release: string, title: string): Promise<void> {
    const close = dialogCloser();
    const problem = release === current ? null : await revise({ release });
    if (problem) setRefusal({ ...problem, message: `${title} refuses this scenario: ${problem.message}` });
    else close();
  }

  const option = (id: string, title: string): ReactNode => (
    <button
      type="button"
      className={`button short ${id === current ? 'primary' : ''}`}
      aria-current={id === current}
      autoFocus={id === current}
      onClick={() => choose(id, title)}
    >
      {title}
    </button>
  );

  const list = (shown: ReleaseView[]): ReactNode => (
    <ul className="releases">
      {shown.map((row) => (
        <li key={row.id}>
          {option(row.id, row.title)}
          {row.openshift ? option(row.openshift, row.openshift.replace('ocp-', 'OpenShift ')) : <span />}
          <p className="small">
            {row.highlight}
            {row.endOfLife && isSupported(row) && (
              <span className="soft"> Supported until {month(row.endOfLife)}.</span>
            )}
          </p>
          <p className={`backing small ${row.patch ? '' : 'unbacked'}`}>
            {row.patch ? <BadgeCheck /> : <TriangleAlert />}
            {row.patch ? `Recorded on ${row.patch}` : 'No recordings'}
          </p>
        </li>
      ))}
    </ul>
  );

  return (
    <Dialog title="Choose a release" wide>
      <div className="dialog-body">
        <p className="soft">
          The whole scenario is replayed on that release’s scheduler. An OpenShift name adds OpenShift’s defaults.
        </p>
        {list(leading)}
        <button type="button" className="link" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Hide older releases' : `Older releases, ${older[0].id} back to ${older.at(-1)?.id}`}
        </button>
        {all && list(older)}
        <p className="soft small">
          “Recorded” releases are checked, score for score, against decisions of the real scheduler at that patch. The
          others are modelled without that check.
        </p>
      </div>
      {refusal && (
        <div className="dialog-actions">
          <RefusalBanner refusal={refusal} />
        </div>
      )}
    </Dialog>
  );
}
