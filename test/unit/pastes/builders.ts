import { runReading } from '../../../src/scenario/checks/runReading';
import { outcomeOf } from '../../../src/scenario/outcome';
import { readInputs } from '../../../src/scenario/read';
import { Replay } from '../../../src/scenario/replay';

/** Each text is a file of its own. An object stands for a manifest or a scenario. */
export const read = (...texts) =>
  readInputs(
    texts.map((text, index) => ({
      name: `paste-${index + 1}`,
      content: typeof text === 'string' ? text : JSON.stringify(text),
    })),
  );

export const objectsIn = (...texts) => read(...texts).scenario.objects;
export const named = (name, ...texts) => objectsIn(...texts).find(({ metadata }) => metadata.name === name);
export const unknownOf = ({ metadata }) => metadata.annotations['schedlab/unknown'].split(',');

export function open(texts, head = {}) {
  const replay = new Replay({ ...read(...texts).scenario, ...head });
  const outcome = outcomeOf(replay);
  return { ...outcome, replay, cluster: replay.cluster, waiting: outcome.pods.filter(({ node }) => !node) };
}

export const printed = (replay, command) => `${runReading(replay, command).output}\n`;

export const PODS_HEAD =
  'NAME                     READY   STATUS             RESTARTS      AGE   IP          NODE     NOMINATED NODE   READINESS GATES';

/** Takes `name node`, or `name` for a Pending pod. */
export const podTable = (...pods) =>
  [
    PODS_HEAD,
    ...pods.map((one) => {
      const [name, node] = one.split(' ');
      return [
        name,
        node ? '1/1   Running' : '0/1   Pending',
        '0   5m   <none>',
        node ?? '<none>',
        '<none>   <none>',
      ].join('   ');
    }),
  ].join('\n');

export const describedNode = (
  name,
  { taints = '<none>', pods = [['shop', 'api-7f9c6d5b48-x2k4p', '1500m']], cpu = '1500m', gpus = [0, 0] } = {},
) => `Name:               ${name}
Roles:              worker
Labels:             kubernetes.io/hostname=${name}
                    node-role.kubernetes.io/worker=
Annotations:        node.alpha.kubernetes.io/ttl: 0
CreationTimestamp:  Mon, 02 Mar 2026 09:00:00 +0100
Taints:             ${taints}
Unschedulable:      false
Conditions:
  Type             Status  LastHeartbeatTime                 LastTransitionTime                Reason        Message
  ----             ------  -----------------                 ------------------                ------        -------
  Ready            True    Mon, 02 Mar 2026 09:00:00 +0100   Mon, 02 Mar 2026 09:00:00 +0100   KubeletReady  kubelet is posting ready status
Addresses:
  InternalIP:  10.0.0.7
  Hostname:    ${name}
Capacity:
  cpu:             2
  memory:          8Gi
  nvidia.com/gpu:  ${gpus[1]}
  pods:            110
Allocatable:
  cpu:             2
  memory:          7Gi
  nvidia.com/gpu:  ${gpus[1]}
  pods:            110
System Info:
  Kubelet Version:  v1.34.1
Non-terminated Pods:  (${pods.length} in total)
  Namespace   Name    CPU Requests  CPU Limits  Memory Requests  Memory Limits  Age
  ---------   ----    ------------  ----------  ---------------  -------------  ---
${pods.map(([namespace, pod, amount]) => `  ${namespace}   ${pod}   ${amount} (75%)   0 (0%)   1Gi (14%)   0 (0%)   3d4h\n`).join('')}Allocated resources:
  (Total limits may be over 100 percent, i.e., overcommitted.)
  Resource        Requests     Limits
  --------        --------     ------
  cpu             ${cpu} (75%)  0 (0%)
  memory          ${pods.length}Gi (14%)    0 (0%)
  nvidia.com/gpu  ${gpus[0]}            ${gpus[0]}
Events:           <none>
`;

export const NO_CPU = '0/1 nodes are available: 1 Insufficient cpu.';

export const describedPod = ({
  name = 'mail-6b8d7c9f54-q7w2z',
  requests = 'cpu:  1',
  priority = 0,
  init = '',
  volumes = 'Volumes:         <none>',
  rules = 'Node-Selectors:  <none>\nTolerations:     node.kubernetes.io/unreachable:NoExecute op=Exists for 300s',
  message = NO_CPU,
} = {}) => `Name:             ${name}
Namespace:        shop
Priority:         ${priority}
Node:             <none>
Labels:           app=mail
                  pod-template-hash=6b8d7c9f54
Annotations:      note: SECRET-note
Status:           Pending
Controlled By:    ReplicaSet/mail-6b8d7c9f54
${init}Containers:
  main:
    Image:       example.com/mail:2
    Ports:       25/TCP (smtp), 53/UDP
    Host Ports:  0/TCP (smtp), 5353/UDP
    Args:
      --token=SECRET-argument
    Requests:
      ${requests}
    Environment:
      TOKEN:   SECRET-value
      CONFIG:  limits:
               Requests:
                 cpu: 99
               Image: SECRET-image
    Mounts:    <none>
Conditions:
  Type           Status
  PodScheduled   False
${volumes}
QoS Class:       Burstable
${rules}
Events:
  Type     Reason            Age   From               Message
  ----     ------            ----  ----               -------
  Warning  FailedScheduling  9m    default-scheduler  0/7 nodes are available: 7 Too many pods.
  Warning  FailedScheduling  12s   default-scheduler  ${message}
`;

const eachLine = (change) => (text) => text.trimEnd().split('\n').map(change).join('\n');

export const wrappedAt = (width) => eachLine((line) => (line.match(new RegExp(`.{1,${width}}`, 'g')) ?? []).join('\n'));

/** What happens to a text on its way to us, with nothing lost. */
export const JOURNEYS = {
  'with a prompt': (text) => `me@laptop:~/work$ kubectl get things\n${text}\nme@laptop:~/work$ `,
  'in a chat': (text) => `Hi, any idea?\n\n\`\`\`console\n${text}\n\`\`\`\nThanks a lot`,
  'between prose': (text) => `Here is what I get:\n\n${text}\n\nWhy is that so?`,
  quoted: eachLine((line) => `> ${line}`),
  indented: eachLine((line) => `    ${line}`),
  'from Windows': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'with single spaces': eachLine((line) => line.replace(/ +/g, ' ')),
  'without indentation': eachLine((line) => line.replace(/ +/g, ' ').trim()),
  'with tabs': eachLine((line) => line.replace(/ {2,}/g, '\t')),
  'with no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'from a web page': (text) => text.replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  'double-spaced': eachLine((line) => `${line}\n`),
  'wrapped at 80': wrappedAt(80),
  'wrapped at 100': wrappedAt(100),
  'folded at spaces, or else anywhere': eachLine((line) => line.replace(/(?=.{73})(.{1,71} |.{72})/g, '$1\n')),
  'wrapped between words': eachLine((line) => line.replace(/(?=.{77})(.{1,76})(?<! ) +/g, '$1\n')),
};
