import { among, asking, HOST, pluginArgs, relation, selecting, spread, ZONE, type Draft, type Scene } from '../draft';
import { configuration, configVersions, named, type Fields } from '../manifest';

/** Nodes and pods that give every default scorer something to say, and most filters a node to refuse. */
function varied(d: Draft): { liking: Fields; misfit: Fields } {
  const effects = ['PreferNoSchedule', 'NoSchedule'];
  d.nodes(5, (i) => ({
    labels: { disk: i % 2 ? 'hdd' : 'ssd' },
    spec: effects[i] ? { taints: [{ key: 'reserved', effect: effects[i] }] } : {},
  }));
  d.service('web');
  d.times(4, () => d.running('web'));
  const near = [{ weight: 40, podAffinityTerm: { ...selecting('web'), topologyKey: ZONE } }];
  const fast = [{ weight: 30, preference: { matchExpressions: [among('disk', 'ssd')] } }];
  const affinity = {
    podAffinity: { preferredDuringSchedulingIgnoredDuringExecution: near },
    nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: fast },
  };
  return { liking: { affinity }, misfit: { ...asking({ cpu: '50' }), nodeSelector: { disk: 'ssd' } } };
}

function mergeRules(version: string): Record<string, Fields> {
  const again = (entry: string): Fields => ({ disabled: named(entry.split('=')[0]), enabled: named(entry) });
  const rules: Record<string, Fields> = {
    reweighted: { score: again('TaintToleration=7') },
    weightless: { score: again('PodTopologySpread') },
    wiped: { score: { disabled: named('*'), enabled: named('NodeAffinity=4', 'InterPodAffinity') } },
    'score-off': { score: { disabled: named('TaintToleration', 'NodeResourcesBalancedAllocation') } },
    'filter-off': { filter: { disabled: named('TaintToleration') } },
    'filter-again': { filter: again('TaintToleration') },
    'filter-order': {
      filter: { disabled: named('*'), enabled: named('NodeAffinity', 'NodeResourcesFit', 'TaintToleration') },
    },
  };
  if (version !== 'v1' && version !== 'v1alpha2') {
    rules['selector-spread'] = {
      preScore: { enabled: named('SelectorSpread') },
      score: { enabled: named('SelectorSpread=3') },
    };
  }
  if (version === 'v1alpha2' || version === 'v1beta1') return rules;
  rules['in-place'] = { score: { enabled: named('NodeAffinity=6', 'TaintToleration') } };
  rules['filter-named'] = { filter: { enabled: named('NodeResourcesFit') } };
  if (version === 'v1beta2') return rules;
  const few = named('PrioritySort', 'NodeResourcesFit=2', 'TaintToleration', 'DefaultBinder');
  return {
    ...rules,
    'multi-weight': { multiPoint: { enabled: named('NodeAffinity=9', 'TaintToleration') } },
    'multi-beaten': { multiPoint: { enabled: named('NodeAffinity=9') }, score: { enabled: named('NodeAffinity=4') } },
    'multi-off': { multiPoint: { disabled: named('TaintToleration', 'InterPodAffinity') } },
    'multi-again': { multiPoint: again('TaintToleration=5') },
    'multi-wiped': { multiPoint: { disabled: named('*'), enabled: few } },
    'multi-filter-only': {
      multiPoint: { disabled: named('TaintToleration') },
      filter: { enabled: named('TaintToleration') },
    },
  };
}

function withPlugins(rules: Record<string, Fields>): Record<string, Fields> {
  return Object.fromEntries(Object.entries(rules).map(([name, plugins]) => [name, { plugins }]));
}

function mergeScene(version: string): Scene {
  const serving = Array.from({ length: 82 }, (_, i) => 18 + i).filter((minor) =>
    configVersions(minor).includes(version),
  );
  return {
    family: 'merge',
    name: version,
    since: serving[0],
    until: serving.at(-1),
    write(d) {
      const rules = mergeRules(version);
      d.profiles({}, withPlugins(rules), version);
      const { liking, misfit } = varied(d);
      for (const schedulerName of ['default-scheduler', ...Object.keys(rules)]) {
        d.submit('web', { ...liking, schedulerName });
        d.submit('misfit', { ...misfit, schedulerName });
      }
    },
  };
}

/** One profile per plugin, which keeps its filter or score but loses the phase that prepares it. */
function unpreparedScene(point: string, plugins: string[]): Scene {
  return {
    family: 'unprepared',
    name: point.toLowerCase(),
    since: 18,
    write(d) {
      const rules = Object.fromEntries(
        plugins.map((name) => [name.toLowerCase(), { [point]: { disabled: named(name) } }]),
      );
      d.profiles({}, withPlugins(rules));
      const { liking } = varied(d);
      const strict = {
        ...spread(ZONE, true, selecting('web')),
        ...relation('podAntiAffinity', { ...selecting('db'), topologyKey: HOST }),
      };
      for (const schedulerName of Object.keys(rules)) {
        d.submit('plain', { schedulerName });
        d.submit('web', { ...(point === 'preScore' ? liking : strict), schedulerName });
      }
    },
  };
}

const PREPARED = ['NodeResourcesFit', 'NodeAffinity', 'InterPodAffinity', 'PodTopologySpread'];

export const profileScenes: Scene[] = [
  {
    family: 'several-profiles',
    name: 'packing',
    since: 18,
    write(d) {
      const most = { disabled: named('NodeResourcesLeastAllocated'), enabled: named('NodeResourcesMostAllocated=5') };
      const onDisk = (disk: string): Fields => ({ matchExpressions: [among('disk', disk)] });
      const addedAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [onDisk('hdd')] } };
      const others = {
        packing:
          d.minor < 22
            ? { plugins: { score: most } }
            : pluginArgs('NodeResourcesFit', { scoringStrategy: { type: 'MostAllocated' } }),
        fearless: { plugins: { filter: { disabled: named('TaintToleration') } } },
        ...(d.minor >= 20 && { slow: pluginArgs('NodeAffinity', { addedAffinity }) }),
      };
      d.profiles({}, others);
      const { liking } = varied(d);
      for (const spec of [{}, liking, asking({ cpu: '2' }), { nodeSelector: { disk: 'ssd' } }]) {
        for (const schedulerName of [undefined, ...Object.keys(others)]) d.submit('web', { ...spec, schedulerName });
      }
    },
  },
  ...['v1alpha2', 'v1beta1', 'v1beta2', 'v1beta3', 'v1'].map(mergeScene),
  {
    family: 'merge',
    name: 'v1alpha1',
    since: 18,
    until: 18,
    write(d) {
      const score = { disabled: named('NodeResourcesLeastAllocated'), enabled: named('NodeResourcesMostAllocated=3') };
      d.config = configuration('v1alpha1', { plugins: { score } });
      const { liking, misfit } = varied(d);
      for (const spec of [{}, liking, misfit]) d.submit('web', spec);
    },
  },
  unpreparedScene('preFilter', [...PREPARED, 'NodePorts', 'VolumeBinding', 'VolumeRestrictions', 'VolumeZone']),
  unpreparedScene('preScore', [...PREPARED, 'TaintToleration', 'NodeResourcesBalancedAllocation']),
];
