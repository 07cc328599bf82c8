import { Plus, X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from '../controls/IconButton';

export interface Editing<Value> {
  value: Value;
  onChange(value: Value): void;
}

interface RuleListProps<Rule> extends Editing<Rule[]> {
  /** What one row is called, such as "toleration". */
  noun: string;
  blank: Rule;
  /** Draws each row as a card, for rules of several lines. */
  boxed?: boolean;
  /** More ways to add a row. */
  shortcuts?: ReactNode;
  children(rule: Rule, change: (changes: Partial<Rule>) => void, index: number): ReactNode;
}

export function RuleList<Rule>(props: RuleListProps<Rule>): ReactNode {
  const { value: rules, onChange, noun, blank, boxed, shortcuts, children } = props;
  const list = useRef<HTMLDivElement>(null);
  const adder = useRef<HTMLButtonElement>(null);

  function add(): void {
    flushSync(() => onChange([...rules, blank]));
    list.current?.children[rules.length].querySelector<HTMLElement>('input, select')?.focus();
  }

  function remove(index: number): void {
    onChange(rules.toSpliced(index, 1));
    if (index === rules.length - 1) adder.current?.focus();
  }

  return (
    <div ref={list} className="stack">
      {rules.map((rule, index) => (
        <div key={index} role="group" aria-label={`${noun} ${index + 1}`} className={`rule ${boxed ? 'boxed' : ''}`}>
          <div className="stack">
            {children(rule, (changes) => onChange(rules.with(index, { ...rule, ...changes })), index)}
          </div>
          <IconButton
            icon={X}
            label={`Remove ${noun} ${index + 1}`}
            tip={`Remove this ${noun}`}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <div className="row wrapping">
        <button ref={adder} type="button" className="button short" onClick={add}>
          <Plus /> Add {noun}
        </button>
        {shortcuts}
      </div>
    </div>
  );
}

interface TopicProps {
  title: string;
  /** The field's name in a manifest. */
  field: string;
  meaning: string;
  children: ReactNode;
}

export function Topic({ title, field, meaning, children }: TopicProps): ReactNode {
  return (
    <section className="topic" aria-label={title}>
      <div>
        <h3>{title}</h3>
        <p className="soft small">{meaning}</p>
        <code className="soft">{field}</code>
      </div>
      <div className="stack">{children}</div>
    </section>
  );
}

/** Names the fields of a rule that the form cannot edit. They stay in force. */
export function AlsoKept({ fields }: { fields: object }): ReactNode {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return (
    entries.length > 0 && (
      <p className="soft small">
        Kept as it is: <code>{entries.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ')}</code>
      </p>
    )
  );
}

export function repeatedKeyFault(keys: string[], index: number): string | null {
  const key = keys[index].trim();
  return keys.slice(0, index).some((other) => other.trim() === key) ? `${key} is given twice` : null;
}
