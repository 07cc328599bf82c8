import { asking, type Draft, type Scene } from '../draft';
import { named, policy, type Fields } from '../manifest';

const REGION = { name: 'Region', argument: { serviceAffinity: { labels: ['region'] } } };

function policyScene(name: string, predicates: Fields[], priorities: Fields[], write: (d: Draft) => void): Scene {
  return {
    family: 'policy',
    name,
    until: 11,
    write(d) {
      d.config = policy({ predicates, priorities });
      d.nodes(7, (i) => ({
        labels: {
          ...(i < 6 && { region: i < 4 ? 'primary' : 'infra', zone: `z${i % 2}` }),
          ...(i % 3 === 0 && { retiring: 'soon' }),
        },
      }));
      write(d);
    },
  };
}

export const policyScenes: Scene[] = [
  policyScene('service-affinity', [...named('GeneralPredicates'), REGION], named('LeastRequestedPriority=1'), (d) => {
    for (const app of ['web', 'db', 'stray']) d.service(app);
    d.running('web', { nodeName: 'node-4' });
    d.running('stray', { nodeName: 'node-6' });
    d.running('lone', { nodeName: 'node-4' });
    for (const app of ['web', 'db', 'db', 'stray', 'lone', 'web']) d.submit(app);
    d.submit('web', asking({ cpu: '50' }));
    d.submit('lone', { ...asking({ cpu: '50' }), nodeSelector: { region: 'infra' } });
    d.submit('web', {}, { labels: { app: 'web', track: 'canary' } });
    d.submit('web', { nodeSelector: { region: 'primary' } });
  }),
  // 1.9 deals these scores to the nodes in a random order, so only pods that score alike everywhere repeat.
  policyScene(
    'service-anti-affinity',
    named('GeneralPredicates'),
    [
      ...named('LeastRequestedPriority=1'),
      { name: 'Zone', weight: 2, argument: { serviceAntiAffinity: { label: 'zone' } } },
    ],
    (d) => {
      const placements = { even: [0, 1], outside: [0, 1, 4], unlabelled: [6], fresh: [], wide: [0, 1, 2, 3, 4, 5, 6] };
      for (const [app, nodes] of Object.entries(placements)) {
        d.service(app);
        for (const node of nodes) d.running(app, { nodeName: `node-${node}` });
      }
      for (const app of [...Object.keys(placements), 'lone']) d.submit(app, { nodeSelector: { region: 'primary' } });
    },
  ),
  policyScene(
    'labels',
    [
      ...named('PodFitsResources', 'MatchNodeSelector'),
      { name: 'HasZone', argument: { labelsPresence: { labels: ['region', 'zone'], presence: true } } },
      { name: 'Staying', argument: { labelsPresence: { labels: ['retiring'], presence: false } } },
    ],
    named('MostRequestedPriority=2'),
    (d) =>
      [{}, {}, asking({ cpu: '50' }), { nodeSelector: { retiring: 'soon' } }].forEach((spec) => d.submit('web', spec)),
  ),
  policyScene(
    'label-preference',
    named('PodFitsResources', 'PodFitsPorts', 'HostName'),
    [
      { name: 'Zoned', weight: 3, argument: { labelPreference: { label: 'zone', presence: true } } },
      { name: 'Staying', weight: 1, argument: { labelPreference: { label: 'retiring', presence: false } } },
      ...named('EqualPriority=1', 'ServiceSpreadingPriority=2'),
    ],
    (d) => {
      d.service('web');
      const listening = asking({}, { ports: [{ containerPort: 80, hostPort: 80 }] });
      for (const spec of [{}, listening, listening, { nodeSelector: { fits: 'nowhere' } }]) d.submit('web', spec);
    },
  ),
];
