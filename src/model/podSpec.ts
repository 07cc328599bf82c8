import * as z from 'zod';
import {
  affinity,
  matchesNodeSelector,
  topologySpreadConstraints,
  type NodeSelector,
  type NodeSelectorTerm,
} from './affinity';
import { templateMetadata, type Metadata } from './metadata';
import { amountOf } from './quantity';
import { ANY_OTHER, issueFrom, fields, flag, labels, listOf, quantities, text } from './schema';
import { hasLabels } from './selectors';
import { claimSpec, volumeSources, withClaimDefaults } from './storage';
import { TAINT_EFFECTS } from './taints';
import { DEFAULT_SCHEDULER } from './wellKnown';

const CONTAINER_RESOURCE = /^(cpu|memory|ephemeral-storage)$|^hugepages-|\//;

const resources = fields({
  requests: quantities.optional(),
  limits: quantities.optional(),
  claims: listOf(fields({ name: z.string(), request: text })),
}).check(
  issueFrom(({ requests, limits }) => {
    const unknown = Object.keys({ ...requests, ...limits }).find((name) => !CONTAINER_RESOURCE.test(name));
    return (
      unknown !== undefined &&
      `"${unknown}" is not a resource: use cpu, memory, ephemeral-storage, hugepages-SIZE or a name like nvidia.com/gpu`
    );
  }),
  issueFrom(({ requests = {}, limits = {} }) => {
    const over = Object.keys(limits).find((name) => amountOf(name, requests[name]) > amountOf(name, limits[name]));
    return over !== undefined && `the ${over} request of ${requests[over]} is above its limit of ${limits[over]}`;
  }, 'requests'),
);

const portNumber = z.int().min(0).max(65535).optional();

const container = fields(
  {
    name: z.string(),
    image: text,
    resources: resources.optional(),
    ports: listOf(
      fields(
        {
          containerPort: portNumber,
          hostPort: portNumber,
          hostIP: text,
          protocol: z.enum(['TCP', 'UDP', 'SCTP']).optional(),
        },
        'name',
      ),
    ),
    restartPolicy: text,
    restartPolicyRules: listOf(fields({ action: z.enum(['Restart', 'RestartAllContainers']) }, 'exitCodes')),
  },
  `command args workingDir envFrom env resizePolicy volumeMounts volumeDevices livenessProbe
  readinessProbe startupProbe lifecycle terminationMessagePath terminationMessagePolicy imagePullPolicy
  securityContext stdin stdinOnce tty`,
);

export const toleration = fields({
  key: text,
  operator: z.enum(['Equal', 'Exists']).optional(),
  value: text,
  effect: z.enum([...TAINT_EFFECTS, '']).optional(),
  tolerationSeconds: z.int().optional(),
}).check(
  issueFrom(({ key, operator, value, effect, tolerationSeconds }) => {
    if (!key && operator !== 'Exists') return 'a toleration without a key needs operator Exists';
    if (value && operator === 'Exists') return 'a toleration with operator Exists takes no value';
    return tolerationSeconds !== undefined && effect !== 'NoExecute' && 'tolerationSeconds needs effect NoExecute';
  }),
);

const volume = fields(
  {
    name: z.string(),
    persistentVolumeClaim: fields({ claimName: z.string() }, 'readOnly').optional(),
    ephemeral: fields({ volumeClaimTemplate: fields({ spec: claimSpec }, 'metadata') }).optional(),
    emptyDir: fields({ medium: text }, 'sizeLimit').optional(),
    hostPath: fields({}, 'path type').optional(),
    image: fields({ reference: text }, 'pullPolicy').optional(),
    ...volumeSources,
  },
  ANY_OTHER,
);

/** It has neither name in a link from before claims were simulated, or where a release before 1.31 had them under `source`. */
const podResourceClaim = fields(
  { name: z.string(), resourceClaimName: text, resourceClaimTemplateName: text },
  'source',
).check(
  issueFrom(
    ({ resourceClaimName, resourceClaimTemplateName }) =>
      !!resourceClaimName &&
      !!resourceClaimTemplateName &&
      'may have resourceClaimName or resourceClaimTemplateName, but not both',
  ),
);

export const preemptionPolicy = z.enum(['Never', 'PreemptLowerPriority']).optional();

export const podSpec = fields(
  {
    containers: z.array(container).min(1),
    initContainers: listOf(container),
    resources: resources.optional(),
    overhead: quantities.optional(),
    nodeName: text,
    nodeSelector: labels.optional(),
    affinity: affinity.optional(),
    tolerations: listOf(toleration),
    topologySpreadConstraints: topologySpreadConstraints.optional(),
    schedulerName: text,
    schedulingGates: listOf(fields({ name: z.string() })),
    priorityClassName: text,
    priority: z.int().optional(),
    preemptionPolicy,
    runtimeClassName: text,
    hostNetwork: flag,
    restartPolicy: z.enum(['Always', 'OnFailure', 'Never']).optional(),
    activeDeadlineSeconds: z.int().min(1).optional(),
    resourceClaims: listOf(podResourceClaim),
    // Secrets, config maps and the like leave only a name, and a random one would keep pods from sharing a template.
    volumes: z
      .array(volume)
      .transform((volumes) => volumes.filter((kept) => Object.keys(kept).length > 1))
      .optional(),
  },
  `ephemeralContainers terminationGracePeriodSeconds dnsPolicy serviceAccountName
  serviceAccount automountServiceAccountToken hostPID hostIPC shareProcessNamespace securityContext imagePullSecrets
  hostname subdomain hostAliases dnsConfig readinessGates enableServiceLinks setHostnameAsFQDN os hostUsers
  hostnameOverride`,
);

export const podTemplate = fields({ metadata: templateMetadata.optional(), spec: podSpec });

export type Container = z.infer<typeof container>;
export type Volume = z.infer<typeof volume>;
export type PodResourceClaim = z.infer<typeof podResourceClaim>;
export type PodSpec = z.infer<typeof podSpec>;
export type PodTemplateSpec = z.infer<typeof podTemplate>;

export function allContainers(spec: PodSpec): Container[] {
  return [...(spec.initContainers ?? []), ...spec.containers];
}

/** What the API server fills into a pod and into a template alike. */
export function withPodDefaults(spec: PodSpec): PodSpec {
  const filled = (one: Container): Container => ({
    ...one,
    resources: one.resources ?? {},
    ports: one.ports?.map((port) => ({ ...port, protocol: port.protocol ?? 'TCP' })),
  });
  return {
    ...spec,
    containers: spec.containers.map(filled),
    initContainers: spec.initContainers?.map(filled),
    restartPolicy: spec.restartPolicy ?? 'Always',
    schedulerName: spec.schedulerName || DEFAULT_SCHEDULER,
    volumes: spec.volumes?.map(({ ephemeral, ...rest }) => ({
      ...rest,
      ephemeral: ephemeral && { volumeClaimTemplate: { spec: withClaimDefaults(ephemeral.volumeClaimTemplate.spec) } },
    })),
  };
}

export function isSidecar(initContainer: Container): boolean {
  return initContainer.restartPolicy === 'Always';
}

export const requiredAffinity = ({ affinity }: PodSpec): NodeSelector | undefined =>
  affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;

export const requiredTerms = (spec: PodSpec): NodeSelectorTerm[] => requiredAffinity(spec)?.nodeSelectorTerms ?? [];

/** The node selector and the required node affinity must both hold. */
export function selectsNode(spec: PodSpec, node: Metadata): boolean {
  return hasLabels(node.labels, spec.nodeSelector) && matchesNodeSelector(requiredAffinity(spec), node);
}

export const hasImagesOf = (template: PodTemplateSpec, { spec }: { spec: PodSpec }): boolean =>
  allContainers(template.spec).every(({ name, image }) =>
    allContainers(spec).some((one) => one.name === name && one.image === image),
  );
