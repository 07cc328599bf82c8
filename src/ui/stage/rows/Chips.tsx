import { range } from 'd3';
import { Plus } from 'lucide-react';
import { memo, type MouseEvent, type ReactNode } from 'react';
import { menuTrigger } from '../../controls/menuTrigger';
import { useDragItem } from '../../drag/dragItems';
import { STEPS } from '../../heatmap/layout';
import { putChip, removeChip, withSelected } from '../../nodes/actions';
import { ChipFace } from '../../nodes/ChipFace';
import { carries, chipKind, chipText, chipTip, counterpartOn, type Chip } from '../../nodes/chips';
import type { Picture } from '../picture';
import { rove } from '../roving';
import { chipMenu, newChipMenu, pin } from './chipMenus';
import './chips.css';

function Head({ chip }: { chip: Chip }): ReactNode {
  const label = `${chipKind(chip)} ${chipText(chip)}`;
  const { setNodeRef, pointerProps, keyProps } = useDragItem(label, { kind: 'chip', chip });
  return (
    <button
      ref={setNodeRef}
      type="button"
      className={`chip ${chipKind(chip)}`}
      aria-label={label}
      data-tip={`${chipTip(chip)}\nClick a cell of its row, or drag it onto a node.`}
      {...pointerProps}
      {...keyProps}
      {...menuTrigger(label, () => chipMenu(chip))}
    >
      <ChipFace chip={chip} brief />
    </button>
  );
}

interface SwitchProps {
  column: number;
  x: number;
  width: number;
  label: string;
  tip: string;
  checked: boolean | 'mixed';
  /** The node has another value under the same key. */
  taken: boolean;
  /** A paste does not show whether the node has it. */
  unknown: boolean;
  count: string;
  tabbable: boolean;
}

const Switch = memo(function Switch(props: SwitchProps) {
  const { column, x, width, label, tip, checked, taken, unknown, count, tabbable } = props;
  return (
    <button
      type="button"
      role="checkbox"
      className={`switch ${taken ? 'taken' : ''} ${unknown ? 'unknown' : ''}`}
      style={{ left: x, width }}
      aria-label={unknown ? `${label}: not shown` : label}
      aria-checked={checked}
      tabIndex={tabbable ? 0 : -1}
      data-column={column}
      data-tip={tip}
    >
      {count}
    </button>
  );
});

function Switches({ chip, picture: { view, matrix, layout } }: { chip: Chip; picture: Picture }): ReactNode {
  const text = chipText(chip);
  const nodesIn = (column: number): typeof view.nodes =>
    matrix.columns[column].members.map((member) => view.nodes[member]);

  function toggle({ target }: MouseEvent): void {
    const column = (target as HTMLElement).dataset.column;
    if (column === undefined) return;
    const own = nodesIn(Number(column));
    const names = layout.summed ? own.map(({ name }) => name) : withSelected(own[0].name);
    void (own.every((node) => carries(node, chip)) ? removeChip : putChip)(chip, names);
  }

  const size = layout.step >= STEPS.named ? '' : layout.step >= 11 ? 'small' : 'tiny';
  return (
    <div
      className={`switches ${chipKind(chip)} ${size}`}
      onClick={toggle}
      onKeyDown={(event) => rove(event, '.switch')}
    >
      {range(...layout.sight).map((column) => {
        const own = nodesIn(column);
        const count = own.filter((node) => carries(node, chip)).length;
        const other = own.length === 1 && count === 0 ? counterpartOn(own[0], chip) : undefined;
        const label = `${text} ${layout.summed ? 'in' : 'on'} ${matrix.columns[column].title}`;
        const checked = count === own.length || (count > 0 && 'mixed');
        const unknown = count === 0 && !other && own.some((node) => node.unknown?.includes(`${chipKind(chip)}s`));
        const state = unknown
          ? 'The pastes do not show this. '
          : layout.summed
            ? `On ${count} of ${own.length} nodes. `
            : other
              ? `It has ${chipText(other)}. `
              : '';
        return (
          <Switch
            key={column}
            column={column}
            x={layout.columns[column].x - layout.offset}
            width={layout.step}
            label={label}
            tip={`${label}\n${state}Click to ${checked === true ? 'clear' : other ? 'replace' : 'set'} it.`}
            checked={checked}
            taken={!!other}
            unknown={unknown}
            count={checked === 'mixed' && layout.step >= STEPS.wide ? count.toLocaleString('en') : ''}
            tabbable={column === layout.sight[0]}
          />
        );
      })}
    </div>
  );
}

interface ChipsProps {
  picture: Picture;
  shown: Chip[];
  others: Chip[];
}

/** A row of switches for each label or taint that tells nodes apart. */
export function Chips({ picture, shown, others }: ChipsProps): ReactNode {
  return (
    <section className="chip-rows" aria-label="Labels and taints">
      {shown.map((chip) => (
        <div
          key={chipText(chip)}
          className="chip-row"
          onPointerDownCapture={() => pin(shown)}
          onKeyDownCapture={({ key }) => key !== 'Tab' && pin(shown)}
        >
          <div className="chip-head">
            <Head chip={chip} />
          </div>
          <Switches chip={chip} picture={picture} />
        </div>
      ))}
      <button type="button" className="link adder" {...menuTrigger('Label or taint', () => newChipMenu(shown, others))}>
        <Plus /> Label or taint
        {others.length > 0 && !picture.widths.narrow && <span className="soft"> · {others.length} more</span>}
      </button>
    </section>
  );
}
