import { Check, Copy, FileUp, FolderUp } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { Button, FileTrigger } from 'react-aria-components';
import type { Problem } from '../../manifests/problem';
import { Dialog, RefusalBanner } from '../controls/Dialog';
import { IconButton } from '../controls/IconButton';
import { copy } from '../exports/link';
import { closeDialog } from '../controls/overlayStore';
import { chosenFiles } from './files';
import { importFiles, importText } from './importing';

// Several commands, since kubectl fetches nothing at all from a cluster that lacks one of the kinds.
const DUMP_COMMAND = [
  'kubectl get nodes,pods,deploy,rs,sts,ds,controllerrevisions,jobs,svc,pdb,pv,pvc,sc,csinodes,priorityclass,limitranges,quota,ns -A -o json > cluster.json',
  'kubectl get deviceclasses,resourceslices,resourceclaims,resourceclaimtemplates -A -o json >> cluster.json',
  'kubectl get nodepools.karpenter.sh -o json >> cluster.json',
  'kubectl get cm cluster-autoscaler-status cluster-autoscaler-priority-expander -n kube-system --ignore-not-found -o json >> cluster.json',
].join('; ');

export default function ImportDialog(): ReactNode {
  const id = useId();
  const [text, setText] = useState('');
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const [copied, setCopied] = useState(false);

  async function choose(files: FileList | null): Promise<void> {
    if (files) setRefusal(await importFiles(chosenFiles(files)));
  }

  async function submit(): Promise<void> {
    setRefusal(text.trim() ? await importText(text) : { message: 'Paste some text first, or choose files.' });
  }

  return (
    <Dialog holdsInput title="Import">
      <div className="dialog-body">
        <p className="soft">
          A cluster dump, manifests, a scheduler configuration or a scenario, as YAML or JSON; or kubectl’s tables,
          descriptions and events. A must-gather or support bundle may stay in its archive. Nothing leaves your browser.
        </p>
        <div className="field">
          <p>
            This saves your own cluster as one file. On OpenShift, add <code>dc,rc</code> to the first list. A later
            command fails where the cluster lacks its kinds, which does no harm.
          </p>
          <div className="verbatim command">
            <code>{DUMP_COMMAND}</code>
            <IconButton
              icon={copied ? Check : Copy}
              label="Copy the command"
              onClick={async () => setCopied(await copy(DUMP_COMMAND))}
            />
          </div>
        </div>
        <div className="file-well">
          <FileTrigger allowsMultiple onSelect={choose}>
            <Button className="button">
              <FileUp /> Choose files
            </Button>
          </FileTrigger>
          <FileTrigger acceptDirectory onSelect={choose}>
            <Button className="button">
              <FolderUp /> Choose a folder
            </Button>
          </FileTrigger>
          <span className="soft">or drop them anywhere on the page</span>
        </div>
        <div className="field">
          <label htmlFor={id}>Or paste the text</label>
          <textarea
            id={id}
            className="input pasted"
            spellCheck={false}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </div>
      </div>
      <div className="dialog-actions stack">
        <RefusalBanner refusal={refusal} />
        <div className="row">
          <button type="button" className="button pushed" onClick={closeDialog}>
            Cancel
          </button>
          <button type="button" className="button primary" onClick={submit}>
            Import text
          </button>
        </div>
      </div>
    </Dialog>
  );
}
