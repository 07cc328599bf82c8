import { compile, type Compiled } from '../../../src/commands/compile';
import { execute } from '../../../src/commands/execute';
import { parseScript } from '../../../src/commands/shell/script';
import { isKind } from '../../../src/model/kinds';
import { loadAll } from '../../../src/model/onDemand';
import type { Step } from '../../../src/scenario/format';
import { readInputs } from '../../../src/scenario/read';
import { Replay } from '../../../src/scenario/replay';
import { loadCel } from '../../../src/scheduler/devices/selectors';
import type { Manifest } from '../recorder/manifest';
import type { ApiObject } from './apiObject';
import { Chance } from './chance';
import { RESOURCES } from './resources';
import { rowsOf } from './rows';
import type { Observation, Row } from './runbook';

await Promise.all([loadAll(), loadCel()]);

const get = (types: string, format: string): Compiled =>
  compile(parseScript(`kubectl get ${types} -A -o ${format}`)[0]);

const COMPARED = RESOURCES.filter(({ kind, columns }) => columns && isKind(kind)).map((resource) => ({
  ...resource,
  table: get(resource.plural, 'wide'),
}));
const GET_ALL = get(COMPARED.map(({ plural }) => plural).join(), 'json');

function cellsOf(table: string): Record<string, string>[] {
  const [head, ...lines] = table.split('\n');
  const headers = [...head.matchAll(/\S+( \S+)*/g)];
  return lines.map((line) =>
    Object.fromEntries(
      headers.map(({ 0: name, index }, at) => [name, line.slice(index, headers[at + 1]?.index).trim()]),
    ),
  );
}

/** A runbook on schedlab, read as a scenario file is and looked at through `kubectl get`. */
export class OurCluster {
  private readonly replay: Replay;
  private readonly steps: Step[];
  private readonly chance: Chance;

  constructor(objects: Manifest[], steps: string[]) {
    const content = new TextEncoder().encode(JSON.stringify({ version: 1, release: '1.34', objects, steps }));
    const { scenario } = readInputs([{ name: 'runbook.json', content }]);
    this.steps = scenario.steps;
    this.replay = new Replay({ ...scenario, steps: [] });
    this.chance = new Chance(this.replay.cluster);
  }

  /** Plays a step, in place of any earlier try at it. Each `draw` settles ties and races in another way. */
  play(index: number, draw: number, real: Row[]): Observation {
    const { replay, chance } = this;
    // Each step takes two places: an empty one, during which chance is set, and its own.
    replay.cut(2 * index);
    replay.play({ say: '' });
    chance.set(draw, real);
    replay.played[2 * index].offset = replay.cluster.journal.head;
    return { error: replay.play(this.steps[index]).error, rows: this.rows() };
  }

  rows(): Row[] {
    const { cluster, clock } = this.replay;
    const print = (command: Compiled): string => execute(cluster, clock, command).output.replace(/^#.*\n/gm, '');
    const { items }: { items: ApiObject[] } = JSON.parse(print(GET_ALL));
    const listed = COMPARED.flatMap(({ kind, table }) => {
      const objects = items.filter((object) => object.kind === kind);
      const cells = objects.length > 0 ? cellsOf(print(table)) : [];
      return objects.map((object, index) => ({ object, cells: cells[index] }));
    });
    return rowsOf(listed, ({ metadata }) => this.chance.isNew(cluster.pods.named(metadata.namespace!, metadata.name)!));
  }
}
