import { Collection } from '../manifests/collection';
import { Entry, isMapping, quote, type Path } from '../manifests/entry';
import type { Problem } from '../manifests/problem';
import type { Reporter } from '../manifests/prune';
import { nearMiss } from '../manifests/strayKeys';
import { parseFiles, type InputFile } from '../manifests/syntax/documents';
import { COLON_IN_COMMAND } from '../manifests/syntax/mistakes';
import { reporterFor, validate } from '../manifests/validate';
import { Warnings } from '../manifests/warnings';
import { listInWords } from '../model/words';
import { ACTIONS, FORMAT_VERSION, scenarioHead, stepOptions, type Scenario, type Step } from './format';
import { nodeGroup, nodesOf } from './nodeGroups';

export interface Inputs {
  scenario: Scenario;
  /** False when the scenario only wraps manifests. */
  isScenario: boolean;
  /** The scenario's objects, by kind. */
  read: Record<string, number>;
  /** Objects that we do not simulate, by kind. */
  skipped: Record<string, number>;
  warnings: Problem[];
}

const LISTS = ['nodeGroups', 'objects', 'steps'];
const ACTION_KEYS = [...Object.keys(ACTIONS), 'apply'];

/** One scenario file with any manifests beside it, or manifests and dumps alone. */
export function readInputs(files: InputFile[]): Inputs {
  const reader = new ScenarioReader();
  const documents = parseFiles(files, reader.warnings);
  const [source, second] = documents.filter(isScenarioDocument);
  second?.fail('this is a second scenario; load one at a time');
  const scenario = reader.read(
    source ?? new Entry({ version: FORMAT_VERSION }),
    documents.filter((document) => document !== source),
  );
  const read: Record<string, number> = {};
  for (const { kind } of scenario.objects) read[kind] = (read[kind] ?? 0) + 1;
  const skipped = Object.fromEntries(reader.skipped);
  return { scenario, isScenario: source !== undefined, read, skipped, warnings: reader.warnings.list() };
}

/** Checks and prunes a scenario that comes from a link or from storage. */
export function checkScenario(value: unknown): Scenario {
  const entry = new Entry(value);
  if (!isScenarioDocument(entry)) entry.fail('this is not a scenario');
  return new ScenarioReader().read(entry, []);
}

function isScenarioDocument(document: Entry): boolean {
  const keys = document.keys();
  return (
    !keys.includes('kind') && !keys.includes('apiVersion') && ['version', ...LISTS].some((key) => keys.includes(key))
  );
}

function refuseUnknownKeys(entry: Entry, known: string[], what: string): void {
  const unknown = entry.keys().find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const meant = nearMiss(unknown, known);
  const hint = meant ? `did you mean ${meant}?` : `this release of schedlab knows ${listInWords(known, Infinity)}`;
  entry.fail(`${quote(unknown)} is not a field of ${what}; ${hint}`, [unknown]);
}

function pick(entry: Entry, keys: string[]): Record<string, unknown> {
  return Object.fromEntries(keys.map((key) => [key, entry.get(key)]));
}

function checkVersion(source: Entry): void {
  const version = source.get('version');
  if (version === FORMAT_VERSION || version === String(FORMAT_VERSION)) return;
  source.fail(
    Number.isInteger(version) && Number(version) > FORMAT_VERSION
      ? `this scenario is version ${version}, from a later schedlab; this one reads version ${FORMAT_VERSION}`
      : `a scenario needs "version: ${FORMAT_VERSION}"; the Kubernetes version goes under "release"`,
    ['version'],
  );
}

class ScenarioReader {
  readonly warnings = new Warnings();
  readonly skipped = new Map<string, number>();

  read(source: Entry, manifests: Entry[]): Scenario {
    checkVersion(source);
    const headKeys = Object.keys(scenarioHead.shape);
    refuseUnknownKeys(source, [...headKeys, ...LISTS], 'a scenario');
    const given: Record<string, unknown> = { ...pick(source, headKeys), version: FORMAT_VERSION };
    // As a number, 1.30 would be release 1.3.
    for (const key of ['release', 'title']) {
      if (['number', 'boolean'].includes(typeof given[key])) given[key] = source.place([key]).spelling ?? given[key];
    }
    const head = validate(scenarioHead, given, this.reporter(source, ''));

    const collection = new Collection(this.warnings, this.skipped);
    for (const [index, entry] of source.child('nodeGroups').items().entries()) {
      const group = validate(nodeGroup, entry.value, this.reporter(entry, `node group ${index + 1}`));
      for (const node of nodesOf(group)) collection.keep(node, entry);
    }
    for (const entry of [...source.child('objects').items(), ...manifests]) collection.add(entry);
    const steps = source.child('steps').items();
    return { ...head, objects: collection.objects, steps: steps.map((step, index) => this.step(step, index + 1)) };
  }

  private step(entry: Entry, number: number): Step {
    if (typeof entry.value === 'string') return entry.value;
    if (!isMapping(entry.value)) entry.fail(`step ${number} must be a command, or an action such as "wait: 5m"`);
    const keys = entry.keys();
    if (/^(kubectl|oc) /.test(keys[0])) entry.fail(COLON_IN_COMMAND);
    if (keys.includes('kind')) entry.fail(`step ${number} is a manifest; put it under "apply"`);
    const optionKeys = Object.keys(stepOptions.shape);
    refuseUnknownKeys(entry, [...ACTION_KEYS, ...optionKeys], 'a step');
    const [action, other] = keys.filter((key) => ACTION_KEYS.includes(key));
    if (other) entry.fail(`step ${number} has both ${action} and ${other}; give each a step of its own`, [other]);
    if (!action) entry.fail(`step ${number} needs one of ${ACTION_KEYS.join(', ')}`);
    if (entry.get(action) === undefined) entry.fail(`step ${number}: ${action} is empty`, [action]);

    const reporter = this.reporter(entry, `step ${number}`);
    const options = validate(stepOptions, pick(entry, optionKeys), reporter);
    if (action !== 'apply') {
      const schema = ACTIONS[action as keyof typeof ACTIONS];
      return { [action]: validate(schema, entry.get(action), below(action, reporter)), ...options } as Step;
    }
    const collection = new Collection(this.warnings, this.skipped);
    collection.add(entry.child('apply'));
    return { apply: collection.objects, ...options };
  }

  private reporter(entry: Entry, subject: string): Reporter {
    return { ...reporterFor(entry, subject, this.warnings), strict: true };
  }
}

function below(key: string, { strict, warn, fail }: Reporter): Reporter {
  const from = (path: Path): Path => [key, ...path];
  return {
    strict,
    warn: (path, message) => warn(from(path), message),
    fail: (path, message) => fail(from(path), message),
  };
}
