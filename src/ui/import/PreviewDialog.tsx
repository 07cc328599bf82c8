import { useState, type ReactNode } from 'react';
import type { Problem } from '../../manifests/problem';
import { listInWords, pathsInWords, plural } from '../../model/words';
import { Banner } from '../controls/Banner';
import { Checkbox } from '../controls/Checkbox';
import { Dialog, RefusalBanner } from '../controls/Dialog';
import { load, type Preview } from './imports';
import { closeDialog, dialogCloser } from '../controls/overlayStore';
import { useView } from '../store/session';
import { counted } from './kinds';
import { Warnings } from '../controls/Warnings';

const RELEASE_ADVICE = '\nAdd keeps the board’s release. Replace picks one that suits the configuration.';

function Kinds({ counts }: { counts: Record<string, number> }): ReactNode {
  return (
    <ul className="row wrapping kinds">
      {Object.entries(counts).map((entry) => (
        <li key={entry[0]}>{counted(entry)}</li>
      ))}
    </ul>
  );
}

function Skipped({ reading: { skipped }, passedOver }: Preview): ReactNode {
  const hasKinds = Object.keys(skipped).length > 0;
  if (!hasKinds && passedOver.length === 0) return null;
  return (
    <section className="stack soft" aria-label="Skipped">
      <h3 className="eyebrow">Skipped</h3>
      {hasKinds && <Kinds counts={skipped} />}
      {hasKinds && <p>The simulated scheduler and controllers do not read these kinds, so nothing of them is kept.</p>}
      {passedOver.length > 0 && <p>Files with nothing that bears on scheduling: {pathsInWords(passedOver, 5)}.</p>}
    </section>
  );
}

export default function PreviewDialog({ preview }: { preview: Preview }): ReactNode {
  const { reading, files } = preview;
  const { read, warnings, scenario, meant } = reading;
  const { nodes, pastes } = useView();
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const [loading, setLoading] = useState(false);
  const [isMeant, setMeant] = useState(true);
  const bringsNodes = read.Node > 0;
  // A paste goes on from the pastes before it, and has nothing to do with any other cluster.
  const replaces = reading.sum ? !pastes && (bringsNodes || read.Pod > 0) : bringsNodes;
  const isEmpty = scenario.objects.length === 0;

  async function choose(replace: boolean): Promise<void> {
    if (loading) return;
    setLoading(true);
    const close = dialogCloser();
    const refusal = await load({ ...preview, reading: { ...reading, ...(isMeant && meant) } }, replace, true);
    setLoading(false);
    const advice = !replace && (read.KubeSchedulerConfiguration || read.Policy) ? RELEASE_ADVICE : '';
    if (refusal) setRefusal({ ...refusal, message: refusal.message + advice });
    else close();
  }

  const choice = (replace: boolean, label: string): ReactNode => (
    <button
      type="button"
      className={`button ${replace === replaces ? 'primary' : ''}`}
      autoFocus={replace === replaces}
      disabled={isEmpty}
      aria-disabled={loading}
      onClick={() => choose(replace)}
    >
      {label}
    </button>
  );

  return (
    <Dialog holdsInput title={`Import ${files.length === 1 ? files[0] : plural(files.length, 'file')}`}>
      <div className="dialog-body preview" tabIndex={0} role="group" aria-label="Preview">
        <section className="stack" aria-label="Read">
          <h3 className="eyebrow">Read</h3>
          {isEmpty ? <p>Nothing here bears on scheduling.</p> : <Kinds counts={read} />}
          {files.length > 1 && <p className="soft small">From {pathsInWords(files, 4)}.</p>}
          <p className="soft small">
            Only fields that bear on scheduling are kept. Secrets, environment values and commands are dropped.
          </p>
        </section>
        <Skipped {...preview} />
        {warnings.length > 0 && (
          <Banner tone="warn">
            <Warnings warnings={warnings} open />
          </Banner>
        )}
        {meant && (
          <div className="stack">
            <Checkbox checked={isMeant} onChange={setMeant}>
              Add to the namespace {meant.namespace}
            </Checkbox>
            <p className="soft small">
              No namespace is given, and this cluster has {listInWords(meant.names)} in {meant.namespace}.{' '}
              {isMeant ? 'Add changes what is there.' : 'Add makes a copy in default.'}
            </p>
          </div>
        )}
        {!isEmpty && (
          <p>
            {pastes
              ? 'Add joins it to what you pasted before. Replace starts afresh.'
              : replaces
                ? 'Replace opens these objects as a cluster of their own. Undo brings the present one back.'
                : nodes.length > 0
                  ? `There are no nodes in it. Add puts it on the ${plural(nodes.length, 'node')} of the board.`
                  : 'There are no nodes in it, or on the board, so its pods will be Pending until you add some.'}
          </p>
        )}
      </div>
      <div className="dialog-actions stack">
        <RefusalBanner refusal={refusal} />
        <div className="row">
          <button type="button" className="button pushed" disabled={loading} onClick={closeDialog}>
            Cancel
          </button>
          {choice(false, 'Add')}
          {choice(true, 'Replace')}
        </div>
      </div>
    </Dialog>
  );
}
