import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { MOST_RUNS } from '../analysis/comparison/odds';
import type { Variant } from '../analysis/comparison/variant';
import { InputError } from '../manifests/problem';
import { dnsLabelError } from '../model/fieldErrors';
import { TooManyPods } from '../model/limits';
import { CLOUDS } from '../model/machineTypes';
import { loadAll } from '../model/onDemand';
import { UPGRADE_PLATFORMS } from '../model/upgrades';
import { scenarioJsonSchema } from '../scenario/jsonSchema';
import { auditDump } from './audit';
import { capacity } from './capacity';
import { compare } from './compare';
import { doctor } from './doctor';
import { REASONS } from './failOn';
import { link } from './link';
import { machines } from './machines';
import { odds } from './odds';
import { outages } from './outages';
import { followEngine } from './progress';
import { run } from './run';
import { DEFAULT_PORT, serve } from './serve';
import { printError, printJson } from './terminal';
import { upgrade } from './upgrade';

const BAD_INPUT = 2;
const HIGHEST_SEED = 0xffffffff;
const DEFAULT_RUNS = 300;

const EXAMPLES = `
Examples:
  kubectl describe pod NAME | schedlab run -        why is it Pending?
  schedlab doctor cluster.json                      what is wrong, and fixes
  schedlab compare cluster.json --with k8s/         what would these change?`;

const wholeNumber =
  (highest: number, lowest = 0) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) > highest || Number(text) < lowest)
      throw new InvalidArgumentError(`Use a whole number from ${lowest} to ${highest}.`);
    return Number(text);
  };

function pair(text: string): string[] {
  const values = text.split(',');
  if (values.length !== 2 || values.includes(''))
    throw new InvalidArgumentError('Give two, with a comma between them.');
  return values;
}

function changedStep(text: string): Variant['step'] {
  const [, number, source] = /^([1-9]\d*)=(.*)$/s.exec(text) ?? [];
  if (!number) throw new InvalidArgumentError('Give a step’s number from 1, then =, then its commands or nothing.');
  return { number: Number(number), source };
}

function countOrPercent(text: string): number | string {
  if (!/^\d{1,9}%?$/.test(text)) throw new InvalidArgumentError('Use a whole number, or a percentage such as 25%.');
  return text.endsWith('%') ? text : Number(text);
}

const collected = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function namespace(text: string): string {
  if (dnsLabelError('', text)) throw new InvalidArgumentError('Use a namespace’s name: lower case, digits and "-".');
  return text;
}

function reasons(text: string, earlier: string[] = []): string[] {
  const given = text
    .split(',')
    .map((one) => REASONS.find((reason) => reason.toLowerCase() === one.trim().toLowerCase()));
  if (given.includes(undefined)) throw new InvalidArgumentError(`Use any of ${REASONS.join(', ')}.`);
  return [...new Set([...earlier, ...(given as string[])])];
}

/** Its own error would repeat the address, with any password in it. */
function siteAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search)
    throw new InputError({ message: '--site takes an http or https address, with no user, password or query' });
  return url.origin + url.pathname;
}

const program = new Command('schedlab')
  .description('Shows where Kubernetes and OpenShift put pods, and why. Without a command, serves the playground.')
  .addHelpText('after', EXAMPLES)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: printError })
  .enablePositionalOptions()
  .option('--port <number>', `the port to serve on (default: ${DEFAULT_PORT})`, wholeNumber(65535))
  .allowExcessArguments()
  .action(({ port }: { port?: number }, { args: [unknown] }: Command) => {
    if (unknown)
      throw new InputError({
        message: `"${unknown}" is not a command; use run, audit, link, doctor, compare, odds, outages, capacity, machines, upgrade or schema, or see --help`,
      });
    return serve(port);
  });

const reading = (name: string, description: string, formats = ['table', 'json']): Command =>
  program
    .command(name)
    .description(description)
    .argument(
      '<input...>',
      'YAML, JSON or what kubectl printed: files, folders, archives, a link, or - for standard input',
    )
    .option('--release <name>', 'such as 1.36 or ocp-4.22')
    .option('--assume', 'count what pasted tables and describe text do not show as absent')
    .option('-n, --namespace <name>', 'for the manifests that name none (default: default)', namespace)
    .addOption(new Option('-o, --output <format>', 'how to print the answer').choices(formats).default('table'));
const changes = new Option('--with <input...>', 'manifests to apply to the cluster, in a last step');
const site = new Option('--site <address>', 'where the playground is served, for a whole link').argParser(siteAddress);
const command = (name: string, description: string): Command =>
  reading(name, description, ['table', 'json', 'markdown']).addOption(changes).addOption(site);
const failOn = (): Option =>
  new Option(
    '--fail-on <reasons>',
    `exit 1 on any of ${REASONS.join(', ')}; with --with, only on what the manifests cause`,
  ).argParser(reasons);
const seed = new Option('--seed <number>', 'breaks ties (default: the scenario’s, or 1)').argParser(
  wholeNumber(HIGHEST_SEED),
);

command('run', 'say where pods go and why any is Pending, from a dump, manifests, a paste or a scenario')
  .addOption(seed)
  .option('--summary', 'leave the pod list out')
  .action(run);
reading('audit', 'judge each pod of a dump against the pods before it').action(auditDump);
reading('link', 'print the fragment of a link to the scenario')
  .addOption(changes)
  .addOption(site)
  .addOption(seed)
  .action(link);

const whatIf = new Option('--what-if', 'place every owned pod afresh, those of a dump included');
command('doctor', 'list what is wrong at the end, with fixes that a replay has proven')
  .addOption(failOn())
  .addOption(seed)
  .action(doctor);
command(
  'compare',
  'replay with and without manifests, under two releases, profiles or seeds, with a step changed, or on every release',
)
  .addOption(failOn().conflicts(['releases', 'profiles', 'seeds', 'step', 'allReleases']))
  .addOption(new Option('--releases <a,b>', 'such as 1.18,1.20').argParser(pair).conflicts('release'))
  .option('--profiles <a,b>', 'two of LowNodeUtilization, HighNodeUtilization and NoScoring', pair)
  .addOption(
    new Option('--seeds <a,b>', 'such as 1,2')
      .argParser((text) => pair(text).map(wholeNumber(HIGHEST_SEED)))
      .conflicts('seed'),
  )
  .option('--step <n=commands>', 'changes step n on the second side; "n=" leaves it out', changedStep)
  .addOption(
    new Option('--all-releases', 'show where the outcome changes, and why').conflicts([
      'releases',
      'profiles',
      'seeds',
      'step',
    ]),
  )
  .addOption(seed)
  .addOption(whatIf)
  .action(compare);
command('odds', 'replay on many seeds, and give the chance of each outcome')
  .option('--runs <number>', 'how many seeds', wholeNumber(MOST_RUNS, 1), DEFAULT_RUNS)
  .addOption(seed)
  .addOption(whatIf)
  .action(odds);
command('outages', 'fail each zone and each node, and say which workloads suffer').addOption(seed).action(outages);
command('capacity', 'say how many more pods of a workload fit, and which nodes can be drained')
  .option(
    '--workload <name>',
    'which to scale, as NAME or NAMESPACE/NAME; may be repeated (default: the 10 largest)',
    collected,
  )
  .addOption(seed)
  .action(capacity);
command('machines', 'replay a node pool on each machine type, and give the nodes needed, their cost and the waste')
  .option('--pool <name>', 'whose nodes are replaced (default: the largest)')
  .addOption(
    new Option(
      '--cloud <name>',
      'whose types are tried (default: the scenario’s own types, or the nodes’ cloud)',
    ).choices(CLOUDS.map((cloud) => cloud.toLowerCase())),
  )
  .option('--survive-zone', 'keep room for the loss of any one zone')
  .option('--any-architecture', 'try Arm for amd64 nodes, and the other way round')
  .option('--link <type>', 'print the fragment of a link to that type’s replay')
  .addOption(seed)
  .action(machines);
command('upgrade', 'rehearse a node pool’s upgrade, and give its waves, blocked drains, availability and skew')
  .option('--pool <name>', 'whose nodes are upgraded (default: the largest, or all workers on OpenShift)')
  .addOption(
    new Option('--platform <name>', 'in whose manner (default: by the nodes’ labels, or gke)').choices(
      UPGRADE_PLATFORMS,
    ),
  )
  .option('--max-surge <count>', 'extra nodes, on GKE and AKS', countOrPercent)
  .option('--max-unavailable <count>', 'nodes that may be out at once', countOrPercent)
  .option('--drain-timeout <duration>', 'on AKS, such as 45m')
  .option('--force', 'on EKS, delete the pods that block a drain')
  .addOption(seed)
  .action(upgrade);
program
  .command('schema')
  .description('print the JSON Schema of scenario files')
  .action(() => printJson(scenarioJsonSchema(), 2));

process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (code === 'EPIPE') process.exit();
  printError(`schedlab: the output could not be written: ${message}`);
  process.exit(BAD_INPUT);
});

followEngine();
program.hook('preAction', loadAll);
program.parseAsync().catch((error: unknown) => {
  if (error instanceof InputError || error instanceof TooManyPods) printError(`schedlab: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
});
