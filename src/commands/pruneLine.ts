import { join } from 'shlex';
import { formatProblem, InputError } from '../manifests/problem';
import { readManifests } from '../manifests/read';
import { pruneValues } from './pruneValues';
import { parseScript, type Line, type Pipeline } from './script';
import { CommandError } from './verb';
import { toPlainObject, toYaml } from './yaml';

export interface PrunedLine {
  /** Null when nothing is left of it. */
  text: string | null;
  /** Markers stand in for some of its values. */
  marked: boolean;
  warnings: string[];
}

export const MARKED_NOTE = 'Values that do not bear on scheduling are not kept; a marker stands in for each.';
const NOTHING_LEFT = '# Nothing in this step bears on scheduling.';

function pruneHeredoc(stdin: string): { body: string | null; warnings: string[] } {
  const { objects, skipped, warnings } = readManifests([{ name: 'stdin', content: stdin }]);
  return {
    body: objects.length ? `${objects.map((object) => toYaml(toPlainObject(object))).join('\n---\n')}\n` : null,
    warnings: [
      ...warnings.map(formatProblem),
      ...Object.entries(skipped).map(([kind, count]) => `skipped ${count} of kind ${kind}, which is not simulated`),
    ],
  };
}

function written(pipelines: Pipeline[], stdin: string | null): string {
  const command = pipelines.map(({ stages, conditional }, index) => {
    const operator = index === 0 ? '' : conditional ? ' && ' : '; ';
    return operator + stages.map((words) => join(pruneValues(words))).join(' | ');
  });
  return command.join('') + (stdin ? ` <<'EOF'\n${stdin}EOF` : '');
}

/** A step must not carry what pruning drops from objects, such as a Secret in its heredoc or a password in a patch. */
export function pruneLine({ text, stdin, pipelines }: Line): PrunedLine {
  const marked = pipelines.some(({ stages }) =>
    stages.some((words) => pruneValues(words).some((word, index) => word !== words[index])),
  );
  const line = marked ? written(pipelines, stdin) : text;
  if (!stdin) return { text: line, marked, warnings: [] };
  const { body, warnings } = pruneHeredoc(stdin);
  return { text: body && line.replace(stdin, () => body), marked, warnings };
}

/** For a step of a file. One that does not parse stays as it is, so that its replay can say what is wrong. */
export function pruneScript(script: string): { text: string; warnings: string[] } {
  try {
    const lines = parseScript(script);
    const pruned = lines.map(pruneLine);
    const changed = pruned.some(({ text }, index) => text !== lines[index].text);
    return {
      text: changed ? pruned.flatMap(({ text }) => text ?? []).join('\n') || NOTHING_LEFT : script,
      warnings: pruned.flatMap(({ marked, warnings }) => (marked ? [MARKED_NOTE, ...warnings] : warnings)),
    };
  } catch (error) {
    if (error instanceof CommandError || error instanceof InputError) return { text: script, warnings: [] };
    throw error;
  }
}
