import { keyOf } from '../../model/objects';
import { onDemand } from '../../model/onDemand';
import { alignTabs, eventLines } from '../descriptions/layout';
import { ALL_NAMESPACES_FLAG, SELECTOR_FLAG, SWITCH } from '../flags';
import { eventsOf, type DatedEvent } from '../printers/events';
import { nothingFound, parseSelection } from '../resources/targets';
import { usageError } from '../errors';
import type { Verb } from '../verb';
import { PRUNED_NOTE } from '../output/yaml';

const descriptions = onDemand(() => import('../descriptions'));

export const describe: Verb = {
  names: ['describe'],
  summary: 'Show objects in detail, with their events',
  example: 'kubectl describe node worker-1',
  flags: { ...SELECTOR_FLAG, ...ALL_NAMESPACES_FLAG, 'show-events': SWITCH },
  reads: true,
  parse({ args, flags }) {
    if (args.length === 0) usageError('You must specify the type of resource to describe, such as pods or nodes');
    const selection = parseSelection(args, flags, { bareTypeMeansAll: true, byPrefix: true });
    const withEvents = !flags.off('show-events');

    return (shell) => {
      const { cluster } = shell;
      const targets = selection.resolve(shell);
      if (targets.length === 0) {
        if (selection.wanted[0].name === null) shell.warn(nothingFound(cluster, flags, selection.namespaced));
        return;
      }
      const events = new Map(targets.map(({ object }) => [keyOf(object), [] as DatedEvent[]]));
      for (const event of eventsOf(cluster)) events.get(event.regarding)?.push(event);
      const texts = targets.map((target) => {
        const { object, createdAt } = target;
        // An earlier pod of a StatefulSet had the same name.
        const own = events.get(keyOf(object))?.filter(({ at }) => at >= createdAt) ?? [];
        const eventsShown = withEvents && descriptions().showsEvents(target) ? eventLines(cluster, own) : [];
        return alignTabs([...descriptions().descriptionOf(cluster, target), ...eventsShown]);
      });
      shell.warn(PRUNED_NOTE);
      shell.print(texts.join('\n\n\n'));
    };
  },
};
