import { selectorFault } from '../cluster/admission/devices';
import { nextCommands } from '../cluster/import/pasted/nextCommands';
import { origins } from '../manifests/origins';
import { InputError } from '../manifests/problem';
import { headOf, textOf, type InputFile } from '../manifests/syntax/documents';
import type { ExplainedMessage } from '../messages/answer';
import { withModules } from '../model/onDemand';
import { isHearsay } from '../model/pasted';
import { loadCelFor } from '../scheduler/devices/selectors';
import { FORMAT_VERSION, type Scenario } from './format';
import { decodeLink, isLink } from './link';
import type { SecrecyOptions } from './markers/withoutSecrets';
import { readInputs } from './read';
import { countByKind, type Inputs } from './readScenario';
import { readMessages } from './readMessages';

/** This needs the CEL library, so it comes after reading. */
function refuseBadSelectors({ objects }: Scenario): void {
  for (const object of objects) {
    const invalid = selectorFault(object);
    if (!invalid) continue;
    throw new InputError({ ...origins.get(object), message: `${invalid.subject}: ${invalid.path}: ${invalid.fault}` });
  }
}

export interface Anything extends Inputs {
  /** A link's record of its outcome. */
  digest?: string;
  /** What the scheduler and the autoscalers said, in the input's events, logs or prose. */
  messages: ExplainedMessage[];
  /** There is nothing else in the input, and so nothing to replay. */
  onlyMessages: boolean;
}

function inputsOf(scenario: Scenario, isScenario: boolean): Inputs {
  const next = nextCommands(scenario.objects);
  return { scenario, next, isScenario, read: countByKind(scenario), skipped: {}, warnings: [] };
}

async function readFiles(given: InputFile[], secrecy?: SecrecyOptions): Promise<Anything> {
  const { messages, files } = await readMessages(given);
  const inputs =
    messages.length > 0 && files.length === 0
      ? inputsOf({ version: FORMAT_VERSION, objects: [], steps: [] }, false)
      : await withModules(() => readInputs(files, secrecy));
  const { scenario, isScenario } = inputs;
  await loadCelFor(scenario);
  refuseBadSelectors(scenario);
  const onlyMessages =
    messages.length > 0 && !isScenario && scenario.objects.every((one) => one.kind === 'Pod' && isHearsay(one));
  const next = onlyMessages ? (messages.find((one) => one.next.length > 0)?.next ?? []) : inputs.next;
  return { ...inputs, next, messages, onlyMessages };
}

/** A link, a scenario file, or manifests, dumps, kubectl's output and messages. */
export async function readAnything(files: InputFile[], secrecy?: SecrecyOptions): Promise<Anything> {
  const link = files.find((file) => isLink(headOf(file)));
  if (!link) return readFiles(files, secrecy);
  if (files.length > 1) throw new InputError({ message: 'a link is a whole scenario; load it alone', file: link.name });
  const { scenario, digest } = await decodeLink(textOf(link));
  await loadCelFor(scenario);
  return { ...inputsOf(scenario, true), digest, messages: [], onlyMessages: false };
}
