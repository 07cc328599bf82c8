import { FileUp } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { FileTrigger, Button } from 'react-aria-components';
import { FormDialog } from '../controls/Dialog';
import type { Refusal } from '../store/edits';
import { importFiles, importText } from '../store/imports';
import { closeDialog } from '../store/overlays';

const DUMP_COMMAND =
  'kubectl get nodes,pods,deploy,rs,sts,ds,jobs,svc,pdb,pv,pvc,sc,csinodes,priorityclass,limitranges,ns -A -o json > cluster.json';

export default function ImportDialog(): ReactNode {
  const id = useId();
  const [text, setText] = useState('');
  const [refusal, setRefusal] = useState<Refusal>(null);

  async function choose(files: FileList | null): Promise<void> {
    if (!files?.length) return;
    const problem = await importFiles([...files]);
    if (problem) setRefusal(problem);
    else closeDialog();
  }

  async function submit(): Promise<Refusal> {
    setRefusal(null);
    return text.trim() ? importText(text) : { message: 'Paste some YAML or JSON first, or choose files.' };
  }

  return (
    <FormDialog title="Import" action="Import text" refusal={refusal} onSubmit={submit}>
      <p className="soft">
        Manifests, node lists, a scheduler configuration or a scenario, as YAML or JSON. Nothing leaves your browser.
      </p>
      <div className="file-well">
        <FileTrigger allowsMultiple onSelect={choose}>
          <Button className="button">
            <FileUp /> Choose files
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
      <div className="field">
        <p className="soft small">This saves your own cluster as one file:</p>
        <code className="verbatim command">{DUMP_COMMAND}</code>
      </div>
    </FormDialog>
  );
}
