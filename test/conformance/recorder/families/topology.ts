import { among, asking, HOST, pluginArgs, relation, selecting, spread, ZONE, type Draft, type Scene } from '../draft';
import { named, policy, type Fields } from '../manifest';

const TERMINATING = { deletionTimestamp: '2024-01-01T12:00:00Z' };
const NAMESPACES = ['default', 'shop', 'bank'];

function namespaces(d: Draft): void {
  d.add('v1', 'Namespace', { name: 'shop', labels: { team: 'red' } });
  d.add('v1', 'Namespace', { name: 'bank', labels: { team: 'green' } });
}

function anyRelation(d: Draft, term: Fields): Fields {
  const side = d.pick<'podAffinity' | 'podAntiAffinity'>('podAffinity', 'podAntiAffinity');
  return relation(side, { topologyKey: d.pick(HOST, ZONE), ...term }, d.pick(undefined, 20, 75));
}

/** No rule, which leaves spreading to the defaults, then each kind of constraint. */
function spreadings(selector: Fields): Fields[] {
  return [{}, ...[ZONE, HOST].flatMap((key) => [spread(key, true, selector), spread(key, false, selector)])];
}

function followers(d: Draft, schedulerNames: string[]): void {
  d.nodes(5);
  d.times(3, () =>
    d.running('cache', relation('podAffinity', { ...selecting('web'), topologyKey: d.pick(HOST, ZONE) })),
  );
  d.times(2, () => d.running('shy', relation('podAntiAffinity', { ...selecting('web'), topologyKey: HOST }, 30)));
  for (const schedulerName of schedulerNames) {
    d.submit('web', { schedulerName });
    d.submit('web', { schedulerName, ...relation('podAffinity', { ...selecting('shy'), topologyKey: ZONE }, 10) });
  }
}

export const topologyScenes: Scene[] = [
  {
    family: 'terminating',
    name: 'spreading',
    write(d) {
      d.nodes(5);
      d.service('web');
      d.times(6, () => d.running('web', { nodeName: d.pick('node-0', 'node-1') }, TERMINATING));
      d.times(3, () => d.running('web'));
      d.times(2, () => spreadings(selecting('web')).forEach((rule) => d.submit('web', rule)));
    },
  },
  {
    family: 'terminating',
    name: 'affinity',
    write(d) {
      d.nodes(6);
      d.times(2, () => d.running('db', {}, TERMINATING));
      d.times(4, () => d.running('picky', anyRelation(d, selecting('web')), TERMINATING));
      d.times(8, () => d.submit('api', anyRelation(d, selecting('db'))));
      d.times(3, () => d.submit('web'));
      d.submit('db', relation('podAffinity', { ...selecting('db'), topologyKey: HOST }));
    },
  },
  {
    family: 'terminating',
    name: 'resources',
    write(d) {
      d.nodes(4, (i) => ({ allocatable: { cpu: '4', pods: i === 0 ? '2' : '110' } }));
      const port = { ports: [{ containerPort: 80, hostPort: 80 }] };
      d.times(2, () => d.running('old', { nodeName: 'node-0' }, TERMINATING));
      d.running('old', { ...asking({ cpu: '3' }), nodeName: 'node-1' }, TERMINATING);
      d.running('old', { ...asking({ memory: '2Gi' }, port), nodeName: 'node-2' }, TERMINATING);
      d.times(9, (i) => d.submit('new', [{}, asking({}, port), asking({ cpu: '2500m' })][i % 3]));
    },
  },
  {
    family: 'namespaces',
    name: 'spreading',
    write(d) {
      d.nodes(5);
      namespaces(d);
      d.service('web');
      d.service('web', 'shop');
      d.times(10, () => d.running('web', {}, { namespace: d.pick(...NAMESPACES) }));
      for (const rule of spreadings(selecting('web'))) {
        for (const namespace of NAMESPACES) d.submit('web', rule, { namespace });
      }
    },
  },
  {
    family: 'namespaces',
    name: 'affinity',
    write(d) {
      d.nodes(6);
      namespaces(d);
      const scopes: Fields[] = [
        {},
        { namespaces: ['shop'] },
        { namespaces: ['bank', 'absent'] },
        { namespaceSelector: {} },
        { namespaceSelector: { matchLabels: { team: 'red' } } },
        { namespaceSelector: { matchLabels: { team: 'none' } } },
        { namespaceSelector: { matchExpressions: [{ key: 'team', operator: 'DoesNotExist' }] } },
        { namespaceSelector: { matchExpressions: [among('kubernetes.io/metadata.name', 'bank')] } },
        { namespaces: ['bank'], namespaceSelector: { matchLabels: { team: 'red' } } },
      ];
      const anywhere = (): Fields => ({ namespace: d.pick(...NAMESPACES) });
      for (const namespace of NAMESPACES) d.running('db', {}, { namespace });
      d.times(5, () => d.running('picky', anyRelation(d, { ...selecting('web'), ...d.pick(...scopes) }), anywhere()));
      for (const scope of [...scopes, ...scopes]) {
        d.submit(d.pick('web', 'api', 'db'), anyRelation(d, { ...selecting('db'), ...scope }), anywhere());
      }
    },
  },
  {
    family: 'empty-selectors',
    name: 'spreading',
    since: 18,
    write(d) {
      d.nodes(5);
      d.service('everything', 'default', {});
      d.times(6, () => d.running('web', { nodeName: d.pick('node-0', 'node-1', 'node-3') }));
      for (const rule of [...spreadings({}), ...spreadings({ labelSelector: {} })]) d.submit('web', rule);
    },
  },
  {
    family: 'empty-selectors',
    name: 'affinity',
    write(d) {
      d.nodes(7);
      d.times(2, () => d.running('web'));
      for (const selector of [{}, { labelSelector: {} }]) {
        for (const weight of [40, undefined]) {
          d.submit('near', relation('podAffinity', { ...selector, topologyKey: ZONE }, weight));
          d.submit('far', relation('podAntiAffinity', { ...selector, topologyKey: HOST }, weight));
        }
      }
      d.submit('plain');
    },
  },
  {
    family: 'affinity-weight',
    name: 'profiles',
    since: 18,
    write(d) {
      const others = {
        zero: pluginArgs('InterPodAffinity', { hardPodAffinityWeight: 0 }),
        heavy: pluginArgs('InterPodAffinity', { hardPodAffinityWeight: 50 }),
        ...(d.minor >= 27 && { deaf: pluginArgs('InterPodAffinity', { ignorePreferredTermsOfExistingPods: true }) }),
      };
      d.profiles({}, others);
      followers(d, ['default-scheduler', ...Object.keys(others)]);
    },
  },
  {
    family: 'affinity-weight',
    name: 'policy',
    until: 11,
    write(d) {
      d.config = policy({
        predicates: named('GeneralPredicates', 'MatchInterPodAffinity'),
        priorities: named('InterPodAffinityPriority=3'),
        hardPodAffinitySymmetricWeight: 50,
      });
      followers(d, ['default-scheduler']);
    },
  },
  {
    family: 'default-constraints',
    name: 'hard',
    since: 18,
    write(d) {
      const defaults = (...defaultConstraints: Fields[]): Fields =>
        pluginArgs('PodTopologySpread', { defaultConstraints, ...(d.minor >= 20 && { defaultingType: 'List' }) });
      const hard = (topologyKey: string): Fields => ({ maxSkew: 1, topologyKey, whenUnsatisfiable: 'DoNotSchedule' });
      const soft = { maxSkew: 2, topologyKey: HOST, whenUnsatisfiable: 'ScheduleAnyway' };
      d.profiles(defaults(hard(ZONE), soft), { racks: defaults(hard('rack')), none: defaults() });
      d.nodes(6, (i) => ({
        labels: i < 4 ? { rack: `rack-${i % 2}` } : undefined,
        spec: i % 3 === 2 ? { taints: [{ key: 'reserved', effect: 'NoSchedule' }] } : {},
      }));
      d.service('web');
      for (const schedulerName of ['default-scheduler', 'racks', 'none']) {
        d.times(3, () => d.submit('web', { schedulerName }));
        d.submit('lone', { schedulerName });
        d.submit('web', { schedulerName, ...spread(HOST, false, selecting('web')) });
      }
    },
  },
];
