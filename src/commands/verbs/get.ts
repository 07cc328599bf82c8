import { API_KINDS } from '../../model/objects';
import { EVENTS, pluralOf } from '../resources/names';
import { ALL_NAMESPACES_FLAG, IGNORED, query, SELECTOR_FLAG, SWITCH, type Flags } from '../flags';
import { toPrintable, type Printable } from '../output/printable';
import { isTabular, OUTPUT_FLAG, parseOutput, parseSorting } from '../output/formats';
import { EVENT_FIELDS, listEvents } from '../printers/events';
import { parseFieldSelector } from '../resources/selector';
import { namespaceFor, nothingFound, parseSelection } from '../resources/targets';
import { usageError } from '../errors';
import type { Shell, Verb } from '../verb';

interface Query {
  namespaced: boolean;
  names: number;
  mixed: boolean;
  find(shell: Shell): Printable[];
}

function eventQuery(args: string[], flags: Flags): Query {
  if (args.length > 1 || flags.text('selector') !== undefined)
    usageError('events are chosen by field, such as --field-selector involvedObject.name=NAME');
  const hasFields = parseFieldSelector(flags.text('field-selector') ?? '', EVENT_FIELDS);
  const find = ({ cluster }: Shell): Printable[] =>
    listEvents(cluster).filter(
      (event) =>
        (flags.on('all-namespaces') || event.namespace === namespaceFor(cluster, flags)) && hasFields(event.document()),
    );
  return { namespaced: true, names: 0, mixed: false, find };
}

function objectQuery(args: string[], flags: Flags): Query {
  if (args[0].split(/[,/]/).some((type) => EVENTS.test(type))) usageError('list events by themselves: get events');
  const { wanted, namespaced, resolve } = parseSelection(args, flags, { bareTypeMeansAll: true });
  return {
    namespaced,
    names: wanted.filter(({ name }) => name !== null).length,
    mixed: wanted.some(({ kind }) => kind !== wanted[0].kind),
    find: (shell) => resolve(shell).map((target) => toPrintable(shell.cluster, target)),
  };
}

export const get: Verb = {
  names: ['get'],
  summary: 'List objects or events',
  example: 'kubectl get pods -o wide -l app=web',
  flags: {
    ...OUTPUT_FLAG,
    ...SELECTOR_FLAG,
    ...ALL_NAMESPACES_FLAG,
    'field-selector': query('metadata.namespace=pruned'),
    'label-columns': { ...query('pruned'), short: 'L', repeats: true },
    'show-labels': SWITCH,
    'show-kind': SWITCH,
    'no-headers': SWITCH,
    'sort-by': query('.pruned'),
    'ignore-not-found': SWITCH,
    'chunk-size': IGNORED,
    watch: { ...SWITCH, short: 'w' },
  },
  reads: true,
  completes: { types: [...API_KINDS.map(pluralOf), 'all', 'events'] },
  parse({ args, flags }) {
    if (args.length === 0)
      usageError('You must specify the type of resource to get, such as pods, nodes, all or events');
    const { namespaced, names, mixed, find } = (EVENTS.test(args[0]) ? eventQuery : objectQuery)(args, flags);
    const output = parseOutput(flags);
    const sorted = parseSorting(flags.text('sort-by'));
    return (shell) => {
      const items = sorted(find(shell));
      if (items.length > 0 || names === 0) output(shell, items, { single: names === 1, mixed });
      if (items.length + names === 0 && isTabular(flags) && !flags.on('ignore-not-found'))
        shell.warn(nothingFound(shell.cluster, flags, namespaced));
      if (flags.on('watch')) shell.warn('# There is nothing to watch: the cluster changes only when a step is taken.');
    };
  },
};
