import type { ControlPlane } from './controlPlane';
import { pluginArgs, ZONE } from './draft';
import { configuration, configVersions, named, policy, type Fields } from './manifest';
import { awaitScheduler } from './play';
import { refusalIn } from './schedulerLog';

const VERSIONS = ['v1alpha1', 'v1alpha2', 'v1beta1', 'v1beta2', 'v1beta3', 'v1'];

const enabling = (point: string, ...entries: string[]): Fields => ({
  plugins: { [point]: { enabled: named(...entries) } },
});
const disabling = (point: string, name: string): Fields => ({ plugins: { [point]: { disabled: named(name) } } });
const only = (point: string, ...entries: string[]): Fields => ({
  plugins: { [point]: { disabled: named('*'), enabled: named(...entries) } },
});
const strategy = (scoringStrategy: Fields): Fields => pluginArgs('NodeResourcesFit', { scoringStrategy });
const ratio = (...points: [number, number][]): Fields =>
  strategy({
    type: 'RequestedToCapacityRatio',
    requestedToCapacityRatio: { shape: points.map(([utilization, score]) => ({ utilization, score })) },
  });
const constraint = { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'ScheduleAnyway' };
const listing = (...defaultConstraints: Fields[]): Fields =>
  pluginArgs('PodTopologySpread', { defaultingType: 'List', defaultConstraints });
const affinityWeight = (hardPodAffinityWeight: unknown): Fields =>
  pluginArgs('InterPodAffinity', { hardPodAffinityWeight });

/** Each is tried as the only profile. */
const PROFILES: Record<string, Fields> = {
  'unknown plugin': enabling('score', 'NodeResourceFit'),
  'unknown plugin disabled': disabling('score', 'NodeResourceFit'),
  'unknown plugin at multiPoint': enabling('multiPoint', 'Coscheduling'),
  'NodeResourcesMostAllocated enabled': enabling('score', 'NodeResourcesMostAllocated=5'),
  'NodeResourcesLeastAllocated disabled': disabling('score', 'NodeResourcesLeastAllocated'),
  'SelectorSpread enabled': enabling('score', 'SelectorSpread'),
  'NodePreferAvoidPods as the only scorer': only('score', 'NodePreferAvoidPods'),
  'EBSLimits as the only filter': only('filter', 'EBSLimits'),
  'filter plugin at score': enabling('score', 'NodePorts'),
  'score plugin at filter': enabling('filter', 'ImageLocality'),
  'default scorer enabled again': enabling('score', 'TaintToleration=5'),
  'plugin twice at score': only('score', 'ImageLocality', 'ImageLocality=2'),
  'plugin twice at multiPoint': enabling('multiPoint', 'ImageLocality', 'ImageLocality=2'),
  'negative weight': only('score', 'ImageLocality=-1'),
  'zero weight': only('score', 'ImageLocality=0'),
  'weight of 1000': only('score', 'ImageLocality=1000'),
  'no queue sort plugin': disabling('queueSort', '*'),
  'no bind plugin': disabling('bind', '*'),
  'everything disabled at multiPoint': disabling('multiPoint', '*'),
  'misspelt extension point': disabling('scores', 'ImageLocality'),
  'repeated pluginConfig': { pluginConfig: [1, 2].flatMap((weight) => affinityWeight(weight).pluginConfig) },
  'args of an unknown plugin': pluginArgs('Coscheduling', { permitWaitingTimeSeconds: 10 }),
  'args of NodeResourcesLeastAllocated': pluginArgs('NodeResourcesLeastAllocated', { resources: named('cpu=1') }),
  'misspelt argument': pluginArgs('NodeResourcesFit', { scoringStrategies: { type: 'MostAllocated' } }),
  'MostAllocated strategy': strategy({ type: 'MostAllocated' }),
  'unknown strategy': strategy({ type: 'MostRequested' }),
  'strategy without a type': strategy({ resources: named('cpu=1') }),
  'resource weight of 101': strategy({ type: 'MostAllocated', resources: named('cpu=101') }),
  'resource without a weight': strategy({ type: 'MostAllocated', resources: named('cpu') }),
  'ratio without a shape': strategy({ type: 'RequestedToCapacityRatio' }),
  'shape score of 100': ratio([0, 0], [100, 100]),
  'shape out of order': ratio([100, 10], [0, 0]),
  'balance weight of 2': pluginArgs('NodeResourcesBalancedAllocation', { resources: named('cpu=2', 'memory=1') }),
  'hardPodAffinityWeight of 101': affinityWeight(101),
  'hardPodAffinityWeight in quotes': affinityWeight('5'),
  'default constraints without defaultingType': pluginArgs('PodTopologySpread', { defaultConstraints: [constraint] }),
  'default constraint with a selector': listing({ ...constraint, labelSelector: { matchLabels: { app: 'web' } } }),
  'default constraint with maxSkew 0': listing({ ...constraint, maxSkew: 0 }),
  'default constraint twice': listing(constraint, constraint),
  'profile percentage of 50': { percentageOfNodesToScore: 50 },
  'profile percentage of 101': { percentageOfNodesToScore: 101 },
};

const TOP_LEVEL: Record<string, Fields> = {
  'percentage of 101': { percentageOfNodesToScore: 101 },
  'negative percentage': { percentageOfNodesToScore: -1 },
  'duplicate profile': { profiles: [{ schedulerName: 'default-scheduler' }, { schedulerName: 'default-scheduler' }] },
  'one profile without a name': { profiles: [{}] },
  'second profile without a name': { profiles: [{ schedulerName: 'default-scheduler' }, {}] },
  'plugins outside a profile': disabling('score', 'ImageLocality'),
  'backoff out of order': { podInitialBackoffSeconds: 20, podMaxBackoffSeconds: 10 },
};

const predicates = named('GeneralPredicates');
const priorities = named('LeastRequestedPriority=1');
const region = { serviceAffinity: { labels: ['region'] } };
const zone = { serviceAntiAffinity: { label: 'zone' } };

/** Each replaces part of a sound Policy. */
const POLICIES: Record<string, Fields> = {
  sound: {},
  'empty lists': { predicates: [], priorities: [] },
  'no lists': { predicates: undefined, priorities: undefined },
  'no apiVersion or kind': { apiVersion: undefined, kind: undefined },
  'unknown apiVersion': { apiVersion: 'kubescheduler.config.k8s.io/v1' },
  'a KubeSchedulerConfiguration': configuration('v1', {}),
  'misspelt list': { priorities: undefined, priority: priorities },
  'unknown predicate': { predicates: named('PodFitsResource') },
  'unknown priority': { priorities: named('LeastRequested=1') },
  'predicate of a later release': { predicates: named('CheckNodePIDPressure') },
  'priority of a later release': { priorities: named('RequestedToCapacityRatioPriority=1') },
  'plugin name as a predicate': { predicates: named('NodeResourcesFit') },
  'priority as a predicate': { predicates: named('LeastRequestedPriority') },
  'predicate as a priority': { priorities: named('PodFitsResources=1') },
  'predicate twice': { predicates: [...predicates, ...predicates] },
  'priority twice': { priorities: [...priorities, ...priorities] },
  'older predicate names': { predicates: named('PodFitsPorts', 'PodFitsHostPorts', 'HostName', 'MatchNodeSelector') },
  'optional priorities': {
    priorities: named('EqualPriority=1', 'ImageLocalityPriority=1', 'ServiceSpreadingPriority=1'),
  },
  'no weight': { priorities: named('LeastRequestedPriority') },
  'zero weight': { priorities: named('LeastRequestedPriority=0') },
  'negative weight': { priorities: named('LeastRequestedPriority=-1') },
  'weight in quotes': { priorities: [{ name: 'LeastRequestedPriority', weight: '1' }] },
  'Region and Zone': {
    predicates: [{ name: 'Region', argument: region }],
    priorities: [{ name: 'Zone', weight: 2, argument: zone }],
  },
  'Region without an argument': { predicates: named('Region') },
  'CheckServiceAffinity without an argument': { predicates: named('CheckServiceAffinity') },
  'Zone without an argument': { priorities: named('Zone=2') },
  'empty argument': { predicates: [{ name: 'Region', argument: {} }] },
  'two arguments': { predicates: [{ name: 'Region', argument: { ...region, labelsPresence: { labels: ['zone'] } } }] },
  "a priority's argument on a predicate": { predicates: [{ name: 'Zone', argument: zone }] },
  'name with a space': { predicates: [{ name: 'My Region', argument: region }] },
  'hardPodAffinitySymmetricWeight of 101': { hardPodAffinitySymmetricWeight: 101 },
};

function candidates(minor: number): [string, Fields][] {
  const each = (table: Record<string, Fields>, wrap: (fields: Fields) => Fields): [string, Fields][] =>
    Object.entries(table).map(([name, fields]) => [name, wrap(fields)]);
  if (minor < 18) return each(POLICIES, (fields) => policy({ predicates, priorities, ...fields }));
  const newest = configVersions(minor).at(-1)!;
  return [
    ...VERSIONS.map((version): [string, Fields] => [`version ${version}`, configuration(version, {})]),
    ...each(TOP_LEVEL, (fields) => configuration(newest, fields)),
    ...each(PROFILES, (profile) =>
      configuration(newest, { profiles: [{ schedulerName: 'default-scheduler', ...profile }] }),
    ),
  ];
}

const TEMPORARY_FOLDER = /[\w/.-]*\/schedlab-recorder-\w+\//g;

/** A configuration is accepted if the scheduler goes on to judge a pod, and refused if it exits. */
export async function recordConfigurations(plane: ControlPlane): Promise<Fields[]> {
  const rows: Fields[] = [];
  for (const [name, config] of candidates(plane.minor)) {
    const scheduler = await plane.startScheduler(config);
    try {
      await awaitScheduler(plane, scheduler);
    } catch (error) {
      if (!scheduler.ended) throw error;
    }
    const accepted = !scheduler.ended;
    await scheduler.stop();
    rows.push({
      name,
      config,
      accepted,
      error: accepted ? null : refusalIn(scheduler.log).replace(TEMPORARY_FOLDER, ''),
    });
  }
  return rows;
}
