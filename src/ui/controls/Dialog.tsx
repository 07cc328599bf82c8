import { X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { flushSync } from 'react-dom';
import type { Problem } from '../../manifests/problem';
import { Working } from './Working';
import { closeDialog, dialogCloser } from './overlayStore';
import { Banner, ProblemText } from './Banner';
import { DiscardQuestion } from './DiscardQuestion';
import { useUnloadGuard } from './unloadGuard';
import { useEntries } from './useEntries';
import './overlays.css';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** A stray click, Esc or reload must not throw away what was typed. */
  holdsInput?: boolean;
  /** Tells of changes that are in no field, such as those in a code editor. */
  changed?: boolean;
  children: ReactNode;
}

export function Dialog({ title, wide, holdsInput, changed, children }: DialogProps): ReactNode {
  const { watch, differ } = useEntries();
  const [asking, setAsking] = useState(false);
  const interrupted = useRef<HTMLElement>(null);
  const wouldLoseInput = (): boolean => !!holdsInput && (changed || differ());
  useUnloadGuard(wouldLoseInput);

  function leave(): void {
    if (!wouldLoseInput()) return closeDialog();
    if (!asking) interrupted.current = document.activeElement as HTMLElement;
    setAsking(true);
  }

  function keepEditing(): void {
    flushSync(() => setAsking(false));
    interrupted.current?.focus();
  }

  return (
    <ModalOverlay isOpen isDismissable={!holdsInput} onOpenChange={asking ? keepEditing : leave} className="backdrop">
      <Modal className={`modal ${wide ? 'wide' : ''}`}>
        <AriaDialog ref={watch} className="dialog">
          <div className="dialog-title row">
            <Heading slot="title" className="clipped">
              {title}
            </Heading>
            <button type="button" className="icon-button pushed" aria-label="Close" onClick={leave}>
              <X />
            </button>
          </div>
          {children}
          {asking && <DiscardQuestion onKeep={keepEditing} />}
          <Working />
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

export function RefusalBanner({ refusal }: { refusal: Problem | null }): ReactNode {
  return (
    refusal && (
      <Banner tone="danger" role="alert">
        <ProblemText problem={refusal} />
      </Banner>
    )
  );
}

interface FormDialogProps extends DialogProps {
  action: string;
  /** The dialog closes unless this gives a refusal, or `stay`. */
  onSubmit(): Promise<Problem | null | 'stay'> | void;
  /** Stands above the buttons, however far the form is scrolled. */
  notice?: ReactNode;
  /** A refusal that came by another way than the form's button. */
  refusal?: Problem | null;
}

export function FormDialog({
  action,
  onSubmit,
  children,
  notice,
  refusal: given,
  ...dialog
}: FormDialogProps): ReactNode {
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const [sending, setSending] = useState(false);

  async function submit(): Promise<void> {
    const close = dialogCloser();
    setSending(true);
    const answer = await onSubmit();
    setSending(false);
    if (answer) setRefusal(answer === 'stay' ? null : answer);
    else close();
  }

  return (
    <Dialog holdsInput {...dialog}>
      <form
        noValidate
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          const form = event.currentTarget;
          if (!form.checkValidity()) form.querySelector<HTMLElement>(':is(input, textarea):invalid')?.focus();
          else if (!sending) void submit();
        }}
      >
        <div className="dialog-body">{children}</div>
        <div className="dialog-actions stack">
          {notice}
          <RefusalBanner refusal={given ?? refusal} />
          <div className="row">
            <button type="button" className="button pushed" onClick={closeDialog}>
              Cancel
            </button>
            <button className="button primary">{action}</button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
