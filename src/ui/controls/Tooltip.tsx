import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';

const MARGIN = 8;
const DELAY_MILLISECONDS = 220;

interface Tip {
  text: string;
  anchor: DOMRect;
}

/** Shows the `data-tip` of whatever is hovered or focused; a first line of several is its title. */
export function Tooltip(): ReactNode {
  const [tip, setTip] = useState<Tip | null>(null);
  const element = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let timer: ReturnType<typeof setTimeout> | undefined;
    function hide(): void {
      clearTimeout(timer);
      setTip(null);
    }
    function show({ target }: Event): void {
      const delay = element.current ? 0 : DELAY_MILLISECONDS;
      const owner = (target as Element).closest('[data-tip]');
      if (!owner) return hide();
      clearTimeout(timer);
      timer = setTimeout(() => {
        const text = owner.isConnected && owner.getAttribute('data-tip');
        setTip(text ? { text, anchor: owner.getBoundingClientRect() } : null);
      }, delay);
    }
    addEventListener('pointerover', (event) => event.pointerType !== 'touch' && !event.buttons && show(event), options);
    addEventListener('focusin', (event) => (event.target as Element).matches(':focus-visible') && show(event), options);
    for (const type of ['pointerdown', 'keydown', 'focusout', 'wheel']) addEventListener(type, hide, options);
    document.documentElement.addEventListener('pointerleave', hide, { signal: listening.signal });
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);

  useLayoutEffect(() => {
    if (!tip || !element.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = element.current;
    const { left, right, top, bottom } = tip.anchor;
    const x = Math.max(MARGIN, Math.min((left + right - width) / 2, innerWidth - width - MARGIN));
    const y = top - height < 2 * MARGIN ? bottom + MARGIN : top - height - MARGIN;
    style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }, [tip]);

  if (!tip) return null;
  const [title, ...lines] = tip.text.split('\n');
  return (
    <aside aria-label="Tooltip">
      <div ref={element} role="tooltip" className="tooltip">
        {lines.length > 0 ? <strong>{title}</strong> : title}
        {lines.map((line, index) => (
          <div key={index}>{line}</div>
        ))}
      </div>
    </aside>
  );
}
