import type { Problem } from '../manifests/problem';
import { readFreshManifests } from '../manifests/read';
import type { Manifest } from '../model/objects';
import { withPaste } from '../scenario/addPaste';
import { scenarioSoFar } from '../scenario/editing/typedSteps';
import { evidentUse } from '../scenario/evidentUse';
import { MarkerAssigner, toRandomMarker } from '../scenario/markers/assigning';
import { inNamespace, namesakesOf } from '../scenario/namesakes';
import { checkRelease } from '../scenario/release';
import type { Replay } from '../scenario/replay';
import { isPendingInDump } from '../scenario/why/recorded';
import type { InputFile, Reading } from './protocol/api';

/** What files or pasted text hold, and how that could join the open replay. */
export async function readFiles(replay: Replay, files: InputFile[]): Promise<Reading> {
  const { readAnything } = await import('../scenario/readAnything');
  const { isScenario, scenario, read, skipped, warnings, next, ...said } = await readAnything(files, {
    naming: () => toRandomMarker,
  });
  checkRelease(scenario);
  const held = !isScenario && scenario.objects.some(isPendingInDump);
  const assigner = new MarkerAssigner(scenarioSoFar(replay));
  if (!isScenario) assigner.assign({ apply: scenario.objects });
  for (const assumption of assigner.assumptions) warnings.push({ message: `If you add these objects: ${assumption}` });
  const waysToAdd = (objects: Manifest[]): Pick<Reading, 'addition' | 'sum'> => ({
    sum: isScenario ? null : withPaste(replay.scenario, objects),
    addition: isScenario ? null : { type: 'apply', objects },
  });
  const namesakes = isScenario ? null : namesakesOf(scenario.objects, replay.scenario.objects);
  const [namespace] = namesakes?.namespaces ?? [];
  return {
    scenario: held ? { ...scenario, settle: false } : scenario,
    read,
    skipped,
    warnings,
    next,
    messages: said.messages,
    onlyMessages: said.onlyMessages,
    evident: isScenario ? null : evidentUse(replay.scenario.objects, scenario.objects),
    ...waysToAdd(scenario.objects),
    meant: namesakes && {
      namespace,
      names: namesakes.names,
      ...waysToAdd(inNamespace(scenario.objects, namespace)),
    },
  };
}

/** What Import would say of the YAML editor's text. */
export function warningsOn(replay: Replay, yaml: string): Problem[] {
  const { objects, skipped, warnings } = readFreshManifests([{ name: 'editor', content: yaml }]);
  const markers = new MarkerAssigner(scenarioSoFar(replay), yaml);
  markers.assign({ apply: objects });
  const left = Object.entries(skipped).map(
    ([kind, count]) => `skipped ${count} of kind ${kind}, which is not simulated`,
  );
  return [...warnings, ...[...left, ...markers.assumptions].map((message) => ({ message }))];
}
