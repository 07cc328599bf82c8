import * as z from 'zod';
import { nodeAffinity, topologySpreadConstraints } from './affinity';
import { metadata } from './metadata';
import { ANY_OTHER, fields, flag, listOf, text, texts } from './schema';

export const EXTENSION_POINTS = [
  'preEnqueue',
  'queueSort',
  'preFilter',
  'filter',
  'postFilter',
  'preScore',
  'score',
  'reserve',
  'permit',
  'preBind',
  'bind',
  'postBind',
  'unreserve',
] as const;
export type ExtensionPoint = (typeof EXTENSION_POINTS)[number];

const integer = z.int().optional();
const plugin = fields({ name: z.string(), weight: integer });
const pluginSet = fields({ enabled: listOf(plugin), disabled: listOf(plugin) }).optional();
const pluginSets = Object.fromEntries([...EXTENSION_POINTS, 'multiPoint'].map((point) => [point, pluginSet]));

const resources = listOf(fields({ name: z.string(), weight: integer }));
const shape = listOf(fields({ utilization: z.int().default(0), score: z.int().default(0) }));

export const PLUGINS_WITH_ARGS = [
  'NodeResourcesFit',
  'NodeResourcesLeastAllocated',
  'NodeResourcesMostAllocated',
  'NodeResourcesBalancedAllocation',
  'RequestedToCapacityRatio',
  'NodeAffinity',
  'InterPodAffinity',
  'PodTopologySpread',
  'DefaultPreemption',
  'VolumeBinding',
  'ServiceAffinity',
  'NodeLabel',
] as const;

/** The arguments of every in-tree plugin; each plugin names those that it takes. */
const pluginArgs = fields(
  {
    scoringStrategy: fields({
      type: text,
      resources,
      requestedToCapacityRatio: fields({ shape }).optional(),
    }).optional(),
    ignoredResources: texts,
    ignoredResourceGroups: texts,
    resources,
    shape,
    addedAffinity: nodeAffinity.optional(),
    hardPodAffinityWeight: integer,
    ignorePreferredTermsOfExistingPods: flag,
    defaultingType: z.enum(['System', 'List']).optional(),
    defaultConstraints: topologySpreadConstraints.optional(),
    minCandidateNodesPercentage: integer,
    minCandidateNodesAbsolute: integer,
    bindTimeoutSeconds: integer,
    affinityLabels: texts,
    antiAffinityLabelsPreference: texts,
    presentLabels: texts,
    absentLabels: texts,
    presentLabelsPreference: texts,
    absentLabelsPreference: texts,
  },
  'apiVersion kind filterTimeout',
);

const profileShape = {
  schedulerName: text,
  plugins: fields(pluginSets).optional(),
  pluginConfig: listOf(fields({ name: z.string(), args: pluginArgs.optional() })),
  percentageOfNodesToScore: integer,
};

const extenders = listOf(
  fields({ managedResources: listOf(fields({ name: z.string(), ignoredByScheduler: flag })) }, ANY_OTHER),
);

export const kubeSchedulerConfiguration = fields(
  {
    apiVersion: z.string(),
    kind: z.literal('KubeSchedulerConfiguration'),
    profiles: listOf(fields(profileShape)),
    extenders,
    podInitialBackoffSeconds: integer,
    podMaxBackoffSeconds: integer,
    // These stand at the top level in the alpha versions.
    ...profileShape,
    hardPodAffinitySymmetricWeight: integer,
    disablePreemption: flag,
    algorithmSource: fields({ provider: text, policy: fields({}, ANY_OTHER).optional() }).optional(),
  },
  `metadata parallelism leaderElection clientConnection healthzBindAddress metricsBindAddress enableProfiling
  enableContentionProfiling delayCacheUntilActive bindTimeoutSeconds`,
);

const labelPresence = { presence: flag };

export const policy = fields(
  {
    apiVersion: text,
    kind: z.literal('Policy'),
    predicates: listOf(
      fields({
        name: z.string(),
        argument: fields({
          serviceAffinity: fields({ labels: texts }).optional(),
          labelsPresence: fields({ labels: texts, ...labelPresence }).optional(),
        }).optional(),
      }),
    ),
    priorities: listOf(
      fields({
        name: z.string(),
        weight: integer,
        argument: fields({
          serviceAntiAffinity: fields({ label: z.string() }).optional(),
          labelPreference: fields({ label: z.string(), ...labelPresence }).optional(),
          requestedToCapacityRatioArguments: fields({ shape, resources }).optional(),
        }).optional(),
      }),
    ),
    extenders,
    hardPodAffinitySymmetricWeight: integer,
    alwaysCheckAllPredicates: flag,
  },
  'metadata',
);

/** OpenShift's `scheduler/cluster`. */
export const openShiftScheduler = fields(
  {
    apiVersion: text,
    kind: z.literal('Scheduler'),
    metadata,
    spec: fields(
      {
        profile: z.enum(['', 'LowNodeUtilization', 'HighNodeUtilization', 'NoScoring']).optional(),
        defaultNodeSelector: text,
      },
      'mastersSchedulable policy profileCustomizations',
    ).optional(),
  },
  'status',
);

export type KubeSchedulerConfiguration = z.infer<typeof kubeSchedulerConfiguration>;
export type ProfileSpec = z.infer<z.ZodObject<typeof profileShape>>;
export type PluginArgs = z.infer<typeof pluginArgs>;
export type PluginEntry = z.infer<typeof plugin>;
export type PluginSet = z.infer<typeof pluginSet>;
export type Policy = z.infer<typeof policy>;
export type OpenShiftScheduler = z.infer<typeof openShiftScheduler>;
