import {
  DndContext,
  DragOverlay,
  MouseSensor,
  TouchSensor,
  useDndContext,
  useSensor,
  useSensors,
  type Announcements,
  type CollisionDetection,
  type DragEndEvent,
  type DragOverEvent,
  type Modifier,
  type TouchSensorOptions,
} from '@dnd-kit/core';
import { CircleHelp, Server } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { openNewLane } from '../board/openNewLane';
import { addNode, moveNodes, putChip, withSelected } from '../nodes/actions';
import { ChipFace } from '../nodes/ChipFace';
import { chipKind } from '../nodes/chips';
import { nodesInWords, shortNodeName } from '../nodes/names';
import { reporting, type Refusal } from '../store/edits';
import { askWhyNot, endWhyNot } from '../store/focus';
import { accepts, berthOf, cargoInWords, cargoOf, DRAG_HELP, elementOf, useCarried } from './cargo';
import { HoppingSensor } from './HoppingSensor';
import './drag.css';

const MOUSE = { activationConstraint: { distance: 5 } };
// A finger rests briefly before it drags, so that swiping still scrolls. On a grip it drags at once.
const TOUCH: TouchSensorOptions = {
  activationConstraint: { delay: 180, tolerance: 8 },
  bypassActivationConstraint: ({ event }) => (event.target as Element).closest('.grip') !== null,
};
const AUTO_SCROLL = { threshold: { x: 0, y: 0.1 } };

const announcements: Announcements = {
  onDragStart: ({ active }) => `Picked up ${cargoInWords(cargoOf(active))}.`,
  onDragOver: ({ over }) => (over ? `Over ${berthOf(over).title}.` : undefined),
  onDragEnd: ({ over }) => (over ? `Dropped on ${berthOf(over).title}.` : 'Put back.'),
  onDragCancel: () => 'Put back.',
};
const ACCESSIBILITY = {
  announcements,
  screenReaderInstructions: {
    draggable: 'Space picks it up, the arrow keys choose where, Space drops it and Escape puts it back.',
  },
};

/** Goes by what is painted under the pointer: a card scrolled out of the board still has a rectangle. */
const findBerth: CollisionDetection = ({ active, droppableContainers, pointerCoordinates: pointer }) => {
  const painted = new Set<Element | null>(pointer ? document.elementsFromPoint(pointer.x, pointer.y) : []);
  return droppableContainers
    .filter((target) => (pointer ? painted.has(elementOf(target)) : target.id === HoppingSensor.target))
    .filter((target) => accepts(berthOf(target), cargoOf(active)))
    .map(({ id }) => ({ id }));
};

/** The ghost is smaller than a card, so it starts at the pointer and not at the card's corner. */
const besidePointer: Modifier = ({ activatorEvent: event, draggingNodeRect: rect, transform }) => {
  const start = event instanceof MouseEvent ? event : (event as TouchEvent | null)?.touches?.[0];
  if (!start || !rect) return transform;
  const lift = event instanceof MouseEvent ? 14 : 52;
  return {
    ...transform,
    x: transform.x + start.clientX - rect.left - 14,
    y: transform.y + start.clientY - rect.top - lift,
  };
};

/** A pod is never moved: dragging it asks why it is not on the node under it. */
function carry({ active, over }: Pick<DragOverEvent, 'active'> & Partial<DragOverEvent>, dropped = false): void {
  const cargo = cargoOf(active);
  if (cargo.kind !== 'pod') return;
  const berth = over && berthOf(over);
  if (dropped && !berth) endWhyNot();
  else askWhyNot(cargo.key, berth?.kind === 'node' ? berth.name : null, dropped);
}

function putBack({ active }: DragEndEvent): void {
  drop({ active, over: null });
}

function drop({ active, over }: Pick<DragEndEvent, 'active' | 'over'>): void {
  const cargo = cargoOf(active);
  if (cargo.kind === 'pod') return carry({ active, over }, true);
  if (!over) return;
  const berth = berthOf(over);
  if (cargo.kind === 'chip') {
    if (berth.kind === 'node') void putChip(cargo.chip, withSelected(berth.name));
    return;
  }
  const putIn = (value: string | null): Promise<Refusal> =>
    cargo.kind === 'node' ? moveNodes(withSelected(cargo.name), value) : addNode(cargo.shape, value);
  if (berth.kind === 'lane') void reporting(putIn(berth.value));
  else openNewLane(putIn);
}

/** In an effect, so that the nodes are offered in a task of their own. */
function Publisher(): null {
  const { active } = useDndContext();
  useEffect(() => {
    useCarried.setState({ cargo: active && cargoOf(active) });
    if (active) carry({ active });
  }, [active]);
  return null;
}

function Ghost(): ReactNode {
  const { cargo } = useCarried();
  if (!cargo) return null;
  if (cargo.kind === 'pod') {
    return (
      <span className="ghost ghost-node">
        <CircleHelp /> Why not there?
      </span>
    );
  }
  return cargo.kind === 'chip' ? (
    <span className={`ghost chip ${chipKind(cargo.chip)}`}>
      <ChipFace chip={cargo.chip} />
    </span>
  ) : (
    <span className="ghost ghost-node">
      <Server />
      {cargo.kind === 'node' ? shortNodeName(nodesInWords(withSelected(cargo.name)), 28) : cargoInWords(cargo)}
    </span>
  );
}

export function DragArea({ children }: { children: ReactNode }): ReactNode {
  const sensors = useSensors(useSensor(MouseSensor, MOUSE), useSensor(TouchSensor, TOUCH), useSensor(HoppingSensor));
  return (
    <DndContext
      id={DRAG_HELP}
      sensors={sensors}
      collisionDetection={findBerth}
      accessibility={ACCESSIBILITY}
      autoScroll={AUTO_SCROLL}
      onDragOver={carry}
      onDragEnd={drop}
      onDragCancel={putBack}
    >
      {children}
      <Publisher />
      <DragOverlay dropAnimation={null} modifiers={[besidePointer]} className="ghost-holder">
        <Ghost />
      </DragOverlay>
    </DndContext>
  );
}
