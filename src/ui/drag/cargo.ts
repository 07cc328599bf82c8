import { useDraggable, useDroppable, type Active, type DroppableContainer, type Over } from '@dnd-kit/core';
import { useLayoutEffect, useRef, type DOMAttributes, type HTMLAttributes, type RefCallback } from 'react';
import { create } from 'zustand';
import { chipKind, chipText, type Chip } from '../nodes/chips';
import type { Shape } from '../palette/stock';

/** What is being dragged. */
export type Cargo =
  | { kind: 'node'; name: string }
  | { kind: 'shape'; shape: Shape }
  | { kind: 'chip'; chip: Chip }
  | { kind: 'pod'; key: string };

/** Where it can be dropped. */
export type Berth = { title: string } & (
  { kind: 'node'; name: string } | { kind: 'lane'; value: string | null } | { kind: 'new-lane' }
);

/** The element that tells a screen reader how to drag. */
export const DRAG_HELP = 'drag-help';

/** For those that are too many to follow dnd-kit's context, which changes all through a drag. */
export const useCarried = create<{ cargo: Cargo | null }>(() => ({ cargo: null }));

export function cargoOf({ data }: Pick<Active, 'data'>): Cargo {
  return data.current?.picked?.current ?? data.current;
}

export function berthOf(target: Over | DroppableContainer): Berth {
  return target.data.current?.berth;
}

export function elementOf(target: DroppableContainer): HTMLElement {
  return target.data.current?.element.current;
}

export function accepts(berth: Pick<Berth, 'kind'>, cargo: Cargo): boolean {
  return (berth.kind === 'node') === (cargo.kind === 'chip' || cargo.kind === 'pod');
}

export function cargoInWords(cargo: Cargo): string {
  if (cargo.kind === 'chip') return `${chipKind(cargo.chip)} ${chipText(cargo.chip)}`;
  if (cargo.kind === 'pod') return `pod ${cargo.key.split('/')[1]}`;
  return cargo.kind === 'node' ? cargo.name : `${cargo.shape.title} node`;
}

interface CargoProps {
  setNodeRef(element: HTMLElement | null): void;
  pointerProps: DOMAttributes<HTMLElement>;
  /** For the button that the keyboard picks it up by. */
  keyProps: HTMLAttributes<HTMLElement>;
}

export function useCargo(id: string, cargo: Cargo): CargoProps {
  const { setNodeRef, listeners } = useDraggable({ id: `${cargo.kind}:${id}`, data: cargo });
  const { onKeyDown, ...pointerProps } = (listeners ?? {}) as DOMAttributes<HTMLElement>;
  return {
    setNodeRef,
    pointerProps,
    keyProps: {
      'aria-describedby': DRAG_HELP,
      onKeyDown,
      // Space drags, so it must not also click.
      onKeyUp: (event) => event.key === ' ' && event.preventDefault(),
    },
  };
}

interface BerthProps {
  setNodeRef(element: HTMLElement | null): void;
  /** What is being dragged, if it could be dropped here. */
  offered: Cargo | null;
  /** `offered` or `over` while that is so, as a class name. */
  state: '' | 'offered' | 'offered over';
}

export function useBerth(berth: Berth): BerthProps {
  const id = JSON.stringify(berth);
  const element = useRef<HTMLElement>(null);
  const { setNodeRef, active, isOver } = useDroppable({ id, data: { berth, element } });
  // dnd-kit measures each target and all its ancestors as a drag begins, yet needs only the one it may scroll.
  useLayoutEffect(() => setNodeRef(isOver ? element.current : document.createElement('span')), [setNodeRef, isOver]);
  const hold: RefCallback<HTMLElement> = (held) => void (element.current = held);
  const offered = active && accepts(berth, cargoOf(active)) ? cargoOf(active) : null;
  return { setNodeRef: hold, offered, state: !offered ? '' : isOver ? 'offered over' : 'offered' };
}
