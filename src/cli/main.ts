import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { formatProblem, InputError } from '../manifests/problem';
import { audit } from '../scenario/audit';
import { encodeLink } from '../scenario/link';
import { Replay } from '../scenario/replay';
import { loadInputs, type Options } from './inputs';
import { formatAudit } from './reports';
import { run } from './run';
import { DEFAULT_PORT, serve } from './serve';

const BAD_INPUT = 2;

const wholeNumber =
  (highest: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) > highest)
      throw new InvalidArgumentError(`Use a whole number from 0 to ${highest}.`);
    return Number(text);
  };

async function auditDump(inputs: string[], options: Options): Promise<void> {
  const { scenario, notices } = await loadInputs(inputs, options);
  const result = audit(scenario.objects, scenario.release);
  result.notices.unshift(
    ...notices,
    ...(scenario.steps.length ? ['An audit looks only at the objects; the steps were not played.'] : []),
  );
  console.log(options.output === 'json' ? JSON.stringify(result) : formatAudit(result));
}

async function link(inputs: string[], options: Options): Promise<void> {
  const { scenario, notices } = await loadInputs(inputs, options);
  const replay = new Replay(scenario);
  const fragment = await encodeLink(replay.scenario, replay.digest());
  for (const message of notices) console.error(formatProblem({ message }));
  console.log(options.output === 'json' ? JSON.stringify({ fragment }) : fragment);
}

const program = new Command('schedlab')
  .description('Shows where Kubernetes and OpenShift put pods, and why. Without a command, serves the playground.')
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .option('--port <number>', `the port to serve on (default: ${DEFAULT_PORT})`, wholeNumber(65535))
  .allowExcessArguments()
  .action(({ port }: { port?: number }, { args: [unknown] }: Command) => {
    if (unknown)
      throw new InputError({ message: `"${unknown}" is not a command; use run, audit or link, or see --help` });
    return serve(port);
  });

const command = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .argument('<input...>', 'files, folders, a link, or - for standard input')
    .option('--release <name>', 'such as 1.34 or ocp-4.16')
    .addOption(new Option('-o, --output <format>').choices(['table', 'json']).default('table'));
const seed = new Option('--seed <number>', 'breaks ties (default: the scenario’s, or 1)').argParser(
  wholeNumber(0xffffffff),
);

command('run', 'replay a scenario or link, or place the pods of manifests and dumps')
  .addOption(seed)
  .option('--summary', 'leave the pod list out')
  .action(run);
command('audit', 'judge each pod of a dump against the pods before it').action(auditDump);
command('link', 'print the fragment of a link to the scenario').addOption(seed).action(link);

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());

program.parseAsync().catch((error: unknown) => {
  if (error instanceof InputError) console.error(`schedlab: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
});
