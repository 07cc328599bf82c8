import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';

export interface MenuEntry {
  label: string;
  detail?: string;
  /** A sentence under the label. */
  note?: string;
  icon?: LucideIcon;
  danger?: boolean;
  run(): unknown;
}

export interface MenuGroup {
  title?: string;
  entries: MenuEntry[];
}

export interface OpenMenu {
  anchor: HTMLElement;
  label: string;
  groups: MenuGroup[];
}

/** One menu and one dialog serve the page, so that a node's button costs no more than a button. */
export const useOverlays = create<{ menu: OpenMenu | null; dialog: ReactElement | null }>(() => ({
  menu: null,
  dialog: null,
}));

export function openMenu(anchor: HTMLElement, label: string, groups: MenuGroup[]): void {
  useOverlays.setState({ menu: { anchor, label, groups: groups.filter(({ entries }) => entries.length > 0) } });
}

export function closeMenu(): void {
  useOverlays.setState({ menu: null });
}

export function openDialog(dialog: ReactElement): void {
  useOverlays.setState({ dialog });
}

export function closeDialog(): void {
  useOverlays.setState({ dialog: null });
}

/** For work that ends later. The result closes the dialog that is open now, and none that the user opens meanwhile. */
export function dialogCloser(): () => void {
  const { dialog } = useOverlays.getState();
  return () => void (useOverlays.getState().dialog === dialog && closeDialog());
}
