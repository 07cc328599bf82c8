import { parseCommand, type Call, type Parsed } from './parseCommand';
import { parsePiped } from './parsePiped';
import type { Pipe } from './shell/pipe';
import { parsePipe } from './shell/pipes';
import { locating, type Line, type Pipeline } from './shell/script';

type Command = Call & Parsed & { pipes: Pipe[] };

/** A line that has parsed. */
export interface Compiled {
  commands: Command[];
  reads: boolean;
}

function compilePipeline({ stages: [first, ...filters], stdin, operator }: Pipeline, before?: Command): Command {
  const parsed = before && operator === '|' ? parsePiped(first, before) : parseCommand(first, stdin);
  const kept = parsed.skipped ? [] : filters;
  return { ...parsed, filters: kept, pipes: kept.map(parsePipe), operator };
}

/** Throws a CommandError for what does not parse. */
export function compile({ pipelines, place, fault }: Line): Compiled {
  const commands: Command[] = [];
  locating(place, () => {
    if (fault) throw fault;
    for (const pipeline of pipelines) commands.push(compilePipeline(pipeline, commands.at(-1)));
  });
  return { commands, reads: commands.every(({ reads }) => reads) };
}
