import { KINDS } from '../../model/kinds';
import { AMOUNT, IGNORED, mapTokens, SWITCH, VALUE } from '../flags';
import { echo, usageError } from '../errors';
import { parseJsonOrYaml } from '../patches/patchText';
import { PatchPruner } from '../pruning/patch';
import { parsePatch, prunePatch, renamePatch } from './patch';
import { generating, IMAGES, imagesOf, parsePairs, portsOf } from './generator';

export const run = generating({
  names: ['run'],
  kind: 'Pod',
  summary: 'Create one pod, without a controller',
  example: 'kubectl run probe --image=busybox --labels=app=probe',
  flags: {
    image: IMAGES,
    labels: { ...VALUE, short: 'l' },
    port: AMOUNT,
    overrides: VALUE,
    'override-type': VALUE,
    'image-pull-policy': IGNORED,
    restart: VALUE,
    env: VALUE,
    stdin: { ...SWITCH, short: 'i' },
    tty: { ...SWITCH, short: 't' },
    privileged: SWITCH,
    command: SWITCH,
  },
  takesCommand: true,
  build(name, invocation) {
    const { flags } = invocation;
    const restart = flags.text('restart') ?? 'Always';
    if (!['Always', 'OnFailure', 'Never'].includes(restart)) usageError(echo`invalid restart policy: ${restart}`);
    const type = flags.text('override-type') ?? 'merge';
    if (!['json', 'merge', 'strategic'].includes(type)) usageError(echo`invalid override type: ${type}`);
    const overrides = flags.text('overrides');
    const override = overrides ? parsePatch(type, parseJsonOrYaml(overrides)) : (same: object) => same;
    const labels = parsePairs(flags.text('labels') ?? `run=${name}`, 'labels');
    const pod = {
      metadata: { labels },
      spec: {
        restartPolicy: restart === 'Always' ? undefined : restart,
        containers: [
          { name, image: imagesOf(invocation)[0], ports: portsOf(invocation), resources: overrides ? {} : undefined },
        ],
      },
    };
    return Object(override(JSON.parse(JSON.stringify(pod))));
  },
  prune({ args, trailing, tokens }, pruner) {
    const name = tokens.find(({ flag }) => !flag);
    const overrides = new PatchPruner([KINDS.Pod.schema], pruner);
    const named = tokens.filter((token) => token.flag || token === name);
    const pruned = mapTokens(
      mapTokens(named, 'env', pruner.mark),
      'overrides',
      (text) => text && prunePatch(text, overrides),
    );
    const command = [...args.slice(1), ...trailing];
    return command.length ? [...pruned, { value: pruner.mark(command.join(' ')), trailing: true }] : pruned;
  },
  rename: ({ flag, value }, rename) =>
    flag === 'overrides' && value ? renamePatch(value, [KINDS.Pod.schema], rename) : undefined,
});
