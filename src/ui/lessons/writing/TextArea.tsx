import { useId, type ComponentProps, type ReactNode } from 'react';

const MOST_CHARACTERS = 5000;

interface TextAreaProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  label: string;
  value: string;
  note?: string;
  onChange(value: string): void;
}

export function TextArea({ label, note, onChange, ...rest }: TextAreaProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        className="input prose-input"
        rows={3}
        maxLength={MOST_CHARACTERS}
        aria-describedby={note && `${id}-note`}
        onChange={({ target }) => onChange(target.value)}
        {...rest}
      />
      {note && (
        <p id={`${id}-note`} className="soft small">
          {note}
        </p>
      )}
    </div>
  );
}
