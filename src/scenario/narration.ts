import type { Scenario, Step } from './format';
import { NARRATION_KEYS, type Narration } from './narrationFormat';

export const narrationOf = (step: Step): Narration => (typeof step === 'string' ? {} : step);

/** A step that only tells or checks, and leaves the cluster and its clock alone. */
export function isNote(step: Step): boolean {
  return typeof step !== 'string' && Object.keys(step).every((key) => NARRATION_KEYS.includes(key));
}

export function withoutNarration(steps: Step[]): Step[] {
  return steps
    .filter((step) => !isNote(step))
    .map((step) => {
      if (typeof step === 'string') return step;
      return Object.fromEntries(Object.entries(step).filter(([key]) => !NARRATION_KEYS.includes(key))) as Step;
    });
}

/** Places the same pods, and says and expects nothing. */
export function withoutLesson(scenario: Scenario): Scenario {
  return { ...scenario, lesson: undefined, expect: undefined, steps: withoutNarration(scenario.steps) };
}
