import { join } from 'shlex';
import type { Cluster } from '../../cluster/cluster';
import type { Intent } from '../../commands/intents';
import { withManifests } from '../../commands/yaml';
import type { Step } from '../../scenario/format';
import { toStep } from '../../scenario/steps/gestures';
import { describeStep } from '../../scenario/steps/stepText';
import { kindOf, type Subject } from '../subjects';

const programOf = ({ distribution }: Cluster): string => (distribution.openshift ? 'oc' : 'kubectl');

export function command(cluster: Cluster, words: string[], namespace?: string): string {
  const where = namespace && namespace !== cluster.state.get('namespace') ? ['-n', namespace] : [];
  return join([programOf(cluster), ...words, ...where]);
}

export const referenceTo = (subject: Subject): string => `${kindOf(subject).toLowerCase()}/${subject.name}`;

export function mergePatch(cluster: Cluster, reference: string, namespace: string, changes: object): string {
  return command(cluster, ['patch', reference, '--type=merge', '-p', JSON.stringify(changes)], namespace);
}

/** With every manifest in full, however many there are. */
export function commandsOf(cluster: Cluster, step: Step): string {
  const applied =
    typeof step === 'object' && 'apply' in step && withManifests(`${programOf(cluster)} apply`, step.apply);
  return (applied || describeStep(step, cluster.distribution).text).trimEnd();
}

/** What the same gesture on the page would type. */
export function gesture(cluster: Cluster, intent: Intent): Step[] {
  const step = toStep(cluster, intent);
  return step === null ? [] : [step];
}
