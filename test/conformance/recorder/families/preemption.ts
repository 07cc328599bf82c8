import { asking, HOST, relation, selecting, spread, ZONE, type Draft, type Scene } from '../draft';
import type { Fields } from '../manifest';
import { exclusiveClaim } from './volumes';

const HIGH = { priorityClassName: 'high' };

function priorityClass(d: Draft, name: string, value: number, rest: Fields = {}): void {
  d.add('scheduling.k8s.io/v1', 'PriorityClass', name, { value, ...rest });
}

/** Four nodes of 4 CPUs and the classes `low`, `middle` and `high`. */
function ranked(d: Draft, pods = '110'): void {
  d.nodes(4, () => ({ allocatable: { cpu: '4', pods } }));
  Object.entries({ low: 10, middle: 100, high: 1000 }).forEach(([name, value]) => priorityClass(d, name, value));
}

function onEveryNode(d: Draft, app: string, spec: Fields, ...classes: (string | undefined)[]): void {
  for (const nodeName of d.nodeNames) d.running(app, { ...spec, nodeName, priorityClassName: d.pick(...classes) });
}

export const preemptionScenes: Scene[] = [
  {
    family: 'priority-classes',
    name: 'never-and-system',
    since: 18,
    write(d) {
      ranked(d);
      priorityClass(d, 'patient', 5000, { preemptionPolicy: 'Never' });
      onEveryNode(d, 'old', asking({ cpu: '2' }), 'low', 'patient', 'system-cluster-critical');
      onEveryNode(d, 'old', asking({ cpu: '2' }), 'middle', 'system-cluster-critical', 'system-node-critical');
      for (const priorityClassName of ['system-node-critical', 'system-cluster-critical', 'patient', 'high']) {
        for (const cpu of ['1', '3']) d.submit('new', { ...asking({ cpu }), priorityClassName });
      }
    },
  },
  {
    family: 'priority-classes',
    name: 'global-default',
    since: 18,
    write(d) {
      ranked(d);
      priorityClass(d, 'usual', 50, { globalDefault: true });
      priorityClass(d, 'filler', -10);
      onEveryNode(d, 'old', asking({ cpu: '2' }), undefined, 'low');
      onEveryNode(d, 'old', asking({ cpu: '2' }), undefined, 'filler', 'middle');
      for (const priorityClassName of ['middle', undefined, 'low']) {
        for (const cpu of ['1', '3']) d.submit('new', { ...asking({ cpu }), priorityClassName });
      }
    },
  },
  {
    family: 'preemption-filters',
    name: 'spreading',
    since: 18,
    write(d) {
      ranked(d);
      // The emptiest zone is closed to the newcomers, so only evictions elsewhere can lower the skew.
      d.running('wall', { ...asking({ cpu: '4' }), nodeName: 'node-2', ...HIGH });
      for (const node of [0, 0, 1, 1, 1, 3]) {
        d.running('web', { nodeName: `node-${node}`, priorityClassName: d.pick('low', 'low', 'middle') });
      }
      onEveryNode(d, 'other', asking({}), 'low');
      for (const rank of [HIGH, { priorityClassName: 'middle' }]) {
        d.submit('web', { ...rank, ...spread(ZONE, true, selecting('web')) });
        d.submit('web', { ...rank, ...spread(HOST, true, selecting('web')) });
      }
      d.submit('web', { priorityClassName: 'middle', ...spread(ZONE, true, { ...selecting('web'), maxSkew: 3 }) });
    },
  },
  {
    family: 'preemption-filters',
    name: 'affinity',
    since: 18,
    write(d) {
      ranked(d);
      onEveryNode(d, 'db', {}, 'low', 'middle');
      onEveryNode(
        d,
        'shy',
        relation('podAntiAffinity', { ...selecting('loud'), topologyKey: HOST }),
        'low',
        'middle',
        'high',
      );
      for (const rank of [HIGH, { priorityClassName: 'middle' }]) {
        for (const topologyKey of [HOST, ZONE]) {
          d.submit('new', { ...rank, ...relation('podAntiAffinity', { ...selecting('db'), topologyKey }) });
          d.submit('new', {
            ...rank,
            ...asking({ cpu: '3950m' }),
            ...relation('podAffinity', { ...selecting('db'), topologyKey }),
          });
        }
        d.submit('loud', rank);
      }
    },
  },
  {
    family: 'preemption-filters',
    name: 'ports-and-count',
    since: 18,
    write(d) {
      ranked(d, '3');
      const listening = (hostPort: number, cpu = '1'): Fields =>
        asking({ cpu }, { ports: [{ containerPort: 80, hostPort }] });
      onEveryNode(d, 'http', listening(80), 'low', 'middle', 'high');
      onEveryNode(d, 'https', listening(443), 'middle', 'high');
      onEveryNode(d, 'other', {}, 'low', 'middle');
      for (const rank of [HIGH, { priorityClassName: 'middle' }]) {
        for (const spec of [listening(80), listening(443, '3'), {}]) d.submit('new', { ...rank, ...spec });
      }
    },
  },
  {
    family: 'read-write-once-pod',
    name: 'preemption',
    since: 27,
    write(d) {
      ranked(d);
      const claims = ['low', 'high'].map((priorityClassName) => {
        const mounts = exclusiveClaim(d, `held-by-${priorityClassName}`);
        d.running('holder', { ...mounts, priorityClassName });
        return mounts;
      });
      onEveryNode(d, 'other', {}, 'low');
      for (const mounts of claims) d.submit('new', { ...mounts, ...HIGH });
    },
  },
];
