import { useCallback, useRef, type RefCallback } from 'react';

function entriesOf(dialog: HTMLElement): string {
  const fields = dialog.querySelectorAll<HTMLInputElement>('input:not([type=file]), select, textarea');
  return JSON.stringify([...fields].map(({ value, checked }) => [value, checked]));
}

/** Tells whether a dialog's fields differ from those that it opened with. */
export function useEntries(): { watch: RefCallback<HTMLElement>; differ(): boolean } {
  const start = useRef<{ dialog: HTMLElement; entries: string }>(null);
  const watch = useCallback((dialog: HTMLElement) => {
    function remember(): void {
      start.current = { dialog, entries: entriesOf(dialog) };
    }
    // A form within the body saves without closing the dialog.
    function saved({ target }: Event): void {
      if ((target as Element).closest('.dialog-body')) remember();
    }
    remember();
    dialog.addEventListener('submit', saved);
    return () => dialog.removeEventListener('submit', saved);
  }, []);
  return { watch, differ: () => start.current !== null && entriesOf(start.current.dialog) !== start.current.entries };
}
