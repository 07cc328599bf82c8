import { CornerDownLeft } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { useMediaQuery } from '../theme/useMediaQuery';
import { Refused } from './Refused';
import { complete, goesOn, recall, submitTyped, type, useTyping } from './typing';

const MOST_ROWS = 6;

function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { key, shiftKey, ctrlKey, metaKey, currentTarget: input } = event;
  const { value, selectionStart, selectionEnd } = input;
  if (shiftKey || event.nativeEvent.isComposing) return;
  const browsing = useTyping.getState().recalled !== null && selectionStart === value.length;
  if (key === 'Enter' && (ctrlKey || metaKey || !goesOn(value))) submitTyped();
  else if (key === 'Tab' && value.trim()) void complete(input);
  else if (key === 'ArrowUp' && (browsing || !value.slice(0, selectionStart).includes('\n'))) recall(-1);
  else if (key === 'ArrowDown' && !value.slice(selectionEnd).includes('\n')) recall(1);
  else if (key === 'c' && ctrlKey && selectionStart === selectionEnd) type('');
  else return;
  event.preventDefault();
}

export function Prompt(): ReactNode {
  const { text, refusal, choices } = useTyping();
  const hasKeys = useMediaQuery('(pointer: fine)');
  return (
    <>
      {refusal && <Refused problem={refusal} />}
      {choices.length > 0 && (
        <pre className="prompt-aside soft" role="status" aria-label="Completions" tabIndex={0}>
          {choices.join('   ')}
        </pre>
      )}
      <div className="prompt">
        <span aria-hidden>$</span>
        <textarea
          aria-label="Command"
          // The dock has just been opened. On a touch screen the keyboard would cover it.
          autoFocus={hasKeys && document.activeElement?.matches('.dock-toggle')}
          placeholder={hasKeys ? 'kubectl …   Tab completes, ↑ recalls' : 'kubectl …'}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          rows={Math.min(MOST_ROWS, text.split('\n').length)}
          value={text}
          onChange={({ target }) => type(target.value)}
          onKeyDown={onKeyDown}
        />
        <button type="button" className="dock-button" disabled={!text.trim()} onClick={submitTyped}>
          <CornerDownLeft /> Run
        </button>
      </div>
    </>
  );
}
