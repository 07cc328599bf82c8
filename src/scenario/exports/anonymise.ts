import { isMapping } from '../../manifests/entry';
import { hashText } from '../../model/hash';
import { getOrCreate } from '../../model/maps';
import { PRUNED_ANNOTATION } from '../../model/wellKnown';
import { compareText } from '../../model/words';
import { Refusal } from '../../model/refusal';
import { actionOf } from '../steps/actions';
import type { Scenario, Step } from '../format';
import { withoutLesson } from '../narration';
import { Replay } from '../replay';
import { publicWords, WORD } from './vocabulary';

// Each private word gets one stand-in everywhere, in objects and commands alike, so that whatever matched still does.

const ADDRESS = /(?<![\d])(?!0\.0\.0\.0)\d{1,3}([-.])\d{1,3}\1\d{1,3}\1\d{1,3}(?!\d)/g;
const TOKEN = new RegExp(`${ADDRESS.source}|${WORD.source}`, 'g');
/** A number, a quantity, a duration or a piece of a time. Longer runs of digits are more likely account numbers. */
const MEASURE = /^(\d{1,9}([numkMGTPE]|[KMGTPE]i)?|(\d+(ms|[hms]))+|\d\dT\d\d|\d\dZ)$/;
const UNCHANGED_KEYS = [
  'requests',
  'limits',
  'allocatable',
  'capacity',
  'overhead',
  'podFixed',
  'default',
  'defaultRequest',
  'min',
  'max',
];

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

type Rename = (text: string) => string;

function mapText(value: unknown, rename: Rename, holdsAmounts = false): unknown {
  if (typeof value === 'string') return holdsAmounts ? value : rename(value);
  if (Array.isArray(value)) return value.map((item) => mapText(item, rename));
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      // The marker is a hash of the environment, and would confirm a guess at it. Only its equality matters.
      if (key === PRUNED_ANNOTATION) return [key, rename(`marker${hashText(String(item))}`)];
      return [rename(key), mapText(item, rename, isMapping(item) ? UNCHANGED_KEYS.includes(key) : holdsAmounts)];
    }),
  );
}

/** Stand-ins sort as their words do, since older releases break ties by name. */
function renamer(scenario: Scenario): Rename {
  const known = publicWords();
  const words = new Set<string>();
  mapText(scenario, (text) => {
    for (const word of text.match(TOKEN) ?? []) if (!known.has(word) && !MEASURE.test(word)) words.add(word);
    return text;
  });
  const width = Math.max(2, String(words.size).length);
  const letter = (index: number): string => LETTERS[Math.floor((index * LETTERS.length) / words.size)];
  const standIns = new Map(
    [...words].sort(compareText).map((word, index) => [word, letter(index) + String(index + 1).padStart(width, '0')]),
  );
  const done = new Map<string, string>();
  return (text) => getOrCreate(done, text, () => text.replace(TOKEN, (word) => standIns.get(word) ?? word));
}

/** Generated names follow from their workloads' names, so a command that uses one needs the twin's. */
function generatedNames({ cluster: original }: Replay, { cluster: twin }: Replay): Map<string, string> {
  const sets = twin.objects.all('ReplicaSet');
  return new Map([
    ...original.pods.all().map(({ id, name }): [string, string] => [name, twin.pods.get(id)?.name ?? 'gone']),
    ...original.objects
      .all('ReplicaSet')
      .map(({ object }, index): [string, string] => [
        object.metadata.name,
        sets[index]?.object.metadata.name ?? 'gone',
      ]),
  ]);
}

function renameStep(step: Step, rename: Rename, names: () => Map<string, string>): Step {
  const action = actionOf(step);
  if (!('run' in action)) return mapText(step, rename) as Step;
  const known = names();
  const run = action.run.replace(/[\w.-]+/g, (word) => known.get(word) ?? rename(word));
  return typeof step === 'string' ? run : { ...step, run };
}

function placementOf({ cluster: { pods, objects } }: Replay): string {
  return pods
    .all()
    .map(({ id, node }) => `${id} ${node && objects.stored('Node', '', node)?.ordinal}`)
    .join();
}

/** Replaces names, labels and images. Refuses if the result would place any pod differently, at any step. */
export function anonymise(whole: Scenario): Replay {
  const scenario = withoutLesson(whole);
  const { release, objects, steps } = scenario;
  const rename = renamer({ ...scenario, title: undefined });
  const original = new Replay({ ...scenario, steps: [] });
  const twin = new Replay({
    ...scenario,
    title: undefined,
    release,
    objects: mapText(objects, rename) as typeof objects,
    steps: [],
  });
  for (let step = 0; placementOf(original) === placementOf(twin); step++) {
    if (step === steps.length) return twin;
    twin.play(renameStep(steps[step], rename, () => generatedNames(original, twin)));
    original.play(steps[step]);
  }
  throw new Refusal(
    `With other names the pods would land differently (${original.position ? `from step ${original.position}` : 'from the start'}), so this scenario cannot be anonymised.`,
  );
}
