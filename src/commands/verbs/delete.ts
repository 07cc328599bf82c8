import { remove } from '../../cluster/api';
import { apiObjects } from '../../cluster/load';
import { deletePod } from '../../cluster/podLifecycle';
import { namespaceOf } from '../../model/metadata';
import { forEachTarget } from '../edit';
import { ALL_NAMESPACES_FLAG, SELECTOR_FLAG, SWITCH, VALUE } from '../flags';
import { qualified } from '../resources';
import { findTarget, notFound, parseSelection, type Target } from '../targets';
import { usageError, type Shell, type Verb } from '../verb';
import { FILENAME_FLAG, readPiped } from './apply';

export const deleteVerb: Verb = {
  names: ['delete'],
  summary: 'Delete objects, and what they own',
  example: 'kubectl delete pod -l app=web',
  flags: {
    ...SELECTOR_FLAG,
    ...ALL_NAMESPACES_FLAG,
    ...FILENAME_FLAG,
    all: SWITCH,
    'field-selector': VALUE,
    'ignore-not-found': SWITCH,
    force: SWITCH,
    now: SWITCH,
    wait: SWITCH,
    'grace-period': VALUE,
    cascade: SWITCH,
  },
  parse(invocation) {
    const { args, flags } = invocation;
    const cascade = flags.text('cascade') ?? 'background';
    if (!['background', 'foreground', 'orphan', 'true', 'false'].includes(cascade)) {
      usageError(`invalid cascade value (${cascade}). Must be "background", "foreground", or "orphan"`);
    }
    const immediate = flags.on('force') && (flags.integer('grace-period') ?? 0) <= 0;

    const destroy = ({ object: { kind, metadata }, pod, stored }: Target, { cluster, print }: Shell): void => {
      // An earlier target may have owned this one.
      const current = pod && cluster.pods.get(pod.id);
      if (current && immediate) cluster.pods.remove(current);
      else if (current) deletePod(cluster, current);
      if (stored && cluster.objects.at(stored.key)) remove(cluster, stored, ['orphan', 'false'].includes(cascade));
      const where = metadata.namespace ? ` from ${metadata.namespace} namespace` : '';
      print(`${qualified(kind)} "${metadata.name}" ${immediate ? 'force deleted' : 'deleted'}${where}`);
    };
    if (flags.text('filename') === undefined) return forEachTarget(parseSelection(args, flags), destroy);

    const piped = readPiped(invocation);
    return (shell) => {
      for (const object of apiObjects(piped.objects(shell))) {
        const target = findTarget(shell.cluster, object.kind, namespaceOf(object), object.metadata.name);
        if (target) destroy(target, shell);
        else if (!flags.on('ignore-not-found')) shell.fail(notFound(object.kind, object.metadata.name));
      }
    };
  },
};
