import { useState, type ReactNode } from 'react';

interface CappedProps<Item> {
  items: readonly Item[];
  most: number;
  children(shown: readonly Item[]): ReactNode;
}

/** The first few of a list that may be very long, and a button for more. */
export function Capped<Item>({ items, most, children }: CappedProps<Item>): ReactNode {
  const [count, setCount] = useState(most);
  const hidden = items.length - count;
  const more = Math.min(hidden, Math.max(most, 200));
  return (
    <>
      {children(items.slice(0, count))}
      {hidden > 0 && (
        <button type="button" className="link" onClick={() => setCount(count + more)}>
          Show {more} more{more < hidden && ` of ${hidden.toLocaleString('en')}`}
        </button>
      )}
    </>
  );
}
