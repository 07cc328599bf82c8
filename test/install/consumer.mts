import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { simulate, type Simulation } from 'schedlab';

const simulation: Simulation = await simulate(readFileSync('scenario.yaml'));
const [{ namespace, name, node }] = simulation.pods;
if (simulation.explain(`${namespace}/${name}`)?.node !== node) throw new Error('The explanation names another node.');
// @ts-expect-error The declarations are real, and not `any`.
void simulation.pods[0].nodeName;
// @ts-expect-error The same for an explanation.
void simulation.explain('')?.winner;
createRequire(import.meta.url).resolve('schedlab/scenario.schema.json');
