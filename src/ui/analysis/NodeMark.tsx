import { ArrowDown, Ban, Check, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMarks, type Mark } from '../store/marks';
import './marks.css';

const ICONS = { good: Check, info: ArrowDown, warn: Stethoscope, danger: Ban };
const LIT: Mark = { tone: 'warn', text: 'In this finding', tip: 'The open finding is about this node.' };

export function NodeMark({ node }: { node: string }): ReactNode {
  const mark = useMarks(({ nodes, lit }) => nodes.get(node) ?? (lit.nodes.has(node) ? LIT : undefined));
  if (!mark) return null;
  const Icon = ICONS[mark.tone];
  return (
    <p className={`node-mark badge ${mark.tone}`} data-tip={mark.tip}>
      <Icon />
      <span className="clipped">{mark.text}</span>
    </p>
  );
}
