import type { ReactNode } from 'react';
import { useMayAnalyse } from '../size';
import { useAnalysis } from '../useAnalysis';

export default function FindingsCount(): ReactNode {
  const mayAnalyse = useMayAnalyse();
  const { latest } = useAnalysis('findings', mayAnalyse ? [] : null);
  const findings = latest?.findings.filter(({ kind }) => kind !== 'all') ?? [];
  return mayAnalyse && findings.length > 0 && <span className="badge warn">{findings.length}</span>;
}
