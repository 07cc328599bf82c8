import { split } from 'shlex';
import { usageError } from './verb';

/** One `kubectl` with what is piped into and out of it. */
export interface Pipeline {
  stages: string[][];
  stdin: string | null;
  /** After `&&`: runs only if the one before it succeeded. */
  conditional: boolean;
}

/** One line as typed, with its continuations and its heredoc. */
export interface Line {
  text: string;
  stdin: string | null;
  pipelines: Pipeline[];
}

export const PROGRAM = /^(?:\S*\/)?(kubectl|oc|k)(?:\.exe)?$/;

// "$ ", "% ", "[root@host ~]# ", "user@host:~$ ", "sh-4.4# ", "PS C:\> ", "➜  dir ". A bare "# " is told from a comment below.
const PROMPT =
  /^\s*(?:\([\w.-]+\) )?(?:(?:\[[^\]]*\]\s?|[\w.-]+@[\w.-]+(?:[: ]\S*)? ?|(?:ba|z)?sh-[\d.]+|~\S* ?)[$#%]|[$%❯]|PS [^>]*>|➜ +\S+(?: git:\S+)?(?: ✗)?) +(?=\S)/;
const ROOT_PROMPT = /^\s*# *(?=(?:\S*\/)?(?:kubectl|oc) )/;
const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\.)*"|\\.`;
const HEREDOC = /<<(-?)\s*(['"]?)([\w.-]+)\2/;

/** The text with all that is quoted blanked out, so that operators can be found by position. */
function masked(text: string): string {
  return text.replace(new RegExp(QUOTED, 'gs'), (quoted) => '_'.repeat(quoted.length));
}

function splitAt(text: string, operator: RegExp): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const { 0: found, index } of masked(text).matchAll(operator)) {
    parts.push(text.slice(from, index), found);
    from = index + found.length;
  }
  return [...parts, text.slice(from)];
}

function refuseShellFeatures(text: string): void {
  const expandable = text.replace(new RegExp(QUOTED, 'gs'), (quoted) =>
    quoted[0] === '"' ? quoted.replace(/\\./g, '') : '',
  );
  const expansion = /`|\$[({A-Za-z_]\w*/.exec(expandable)?.[0];
  if (expansion) usageError(`there is no shell here to expand ${expansion}; write the value out`);
  const bare = masked(text);
  if (/[“”‘’]|(^|\s)[–—]\w/.test(bare))
    usageError('this has typographic quotes or dashes, as from a web page; retype them as plain \', " and --');
  const operator = /\|\||[<>]|(?<!&)&(?!&)/.exec(bare)?.[0];
  if (operator)
    usageError(`there is no shell here for "${operator}"; pipes into grep and wc -l, "&&", ";" and heredocs work`);
}

function toPipelines(text: string, stdin: string | null): Pipeline[] {
  refuseShellFeatures(text);
  const parts = splitAt(text, /&&|;/g);
  return parts.flatMap((part, index) => {
    if (index % 2 === 1 || !part.trim()) return [];
    const stages = splitAt(part, /\|/g)
      .filter((_, at) => at % 2 === 0)
      .map((stage) => split(stage));
    if (stages.some((stage) => stage.length === 0)) usageError('a pipe has no command after it');
    const fromCat = stdin !== null && stages.length > 1 && stages[0].join(' ') === 'cat';
    return { stages: fromCat ? stages.slice(1) : stages, stdin, conditional: parts[index - 1] === '&&' };
  });
}

function withoutComment(text: string): string {
  return text.slice(0, /(^|\s)#/.exec(masked(text))?.index);
}

/** Takes the rest of one command from `lines`. `prompted` text may mark continued lines with "> ". */
function readLine(first: string, lines: string[], prompted: boolean): Line {
  const next = (): string | undefined => (prompted ? lines.shift()?.replace(/^> ?/, '') : lines.shift());
  let command = withoutComment(first).trim();
  for (;;) {
    const bare = masked(command);
    const inQuotes = /['"]/.test(bare);
    if (!inQuotes && !/(\\|\||&&)$/.test(bare)) break;
    const more =
      next() ?? usageError(inQuotes ? 'a quote is never closed' : 'the command goes on to a line that is missing');
    command = withoutComment(
      inQuotes ? `${command}\n${more}` : `${command.replace(/\s*\\$/, '')} ${more.trim()}`,
    ).trimEnd();
  }

  const heredoc = masked(command).includes('<<') ? HEREDOC.exec(command) : null;
  if (!heredoc) return { text: command, stdin: null, pipelines: toPipelines(command, null) };
  const body: string[] = [];
  for (let line = next(); line?.trim() !== heredoc[3]; line = next()) {
    if (line === undefined) usageError(`the heredoc never ends: its last line must be ${heredoc[3]}`);
    body.push(heredoc[1] ? line.replace(/^\t+/, '') : line);
  }
  const stdin = `${body.join('\n')}\n`;
  return {
    text: `${command}\n${stdin}${heredoc[3]}`,
    stdin,
    pipelines: toPipelines(command.replace(HEREDOC, ''), stdin),
  };
}

/** Where the text has prompts, its other lines are output and are skipped. */
export function parseScript(text: string): Line[] {
  const lines = text
    .replace(/^\ufeff/, '')
    .replace(/\u00a0/g, ' ')
    .split(/\r\n?|\n/)
    .filter((line) => !/^\s*```\w*$/.test(line));
  const startsWithProgram = (line: string): boolean => PROGRAM.test(line.trim().split(/\s/)[0]);
  // "# oc get pods" is a root prompt, unless other commands stand bare: then it is a comment.
  const prompts = [PROMPT, ...(lines.some(startsWithProgram) ? [] : [ROOT_PROMPT])];
  const promptOf = (line: string): RegExp | undefined => prompts.find((prompt) => prompt.test(line));
  const prompted = lines.some(promptOf);

  const script: Line[] = [];
  for (let line = lines.shift(); line !== undefined; line = lines.shift()) {
    const prompt = promptOf(line);
    if (prompted && !prompt) continue;
    const read = readLine(prompt ? line.replace(prompt, '') : line, lines, prompted);
    if (read.pipelines.length > 0) script.push(read);
  }
  return script;
}
