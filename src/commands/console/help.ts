import { allVerbs } from '../allVerbs';
import { GLOBAL_FLAGS } from '../flags';
import { PIPE_PROGRAMS } from '../shell/pipes';
import { formatTable } from '../output/table';
import type { Verb } from '../verb';

export function generalHelp(): string {
  return [
    'Type commands as for a real cluster, with kubectl, oc or k. These work:',
    '',
    formatTable(allVerbs().map(({ names, summary }) => [`  ${names[0]}`, summary])),
    '',
    `Output can be piped into ${PIPE_PROGRAMS}.\nPasted text may have prompts, output, continued lines and heredocs.`,
    'For flags and an example, add --help to a command.',
  ].join('\n');
}

export function verbHelp({ names, summary, example, flags }: Verb): string {
  const spelled = Object.entries({ ...flags, ...GLOBAL_FLAGS }).map(
    ([name, { short, type }]) => `  ${short ? `-${short}, ` : ''}--${name}${type === 'value' ? '=…' : ''}`,
  );
  const aliases = names.length > 1 ? ['', `Also typed as: ${names.slice(1).join(', ')}`] : [];
  return [`${summary}.`, '', 'Example:', `  ${example}`, '', 'Flags:', ...spelled, ...aliases].join('\n');
}
