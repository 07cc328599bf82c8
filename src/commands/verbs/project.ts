import { objectNameFault } from '../../model/labels';
import { PROJECT_NODE_SELECTOR_ANNOTATION } from '../../model/wellKnown';
import { SWITCH, VALUE } from '../flags';
import { usageError, type Verb } from '../verb';
import { create } from './apply';

function namespaceIn(args: (string | undefined)[]): string {
  const [name] = args;
  if (!name || args.length > 1) usageError('name one namespace');
  const fault = objectNameFault(name);
  return fault ? usageError(fault) : name;
}

export const newProject: Verb = {
  names: ['new-project', 'adm new-project'],
  summary: 'Create a namespace and work in it',
  example: 'oc adm new-project shop --node-selector=region=east',
  flags: { 'node-selector': VALUE, description: VALUE, 'display-name': VALUE },
  parse({ args, flags }) {
    const name = namespaceIn(args);
    const selector = flags.text('node-selector');
    const annotations = selector === undefined ? undefined : { [PROJECT_NODE_SELECTOR_ANNOTATION]: selector };
    return (shell) => {
      create(shell, { kind: 'Namespace', metadata: { name, annotations } });
      shell.cluster.state.set('namespace', name);
      shell.print(`Now using project "${name}".`);
    };
  },
};

export const project: Verb = {
  names: ['project', 'config set-context'],
  summary: 'Work in another namespace',
  example: 'oc project shop, or kubectl config set-context --current --namespace=shop',
  flags: { current: SWITCH },
  parse({ args, flags }) {
    const name = namespaceIn(flags.on('current') ? [flags.text('namespace')] : args);
    return ({ cluster, print }) => {
      cluster.state.set('namespace', name);
      print(`Now using project "${name}".`);
    };
  },
};
