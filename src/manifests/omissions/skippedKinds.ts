import type { Effect } from '../../model/kinds/omission';
import type { Entry } from '../entry';
import * as rules from './bearings';

interface SkippedKind {
  /** Without one, its shape has to tell what it does. */
  bearing?: rules.BearingRule;
  /** What follows from skipping it. */
  warning?: string;
}

const NO_AUTOSCALING = 'replica counts and requests stay as they are given';
const NO_NEW_NODES = 'no nodes are added or removed';
const NO_PODS = 'it creates no pods here';
const NO_GANGS = 'pods are placed one by one, without queues or gangs';
const NO_QUOTA = 'no pod is refused for being over quota';
const NO_MUTATION = 'new pods are not changed on admission';

export const HELM_TEST = 'HelmTest';

/** One in a dump has been run, and counts like any other object. */
export function isHelmTest(entry: Entry): boolean {
  const metadata = entry.child('metadata');
  const hook = metadata.child('annotations').get('helm.sh/hook');
  return typeof hook === 'string' && /^test(-\w+)?$/.test(hook) && !metadata.get('creationTimestamp');
}

/** What we know of the kinds that we skip. One that comes to be simulated leaves this list. */
const SKIPPED_KINDS = new Map<string, SkippedKind>(
  Object.entries({
    ScaledObject: { bearing: rules.kedaScaler, warning: NO_AUTOSCALING },
    VerticalPodAutoscaler: { bearing: rules.verticalAutoscaler, warning: NO_AUTOSCALING },

    ClusterResourceQuota: { bearing: rules.clusterQuota, warning: NO_QUOTA },
    Project: { bearing: rules.project, warning: 'load its Namespace to have its node selector apply' },
    MutatingWebhookConfiguration: { bearing: rules.mutatingWebhooks, warning: NO_MUTATION },
    MutatingAdmissionPolicy: { bearing: rules.mutatingPolicy, warning: NO_MUTATION },
    Assign: { bearing: rules.admitsEverywhere },
    ClusterResourceOverride: { bearing: rules.admitsEverywhere },
    ClusterPolicy: { bearing: rules.kyvernoPolicy },
    'Policy.kyverno.io': { bearing: rules.kyvernoPolicy },

    NodeClaim: { bearing: rules.harmless },
    Provisioner: { bearing: rules.scalesNodes, warning: NO_NEW_NODES },
    ClusterAutoscaler: { bearing: rules.scalesNodes, warning: NO_NEW_NODES },
    MachineAutoscaler: { bearing: rules.scalesNodes, warning: NO_NEW_NODES },
    MachineSet: { bearing: rules.scalesNodes, warning: NO_NEW_NODES },
    MachineDeployment: { bearing: rules.scalesNodes },
    MachinePool: { bearing: rules.scalesNodes },
    ConfigMap: { bearing: rules.harmless },
    DeviceTaintRule: { bearing: rules.hidesDevices, warning: 'no pod that needs a device is placed' },
    CSIStorageCapacity: { bearing: rules.limitsStorage, warning: 'storage is taken to be plentiful' },

    Kustomization: {
      bearing: rules.kustomization,
      warning: 'load the output of "kubectl kustomize" to have it applied',
    },
    HelmRelease: { bearing: rules.createsPods, warning: NO_PODS },
    HelmChart: { bearing: rules.createsPods },
    Application: { bearing: rules.argoApplication },
    ApplicationSet: { bearing: rules.createsPods },
    Prometheus: { bearing: rules.createsPods },
    Alertmanager: { bearing: rules.createsPods },
    Elasticsearch: { bearing: rules.createsPods },
    InferenceService: { bearing: rules.createsPods },
    VirtualMachine: { bearing: rules.createsPods },
    VirtualMachineInstance: { bearing: rules.createsPods },
    SparkApplication: { bearing: rules.createsPods },
    Workflow: { bearing: rules.createsPods },
    PipelineRun: { bearing: rules.createsPods },
    TaskRun: { bearing: rules.createsPods },

    'ControllerRevision.apps': { bearing: rules.harmless },
    PodTemplate: { bearing: rules.harmless },
    KafkaTopic: { bearing: rules.harmless },
    Stream: { bearing: rules.harmless },

    ScaledJob: { warning: NO_PODS },
    'Rollout.argoproj.io': { warning: NO_PODS },
    [HELM_TEST]: { bearing: rules.harmless, warning: 'an object with the hook "test" is created only by "helm test"' },
    PodGroup: { warning: NO_GANGS },
    ClusterQueue: { warning: NO_GANGS },
  }),
);

const FOREIGN_WORKLOAD = /^(\w+Set|Deployment|Job|Service\.serving)\./;

/** Why a user should know that a kind was skipped, if they should. */
export function skipWarning(kind: string, effect: Effect | undefined): string | undefined {
  const consequence =
    SKIPPED_KINDS.get(kind)?.warning ?? (effect === 'CreatesPods' || FOREIGN_WORKLOAD.test(kind) ? NO_PODS : undefined);
  return consequence && `${kind} is not simulated: ${consequence}`;
}

export const hasRule = (kind: string): boolean => SKIPPED_KINDS.get(kind)?.bearing !== undefined;

export function bearingOf(kind: string, object: Entry): rules.Bearing | false {
  return (SKIPPED_KINDS.get(kind)?.bearing ?? rules.byShape)(object);
}
