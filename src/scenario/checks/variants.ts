import { allHold, judgeAll } from './expectations';
import type { Scenario } from '../format';
import { withoutLesson } from '../narration';
import type { Challenge, Variant } from '../narrationFormat';
import { Replay } from '../replay';

/** The scenario as it stands after `position` steps, without its lesson. */
export function scenarioAt(scenario: Scenario, position: number): Scenario {
  return withoutLesson({ ...scenario, steps: scenario.steps.slice(0, position) });
}

export function varied(base: Scenario, variant: Variant): Scenario {
  const { release = base.release, seed = base.seed, objects = base.objects, steps = base.steps } = variant;
  return { ...base, release, seed, objects, steps };
}

export interface Odds {
  tried: number;
  /** The seeds for which an expectation failed. */
  failing: number[];
  holds: boolean;
}

export function oddsOf(base: Scenario, variant: Variant, goesOn: () => boolean = () => true): Odds {
  const scenario = varied(base, variant);
  const failing: number[] = [];
  let tried = 0;
  do {
    if (!allHold(judgeAll(new Replay({ ...scenario, seed: ++tried }), variant.expect))) failing.push(tried);
  } while (tried < (variant.seeds ?? 0) && goesOn());
  const seen = failing.length === 0 ? 'always' : failing.length === tried ? 'never' : 'sometimes';
  return { tried, failing, holds: seen === (variant.holds ?? 'always') };
}

/** Where a challenge's goals are judged: after the learner's steps and its trial. */
export function tryOut(attempt: Scenario, { trial = [] }: Challenge): Replay {
  return new Replay({ ...attempt, steps: [...attempt.steps, ...trial] });
}
