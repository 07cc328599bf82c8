import { plural } from '../model/words';
import type { Problem } from './problem';

const MOST_SHOWN = 50;

/** Gathers warnings so that a cause repeated across a dump is located and shown once. */
export class Warnings {
  private readonly byCause = new Map<string, { locate: () => Problem; repeats: number }>();
  private unshown = 0;

  add(cause: string, locate: () => Problem): void {
    const known = this.byCause.get(cause);
    if (known) known.repeats++;
    else if (this.byCause.size < MOST_SHOWN) this.byCause.set(cause, { locate, repeats: 0 });
    else this.unshown++;
  }

  list(): Problem[] {
    const shown = [...this.byCause.values()].map(({ locate, repeats }) => {
      const problem = locate();
      return repeats ? { ...problem, message: `${problem.message} (and ${repeats} more like it)` } : problem;
    });
    return this.unshown ? [...shown, { message: `${plural(this.unshown, 'more warning')} not shown` }] : shown;
  }
}
