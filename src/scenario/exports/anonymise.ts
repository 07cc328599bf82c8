import { withNamesRead } from '../../cluster/import/pasted';
import { NO_MATCH } from '../../commands/shell/grep';
import { InputError } from '../../manifests/problem';
import { renameObjects, renameValue, type Rename } from '../../manifests/renameFields';
import { SchemaNode } from '../../manifests/schemaNode';
import type { Scenario, Step } from '../format';
import { markerRewriter } from '../markers/sites';
import { withoutLesson } from '../narration';
import { checkScenario } from '../readScenario';
import type { Replay } from '../replay';
import { rewriteStep } from '../rewrite';
import { actionOf, withAction } from '../steps';
import { mapNames, Twins } from '../twins';
import { standInsFor } from './standIns';

/** Generated names sort differently with other stand-ins, and a drain or a delete goes by them. */
const ATTEMPTS = 6;

function renameStep(step: Step, rename: Rename): Step {
  const { key, definition, value } = actionOf(step);
  const renamed = definition.rename?.(value, rename) ?? renameValue(value, new SchemaNode([definition.schema]), rename);
  return withAction(step, { [key]: renamed });
}

function textsIn({ objects, steps }: Scenario): Set<string> {
  const texts = new Set<string>();
  const note: Rename = (text) => (texts.add(text), text);
  renameObjects(objects, note);
  for (const step of steps) renameStep(step, note);
  return texts;
}

/** Where each pod is, and how the last step went. A pattern that is part of a word finds nothing among stand-ins. */
function stateOf({ cluster: { pods, objects }, played }: Replay): string {
  const placement = pods.all().map(({ id, node }) => `${id} ${node && objects.stored('Node', '', node)?.ordinal}`);
  return [played.at(-1)?.changed, !played.at(-1)?.error?.replaceAll(NO_MATCH, '').trim(), ...placement].join();
}

/** Gives the twin, or else the position at which the two parted. */
function playRenamed(scenario: Scenario, standIns: Rename): Replay | number {
  const twins = new Twins(scenario, { ...scenario, objects: renameObjects(scenario.objects, standIns) });
  const { original, twin } = twins;
  const rename: Rename = (text) => mapNames(text, (name) => twins.nameFor(name) ?? standIns(name));
  const markers = markerRewriter(String, (object) => twins.markerFor(object));
  while (stateOf(original) === stateOf(twin)) {
    const step = scenario.steps.at(original.position);
    if (step === undefined) return twin;
    twins.play(step, renameStep(rewriteStep(step, markers), rename));
  }
  return original.position;
}

function refuseUnreadable(twin: Replay): Replay {
  try {
    checkScenario(twin.scenario);
    return twin;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError({
      message: `With other names this scenario would not open (${error.message}), so it cannot be anonymised.`,
    });
  }
}

const withoutWords = (scenario: Scenario): Scenario => ({
  ...withoutLesson(scenario),
  objects: withNamesRead(scenario.objects),
  title: undefined,
});

/** Replaces names, labels and images. Refuses if any step would go differently. Takes a scenario without secrets. */
export function anonymise(whole: Scenario): Replay {
  const scenario = withoutWords(whole);
  const texts = textsIn(scenario);
  let parted = 0;
  for (let first = 1; first <= ATTEMPTS; first++) {
    const twin = playRenamed(scenario, standInsFor(texts, first));
    if (typeof twin !== 'number') return refuseUnreadable(twin);
    parted = twin;
  }
  throw new InputError({
    message: `With other names the pods would land differently (${parted ? `from step ${parted}` : 'from the start'}), so this scenario cannot be anonymised.`,
  });
}

/** For names that are shown beside a scenario, as in its heatmap. Takes a scenario without secrets. */
export function anonymousNames(scenario: Scenario, names: string[]): string[] {
  return names.map(standInsFor(textsIn(withoutWords(scenario))));
}
