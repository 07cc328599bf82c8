import { useState, type ReactNode } from 'react';
import { sameTaint, type Taint } from '../../model/taints';
import { FormDialog } from '../controls/Dialog';
import { attempt } from '../store/edits';
import { ChipFields, trimmed } from './ChipFields';
import { nodesInWords } from './names';

export default function TaintDialog({ nodes, taint }: { nodes: string[]; taint?: Taint }): ReactNode {
  const [typed, setTyped] = useState<Taint>(taint ?? { key: '', effect: 'NoSchedule' });
  const added = trimmed(typed);
  const remove = taint && !sameTaint(taint, added) ? [taint] : undefined;
  return (
    <FormDialog
      title={`Taint ${nodesInWords(nodes)}`}
      action={taint ? 'Change taint' : 'Add taint'}
      onSubmit={() => attempt({ type: 'taint', nodes, add: [added], remove })}
    >
      <p className="soft">A taint repels every pod that has no toleration for it.</p>
      <ChipFields chip={typed} onChange={setTyped} />
    </FormDialog>
  );
}
