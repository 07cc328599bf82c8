import { useState, type ReactNode } from 'react';
import { FormDialog } from '../controls/Dialog';
import { attempt } from '../store/edits';
import { ChipFields, trimmed } from './ChipFields';
import type { Label } from './chips';
import { nodesInWords } from './names';

export default function LabelDialog({ nodes, label }: { nodes: string[]; label?: Label }): ReactNode {
  const [typed, setTyped] = useState(label ?? { key: '', value: '' });
  const { key, value } = trimmed(typed);
  const remove = label && label.key !== key ? [label.key] : undefined;
  return (
    <FormDialog
      title={`Label ${nodesInWords(nodes)}`}
      action={label ? 'Change label' : 'Add label'}
      onSubmit={() => attempt({ type: 'label', nodes, set: { [key]: value }, remove })}
    >
      <p className="soft">Pods choose and spread over nodes by their labels.</p>
      <ChipFields chip={typed} onChange={setTyped} />
    </FormDialog>
  );
}
