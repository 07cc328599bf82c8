import { addCount } from '../../model/maps';

const FEWEST_BEFORE_FOLDING = 256;

/** Counts by slot, for what is often written and seldom read: changes are listed, and summed only now and then. */
export class SparseCounts {
  /** A slot, a change, a slot, and so on. */
  private changes: number[] = [];
  private longest = FEWEST_BEFORE_FOLDING;

  add(slot: number, change: number): void {
    const { changes } = this;
    const { length } = changes;
    // Trials and undo take changes back in reverse order.
    if (length > 0 && changes[length - 2] === slot && changes[length - 1] === -change) {
      changes.pop();
      changes.pop();
    } else if (changes.push(slot, change) > this.longest) this.fold();
  }

  /** A slot may come several times; its count is the sum. */
  forEach(hear: (slot: number, change: number) => void): void {
    const { changes } = this;
    for (let at = 0; at < changes.length; at += 2) hear(changes[at], changes[at + 1]);
  }

  private fold(): void {
    const counts = new Map<number, number>();
    this.forEach((slot, change) => addCount(counts, slot, change));
    this.changes = [];
    for (const [slot, count] of counts) this.changes.push(slot, count);
    this.longest = FEWEST_BEFORE_FOLDING + 4 * this.changes.length;
  }
}
