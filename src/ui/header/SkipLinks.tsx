import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { focusRegion } from '../controls/focusRegion';
import { useFocus } from '../store/focus';

const find = (selector: string): HTMLElement | null => document.querySelector(selector);

function toBoard(): void {
  const board = find('.board');
  focusRegion(board);
  board?.scrollIntoView({ block: 'nearest' });
}

function toInspector(): void {
  useFocus.setState({ raised: true });
  find('.inspector [role=tab][aria-selected=true]')?.focus();
}

function toConsole(): void {
  const prompt = find('.prompt textarea');
  if (prompt) return prompt.focus();
  const opener = find('#dock-tab-0') ?? find('.dock-toggle');
  opener?.focus();
  flushSync(() => opener?.click());
  find('.prompt textarea')?.focus();
}

/** They are buttons, because the address's fragment holds the scenario. */
export function SkipLinks(): ReactNode {
  return (
    <nav className="skip-links" aria-label="Skip links">
      {Object.entries({ board: toBoard, inspector: toInspector, console: toConsole }).map(([name, go]) => (
        <button key={name} type="button" className="button primary" onClick={go}>
          Skip to the {name}
        </button>
      ))}
    </nav>
  );
}
