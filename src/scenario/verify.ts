import { allHold, judgeAll, type Check } from './expectations';
import type { Scenario } from './format';
import { narrationOf } from './narration';
import type { Challenge, Variant } from './narrationFormat';
import { Replay } from './replay';
import { judgeAttempt, oddsOf, scenarioAt, varied } from './variants';

export interface Verdict extends Check {
  /** Counting from 1; null for the scenario's own `expect`. */
  step: number | null;
}

const under = (title: string, checks: Check[]): Check[] =>
  checks.map((check) => ({ ...check, claim: `${title}: ${check.claim}` }));

function variantChecks(base: Scenario, variant: Variant): Check[] {
  if (!variant.seeds) return under(variant.title, judgeAll(new Replay(varied(base, variant)), variant.expect));
  const { tried, failing, holds } = oddsOf(base, variant);
  const example = failing.length > 0 ? `, not for seed ${failing[0]}` : '';
  return [
    {
      claim: `${variant.title}: holds ${variant.holds ?? 'always'}`,
      found: `held for ${tried - failing.length} of ${tried} seeds${example}`,
      holds,
    },
  ];
}

function challengeChecks(base: Scenario, challenge: Challenge): Check[] {
  const met = allHold(judgeAttempt(base, challenge));
  return [
    {
      claim: 'The challenge starts unsolved',
      found: met ? 'every goal is met already' : 'a goal is not met',
      holds: !met,
    },
    ...under('With the solution', judgeAttempt({ ...base, steps: [...base.steps, ...challenge.solution] }, challenge)),
  ];
}

/** The replay ends where it was. */
function judgeSteps(replay: Replay, further: (step: number) => Check[]): Verdict[] {
  const { position, scenario } = replay;
  const verdicts = scenario.steps.flatMap((step, index): Verdict[] => {
    const { expect } = narrationOf(step);
    if (expect) replay.goTo(index + 1);
    return [...judgeAll(replay, expect), ...further(index + 1)].map((check) => ({ step: index + 1, ...check }));
  });
  replay.goTo(scenario.steps.length);
  verdicts.push(...judgeAll(replay, scenario.expect).map((check) => ({ step: null, ...check })));
  replay.goTo(position);
  return verdicts;
}

/** Every `expect`, without the replays that variants and challenges need. */
export const verifyExpectations = (replay: Replay): Verdict[] => judgeSteps(replay, () => []);

/** Everything that a scenario claims: its expectations, its variants', and that its challenges can be solved. */
export function verify(replay: Replay): Verdict[] {
  const { scenario } = replay;
  return judgeSteps(replay, (step) => {
    const { compare = [], challenge } = narrationOf(scenario.steps[step - 1]);
    return [
      ...compare.flatMap((variant) => variantChecks(scenarioAt(scenario, step), variant)),
      ...(challenge ? challengeChecks(scenarioAt(scenario, step), challenge) : []),
    ];
  });
}
