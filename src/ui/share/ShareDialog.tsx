import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Banner } from '../controls/Banner';
import { Dialog } from '../controls/Dialog';
import { Field } from '../controls/Field';
import { copy, isLoopback, linkTo, publicBaseFault, rememberBase, rememberedBase } from './link';

const LONGEST_FOR_CHAT = 2000;

export default function ShareDialog({ fragment, copied }: { fragment: string; copied: boolean }): ReactNode {
  const [base, setBase] = useState(rememberedBase);
  const link = linkTo(fragment, base);
  const [attempt, setAttempt] = useState({ link, copied });
  const fault = publicBaseFault(base);
  const done = attempt.link === link;

  return (
    <Dialog title="Share this scenario">
      <div className="dialog-body">
        <div className="row">
          <input className="input" aria-label="Link" readOnly value={link} onFocus={({ target }) => target.select()} />
          <button
            type="button"
            className="button primary"
            onClick={async () => setAttempt({ link, copied: await copy(link) })}
          >
            <Copy /> Copy
          </button>
        </div>
        <Banner role="status" tone={!done ? 'info' : attempt.copied ? 'good' : 'warn'}>
          {!done && 'The link has changed. Copy it again.'}
          {done && attempt.copied && 'Link copied. Whoever opens it sees this same placement.'}
          {done && !attempt.copied && 'The browser did not allow copying. Select the link and copy it yourself.'}
        </Banner>
        <p className="soft">
          The whole scenario is inside the link; no server stores it. If you imported a cluster, its names and labels
          are in the link too.
          {link.length > LONGEST_FOR_CHAT &&
            ` At ${link.length.toLocaleString('en')} characters, some chat tools will cut it short.`}
        </p>
        {isLoopback() && (
          <>
            {(base.trim() === '' || fault) && (
              <Banner tone="warn">
                <strong>This link works only on this computer.</strong> To send it to someone, give the address of a
                schedlab that they can reach.
              </Banner>
            )}
            <Field
              label="Public address"
              inputMode="url"
              placeholder="https://example.org/schedlab/"
              value={base}
              note={fault}
              onChange={(text) => {
                setBase(text);
                rememberBase(text);
              }}
            />
          </>
        )}
      </div>
    </Dialog>
  );
}
