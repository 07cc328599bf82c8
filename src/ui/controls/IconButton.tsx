import type { LucideIcon } from 'lucide-react';
import { useMemo, type ComponentProps, type ReactNode } from 'react';

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  tip?: string;
}

export function IconButton({ icon: Icon, label, tip = label, className = '', ...rest }: IconButtonProps): ReactNode {
  const icon = useMemo(() => <Icon />, [Icon]);
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} data-tip={tip} {...rest}>
      {icon}
    </button>
  );
}
