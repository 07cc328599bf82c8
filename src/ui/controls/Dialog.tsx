import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Working } from '../messages/Working';
import type { Refusal } from '../store/edits';
import { closeDialog } from '../store/overlays';
import { Banner, ProblemText } from './Banner';
import './overlays.css';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** A stray click must not throw away what was typed. */
  holdsInput?: boolean;
  children: ReactNode;
}

export function Dialog({ title, wide, holdsInput, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay isOpen isDismissable={!holdsInput} onOpenChange={closeDialog} className="backdrop">
      <Modal className={`modal ${wide ? 'wide' : ''}`}>
        <AriaDialog className="dialog">
          <div className="dialog-title row">
            <Heading slot="title" className="clipped">
              {title}
            </Heading>
            <button type="button" className="icon-button pushed" aria-label="Close" onClick={closeDialog}>
              <X />
            </button>
          </div>
          {children}
          <Working />
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

export function RefusalBanner({ refusal }: { refusal: Refusal }): ReactNode {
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
  /** The dialog closes unless this gives a refusal. */
  onSubmit(): Promise<Refusal> | void;
  /** A refusal that came by another way than the form's button. */
  refusal?: Refusal;
}

export function FormDialog({ action, onSubmit, children, refusal: given, ...dialog }: FormDialogProps): ReactNode {
  const [refusal, setRefusal] = useState<Refusal>(null);
  const [sending, setSending] = useState(false);

  async function submit(): Promise<void> {
    setSending(true);
    const answer = await onSubmit();
    setSending(false);
    if (answer) setRefusal(answer);
    else closeDialog();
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
