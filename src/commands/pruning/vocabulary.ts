import * as z from 'zod';
import { schemaOf } from '../../manifests/schemas';
import { CATALOGUE } from '../../model/catalogue';
import { EXPANDERS } from '../../model/kinds/autoscaler';
import { POOL_LABELS } from '../../model/poolLabels';
import { KEPT_ANNOTATIONS } from '../../model/metadata';
import { isKind, KINDS } from '../../model/kinds';
import { PROVISIONERS } from '../../model/provisioners';
import * as wellKnown from '../../model/wellKnown';
import { RELEASES } from '../../scheduler/releases';
import { API_KINDS } from '../../model/objects';
import { spellingsOf } from '../resources/names';
import { VERBS } from '../verbs';
import { wordsIn } from './words';

/** Words of Kubernetes' own that no schema lists, and that mean something to the engine or to every reader. */
const COMMON = `kubectl oc k EOF grep wc sort uniq head tail awk print all cluster system critical kube true false True False Unknown latest
  app run role master worker control plane infra compute os linux arch amd64 arm64 instance beta alpha docker library
  cpu memory pods storage ephemeral hugepages nvidia com gpu attachable volumes aws ebs gce pd azure disk csi gke no provisioner
  Ready PodScheduled MemoryPressure DiskPressure PIDPressure NetworkUnavailable OutOfDisk pressure pid network unavailable
  Pending Running Succeeded Failed Complete Bound Available Released Lost Filesystem Block Container Always Never
  controller revision hash statefulset index job batch deploymentconfig rollouts karpenter sh
  LeastAllocated MostAllocated json merge strategic op path value from add remove replace test move copy orphan foreground background in notin
  v1 v1beta1 v1beta2 v1beta3 v1alpha1 v1alpha2 preferAvoidPods podSignature podController Region Zone
  DisruptionTarget Ignore FailJob FailIndex FailureTarget SuccessCriteriaMet completion generation out of service nodeshutdown
  ReplicaSetUpdated NewReplicaSetAvailable ProgressDeadlineExceeded secrets configmaps nodeports loadbalancers
  regional hyperdisk balanced high availability Premium StandardSSD ZRS LRS`;

/** The scheduler's messages are made of these, and a dump's recorded ones must stay readable. */
const MESSAGES = `access already and another anti are being bind blocked by cannot claims conflict constraints could deallocate deleted
  didn due eligible empty enforced error exceed existent existing failed find for found free gates had has have helpful immediate
  incoming Insufficient is label many match max missing mode more new No non not one or persistent Preemption preemption pv pvc
  requested required rules running s same satisfy Scheduling scheduling spread t taints terms that the to tolerate Too unbound
  untolerated use using victims were while with`;

/** What tells the cloud of a NodePool, and how a node is paid for. */
const CLOUDS = `eks amazonaws capacityType spot on demand preemptible scalesetpriority interruptible kwok EC2NodeClass AKSNodeClass
  GCENodeClass windows`;

/** What admission goes by. */
const ADMISSION = `cloud google eksctl optimize utilization security enforce baseline restricted privileged protection`;

/** What commands ask for, and `kubectl wait` waits for. */
const AWAITED = `resize condition Initialized ContainersReady Progressing ReplicaFailure Suspended DisruptionAllowed Active
  qosClass Guaranteed Burstable BestEffort readyReplicas availableReplicas updatedReplicas currentReplicas unavailableReplicas
  numberReady numberAvailable desiredNumberScheduled updatedNumberScheduled disruptionsAllowed currentHealthy`;

/** What only our tables print. */
const PRINTED = `SchedulingDisabled Terminating ContainerCreating SchedulingGated Completed Evicted NotReady FailedScheduling
  Scheduled Warning Normal Events Allocated age restarts items lastTimestamp involvedObject reason end range jsonpath custom
  columns wide yaml client none pruned n single`;

function gather(): Set<string> {
  const sources = [
    [COMMON, MESSAGES, ADMISSION, AWAITED, CLOUDS, PRINTED],
    Object.keys(KINDS)
      .filter(isKind)
      .map((kind) => z.toJSONSchema(schemaOf(kind), { io: 'input', unrepresentable: 'any' })),
    Object.values(KINDS).map(({ apiVersion, groups }) => [apiVersion, groups]),
    API_KINDS.map(spellingsOf),
    VERBS.map(({ names, flags }) => [names, Object.keys(flags)]),
    RELEASES.map(({ plugins, policyNames, wording }) => [plugins, policyNames, wording]),
    [Object.values(wellKnown), KEPT_ANNOTATIONS, POOL_LABELS, EXPANDERS],
    PROVISIONERS.map(({ names }) => names),
  ];
  const machines = CATALOGUE.map(({ name, labels }) => [name, labels]);
  const words = [
    ...wordsIn(JSON.stringify(sources).replaceAll('\\n', ' ')).filter((word) => /^\D/.test(word)),
    // A size such as 2xlarge begins with a digit.
    ...wordsIn(JSON.stringify(machines)).filter((word) => /\D/.test(word)),
  ];
  return new Set(words.map((word) => word.toLowerCase()));
}

let vocabulary: Set<string> | undefined;

/** Whether a word is Kubernetes' or ours, and so tells nothing about a user's cluster. */
export const isPublic = (word: string): boolean => (vocabulary ??= gather()).has(word.toLowerCase());
