import fc from 'fast-check';
import { DISTRIBUTIONS } from '../../../src/scheduler/releases';
import { budget, HOSTNAME, node, onePer, priorityClass, scenario, workload, ZONE } from '../builders';

const NODES = ['node-0', 'node-1', 'node-2', 'node-3', 'node-4'];
const APPS = ['red', 'green', 'blue', 'grey'];
const pick = fc.constantFrom;
const anyNode = pick(...NODES);
const anyApp = pick(...APPS);
const anyZone = pick('a', 'b', 'c');
const anyEffect = pick('NoSchedule', 'PreferNoSchedule', 'NoExecute');
const anyKey = pick(HOSTNAME, ZONE);

const nodeFields = fc.record({
  zone: fc.option(anyZone, { nil: undefined }),
  cpu: pick('1', '2', '4'),
  pods: pick('4', '110'),
  labels: pick({}, { disk: 'ssd' }),
  taints: fc.oneof(
    fc.constant(undefined),
    fc.constant(undefined),
    anyEffect.map((effect) => [{ key: 'special', effect }]),
  ),
});

const rule = fc.oneof(
  fc.constant({}),
  fc.constant({ nodeSelector: { disk: 'ssd' } }),
  fc.constant({ priorityClassName: 'high' }),
  pick(undefined, 30).map((tolerationSeconds) => ({
    tolerations: [{ key: 'special', operator: 'Exists', effect: tolerationSeconds && 'NoExecute', tolerationSeconds }],
  })),
  fc.tuple(anyKey, anyApp).map(([key, app]) => onePer(key, app)),
  fc
    .tuple(anyKey, anyApp)
    .map(([key, app]) => ({ affinity: { podAffinity: onePer(key, app).affinity.podAntiAffinity } })),
  fc.tuple(anyKey, anyApp, pick('DoNotSchedule', 'ScheduleAnyway')).map(([topologyKey, app, whenUnsatisfiable]) => ({
    topologySpreadConstraints: [
      { maxSkew: 1, topologyKey, whenUnsatisfiable, labelSelector: { matchLabels: { app } } },
    ],
  })),
);

const workloadFields = fc.record({
  kind: pick('Deployment', 'Deployment', 'Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'DeploymentConfig'),
  size: fc.integer({ min: 0, max: 6 }),
  cpu: pick('100m', '500m', '1500m'),
  rules: fc.array(rule, { maxLength: 2 }),
});

const command = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((words) => `kubectl ${words.join('')}`);

const healthyStep = fc.oneof(
  command('scale deploy,sts,dc -l app=', anyApp, ' --replicas=', fc.integer({ min: 0, max: 8 })),
  command('rollout restart deploy,sts,ds,dc -l app=', anyApp),
  command('rollout undo deploy -l app=', anyApp),
  command('set resources deploy,sts -l app=', anyApp, ' --requests=cpu=', pick('200m', '1', '9')),
  command('delete pod -l app=', anyApp),
  command(pick('cordon ', 'uncordon ', 'delete node ', 'drain --ignore-daemonsets '), anyNode),
  command('taint node ', anyNode, ' special:', anyEffect, pick(' --overwrite', '-')),
  command('label node ', anyNode, pick(' disk-', ' disk=ssd', ` ${ZONE}-`, ` ${ZONE}=b --overwrite`)),
  fc.tuple(anyNode, nodeFields).map(([name, fields]) => ({ apply: [node(name, fields)] })),
  anyApp.map((app) => ({ run: `kubectl delete pod -l app=${app}`, settle: false })),
  pick(
    { wait: '45s' },
    { wait: '6m' },
    { profile: 'HighNodeUtilization' },
    { profile: 'NoScoring' },
    { mode: 'what-if' },
    { mode: 'live' },
  ),
);

const fault = fc.oneof(
  fc.record({ type: pick('nodeFailure', 'nodeRecovery', 'nodeUnseen'), nodes: anyNode.map((name) => [name]) }),
  pick({ type: 'secondScheduler' }, { type: 'schedulerRestart' }, { type: 'zoneOutage', zone: 'a' }),
);

function toWorkload({ kind, size, cpu, rules }, index) {
  const app = APPS[index];
  const fields = { DaemonSet: {}, Job: { parallelism: size } }[kind] ?? { replicas: size };
  const made = workload(kind, app, fields, Object.assign({ cpu }, ...rules));
  return { ...made, metadata: { name: app, labels: { app }, annotations: { 'schedlab/duration': '2m' } } };
}

export function scenarios({ faults }) {
  const step = faults
    ? fc.oneof({ arbitrary: healthyStep, weight: 3 }, { arbitrary: fault.map((one) => ({ fault: one })), weight: 1 })
    : healthyStep;
  return fc
    .record({
      release: fc.oneof(fc.constant('1.34'), pick(...DISTRIBUTIONS.map(({ id }) => id))),
      seed: fc.nat(1000),
      nodes: fc.array(nodeFields, { minLength: 2, maxLength: NODES.length }),
      workloads: fc.array(workloadFields, { minLength: 1, maxLength: APPS.length }),
      steps: fc.array(step, { maxLength: 8 }),
    })
    .map(({ nodes, workloads, steps, ...head }) =>
      scenario(
        [
          ...nodes.map((fields, index) => node(NODES[index], fields)),
          priorityClass('high', 100),
          budget('red', { maxUnavailable: 1 }),
          ...workloads.map(toWorkload),
        ],
        steps,
        head,
      ),
    );
}
