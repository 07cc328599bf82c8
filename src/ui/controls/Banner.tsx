import { CircleAlert, CircleCheck, Info, TriangleAlert, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../manifests/problem';
import { IconButton } from './IconButton';

const ICONS = { info: Info, good: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

interface BannerProps {
  tone: keyof typeof ICONS;
  icon?: LucideIcon;
  role?: 'alert' | 'status';
  actions?: ReactNode;
  onDismiss?(): void;
  children: ReactNode;
}

export function Banner({ tone, icon, role, actions, onDismiss, children }: BannerProps): ReactNode {
  const Icon = icon ?? ICONS[tone];
  return (
    <div className={`banner ${tone}`} role={role}>
      <Icon />
      <div className="banner-body">
        <div className="banner-text">{children}</div>
        {actions}
      </div>
      {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

export function ProblemText({ problem: { file, line, message } }: { problem: Problem }): ReactNode {
  const place = [file, line !== undefined && `line ${line}`].filter(Boolean).join(', ');
  return (
    <span className="problem">
      {place && <strong>{place}: </strong>}
      {message}
    </span>
  );
}

export function Caveats({ caveats }: { caveats: string[] }): ReactNode {
  if (caveats.length === 0) return null;
  return (
    <Banner tone="warn">
      <div className="stack small">
        {caveats.map((caveat) => (
          <p key={caveat}>{caveat}</p>
        ))}
      </div>
    </Banner>
  );
}
