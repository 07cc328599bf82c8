export const ARRIVAL_MILLISECONDS = 750;
const RISE_MILLISECONDS = 450;
const FADE_MILLISECONDS = 450;

/** Of the nodes that are in sight. */
function partsOf(stage: HTMLElement, names: string[], selector: string): HTMLElement[] {
  if (names.length === 0) return [];
  const wanted = new Set(names);
  return [...stage.querySelectorAll<HTMLElement>('[data-name]')]
    .filter(({ dataset }) => wanted.has(dataset.name ?? ''))
    .flatMap((node) => node.querySelector<HTMLElement>(selector) ?? []);
}

/** New nodes rise from the floor, one after another. */
export function raise(stage: HTMLElement, names: string[]): Animation[] {
  return partsOf(stage, names, '.node-body').map((body, index, { length }) =>
    body.animate([{ clipPath: 'inset(100% -4px -4px)', opacity: 0.3 }, { clipPath: 'inset(-4px)' }], {
      duration: RISE_MILLISECONDS,
      delay: (index * (ARRIVAL_MILLISECONDS - RISE_MILLISECONDS)) / length,
      easing: 'ease-out',
      fill: 'backwards',
    }),
  );
}

/** Nodes that have left stand whole while the pods of the `emptied` ones fly, and then fade to an outline. */
export function drainAway(stage: HTMLElement, names: string[], emptied: string[], flying: number): Animation[] {
  const whole = {
    background: 'var(--surface)',
    boxShadow: '0 0 0 1.5px var(--meter-full)',
    outlineColor: 'transparent',
  };
  const fade = { delay: flying, duration: FADE_MILLISECONDS, fill: 'backwards' } as const;
  const contents = [
    { height: '40%', background: 'var(--other-pods)' },
    { height: '0%', background: 'var(--other-pods)' },
  ];
  return [
    ...partsOf(stage, names, '.vessel').map((vessel) => vessel.animate([{ ...whole, offset: 0 }], fade)),
    ...partsOf(stage, names, '.node-badge').map((badge) => badge.animate([{ opacity: 0, offset: 0 }], fade)),
    ...partsOf(stage, emptied, '.vessel-fill').map((fill) =>
      fill.animate(contents, { duration: flying, easing: 'ease-in' }),
    ),
  ];
}
