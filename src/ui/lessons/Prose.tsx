import type { ReactNode } from 'react';

// Narration may come from anyone's link. It has these few marks and no others: no HTML, links or images.
const FENCED = /^```.*\n([^]*?)\n```$/m;
const MARKED = /(`[^`\n]+`|\*\*[^*\n]+\*\*)/;
const BULLET = /^- /;

export function Inline({ text }: { text: string }): ReactNode {
  return text.split(MARKED).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith('`') ? (
      <code key={index}>{part.slice(1, -1)}</code>
    ) : (
      <strong key={index}>
        <Inline text={part.slice(2, -2)} />
      </strong>
    );
  });
}

function Block({ text }: { text: string }): ReactNode {
  const parts = text.split(/\n(?=- )/);
  const lead = BULLET.test(text) ? null : parts[0];
  const items = parts.slice(lead === null ? 0 : 1);
  return (
    <>
      {lead && (
        <p>
          <Inline text={lead} />
        </p>
      )}
      {items.length > 0 && (
        <ul className="bullets">
          {items.map((item, index) => (
            <li key={index}>
              <Inline text={item.replace(BULLET, '')} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function Prose({ text }: { text: string }): ReactNode {
  return (
    <div className="prose">
      {text.split(FENCED).map((part, index) =>
        index % 2 === 1 ? (
          <pre key={index} className="verbatim">
            {part}
          </pre>
        ) : (
          part.split(/\n\s*\n/).map((block, at) => <Block key={`${index}.${at}`} text={block.trim()} />)
        ),
      )}
    </div>
  );
}
