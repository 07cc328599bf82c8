import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { chipText, type Chip } from './chips';

/** `brief` leaves out the key's domain. */
export function ChipFace({ chip, brief }: { chip: Chip; brief?: boolean }): ReactNode {
  const text = chipText(chip);
  return (
    <>
      {'effect' in chip && <ShieldAlert />}
      <span className="clipped">{brief ? text.replace(/^.*\/|=$/g, '') : text}</span>
    </>
  );
}
