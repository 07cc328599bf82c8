import example from './example.yaml?raw';
import type { Scenario } from './format';
import { readInputs } from './read';

export function exampleScenario(): Scenario {
  return readInputs([{ name: 'example.yaml', content: example }]).scenario;
}

/** No nodes and no workloads, but the default StorageClass that nearly every cluster has. */
export function emptyScenario(): Scenario {
  const { objects, version, release, mode } = exampleScenario();
  return { version, release, mode, objects: objects.filter(({ kind }) => kind === 'StorageClass'), steps: [] };
}
