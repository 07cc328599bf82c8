import { listInWords, plural } from '../../model/words';
import type { Replay } from '../replay';
import { doubtsAbout } from './doubts';
import type { Expectation } from './expectationFormat';
import { measure, type Measurement } from './measure';
import { pasteDoubts } from './pastes';
import { tryRivals, type RivalReplay } from './rivals';
import { isAboutPods, selectedPods } from './selectedPods';

const MOST_DOUBTS = 3;

export interface Check extends Measurement {
  /** Why it cannot be judged, in which case it does not hold. */
  doubt: string | null;
}

export function unjudged({ claim, found }: Measurement, doubts: string[]): Check {
  const more = doubts.length - MOST_DOUBTS;
  const doubt = [...doubts.slice(0, MOST_DOUBTS), ...(more > 0 ? [`And ${plural(more, 'more reason')}.`] : [])].join(
    ' ',
  );
  return { claim, found: `${found}, but it cannot be judged. ${doubt}`, holds: false, doubt };
}

/** A trial has steps of its own, so a claim about the last step says nothing there. */
function rivalDoubts(replay: Replay, trials: RivalReplay[], { error, newlyPlaced, ...rest }: Expectation): string[] {
  const expected = newlyPlaced === undefined ? rest : { pending: 0, ...rest };
  const { holds } = measure(replay, expected);
  const turned = trials.find((trial) => measure(trial.replay, expected).holds !== holds);
  return turned
    ? [
        `The answer turns on other pods, which ${listInWords(turned.causes)} would add or remove. That is not simulated.`,
      ]
    : [];
}

/** At the replay's position. */
export function judgeAll(replay: Replay, expectations: Expectation[] = []): Check[] {
  let trials: RivalReplay[] | undefined;
  return expectations.map((expected) => {
    const measured = measure(replay, expected);
    if (!isAboutPods(expected) && !expected.prints && !expected.error) return { ...measured, doubt: null };
    const selection = selectedPods(replay, expected);
    let doubts = [...doubtsAbout(selection), ...pasteDoubts(selection, expected)];
    if (doubts.length === 0) {
      trials ??= (['maxReplicas', 'minReplicas'] as const).flatMap((extreme) => tryRivals(replay, extreme) ?? []);
      if (trials.length > 0) doubts = rivalDoubts(replay, trials, expected);
    }
    return doubts.length > 0 ? unjudged(measured, doubts) : { ...measured, doubt: null };
  });
}

export const allHold = (checks: Pick<Check, 'holds'>[]): boolean => checks.every(({ holds }) => holds);
