import { each, given, patches, shown, tried, type Case } from '../cases';
import {
  asking,
  claim,
  claimSpec,
  container,
  inTemplate,
  inZones,
  job,
  node,
  object,
  ON_N1,
  pod,
  template,
  volume,
  workload,
} from '../objects';

const creating = (...objects: object[]): Case[] => objects.map((one) => given('create --dry-run=server', one));
const spec = (fields: object): object => ({ spec: fields });
const op = (name: string, path: string, value?: unknown): object[] => [{ op: name, path, value }];
const required = (terms: object): object => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } },
});
const term = (expression: object): object => required({ nodeSelectorTerms: [{ matchExpressions: [expression] }] });
const spread = (fields: object = {}): object => ({
  maxSkew: 1,
  topologyKey: 'zone',
  whenUnsatisfiable: 'DoNotSchedule',
  labelSelector: { matchLabels: { app: 'p' } },
  ...fields,
});
const apart = (fields: object): object => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: 'zone', labelSelector: { matchLabels: { app: 'p' } }, ...fields },
      ],
    },
  },
});
const ports = (...list: object[]): object => ({ containers: [container({ ports: list })] });

const newPods = creating(
  ...[
    {},
    { containers: [] },
    { containers: [container(), container()] },
    { containers: [container({ name: 'Main' })] },
    { containers: [container({ name: 'a_b' })] },
    { containers: [container({ image: undefined })] },
    { initContainers: [container()] },
    { initContainers: [container({ name: 'side', restartPolicy: 'Always' })] },
    asking({ cpu: '-1' }),
    asking({ cpu: '2' }, { cpu: '1' }),
    asking({ 'nvidia.com/gpu': '1' }),
    asking({ 'nvidia.com/gpu': '1' }, { 'nvidia.com/gpu': '2' }),
    asking(undefined, { 'nvidia.com/gpu': '0.5' }),
    asking(undefined, { gpu: '1' }),
    asking(undefined, { 'hugepages-2Mi': '4Mi' }),
    asking({ 'hugepages-2Mi': '2Mi' }, { 'hugepages-2Mi': '4Mi', memory: '1Gi' }),
    asking(undefined, { 'hugepages-2Mi': '3Mi', memory: '1Gi' }),
    asking(undefined, { 'hugepages-2Mi': '4Mi', memory: '1Gi' }),
    { ...asking({ cpu: '2' }), resources: { requests: { cpu: '1' } } },
    { ...asking({ cpu: '1' }, { cpu: '3' }), resources: { limits: { cpu: '2' } } },
    { resources: { requests: { 'ephemeral-storage': '1Gi' } } },
    { overhead: { cpu: '1' } },
    { runtimeClassName: 'none' },
    { priorityClassName: 'none' },
    { priorityClassName: 'system-node-critical' },
    { priority: 5 },
    { preemptionPolicy: 'Never' },
    { nodeName: 'Not A Name' },
    { nodeName: 'n1', schedulingGates: [{ name: 'wait' }] },
    { schedulingGates: [{ name: 'wait' }, { name: 'wait' }] },
    { schedulingGates: [{ name: 'not a name' }] },
    { nodeSelector: { 'a b': 'c' } },
    { nodeSelector: { a: 'b c' } },
    { tolerations: [{ operator: 'Equal', value: 'x' }] },
    { tolerations: [{ effect: 'NoSchedule' }] },
    { tolerations: [{ key: 'a', operator: 'Exists', value: 'x' }] },
    { tolerations: [{ key: 'a', effect: 'NoSchedule', tolerationSeconds: 5 }] },
    { tolerations: [{ key: 'a', operator: 'Exists', tolerationSeconds: 5 }] },
    { tolerations: [{ key: 'a=b', operator: 'Exists' }] },
    { tolerations: [{ key: 'a', value: 'b:NoSchedule' }] },
    { tolerations: [{ key: 'a', operator: 'In', value: 'b' }] },
    required({ nodeSelectorTerms: [] }),
    required({ nodeSelectorTerms: [{}] }),
    term({ key: 'a', operator: 'In' }),
    term({ key: 'a', operator: 'Exists', values: ['b'] }),
    term({ key: 'a', operator: 'Gt', values: ['1', '2'] }),
    term({ key: 'a b', operator: 'Exists' }),
    term({ key: 'a', operator: 'In', values: ['b,c'] }),
    required({ nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['a', 'b'] }] }] }),
    required({ nodeSelectorTerms: [{ matchFields: [{ key: 'spec.zone', operator: 'In', values: ['a'] }] }] }),
    {
      affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 0, preference: {} }] } },
    },
    apart({ topologyKey: '' }),
    apart({ topologyKey: 'a b' }),
    apart({ matchLabelKeys: ['app'] }),
    apart({ matchLabelKeys: ['tier'], mismatchLabelKeys: ['tier'] }),
    apart({ labelSelector: undefined, matchLabelKeys: ['tier'] }),
    apart({ labelSelector: { matchExpressions: [{ key: 'a', operator: 'In' }] } }),
    apart({ namespaces: ['Not_A_Name'] }),
    { topologySpreadConstraints: [spread(), spread({ maxSkew: 2 })] },
    { topologySpreadConstraints: [spread(), spread({ whenUnsatisfiable: 'ScheduleAnyway' })] },
    { topologySpreadConstraints: [spread({ maxSkew: 0 })] },
    { topologySpreadConstraints: [spread({ topologyKey: '' })] },
    { topologySpreadConstraints: [spread({ whenUnsatisfiable: undefined })] },
    { topologySpreadConstraints: [spread({ minDomains: 0 })] },
    { topologySpreadConstraints: [spread({ minDomains: 2, whenUnsatisfiable: 'ScheduleAnyway' })] },
    { topologySpreadConstraints: [spread({ matchLabelKeys: ['app'] })] },
    { topologySpreadConstraints: [spread({ labelSelector: undefined, matchLabelKeys: ['tier'] })] },
    ports({ containerPort: 0 }),
    ports({ containerPort: 80, hostPort: 70000 }),
    ports({ containerPort: 80, hostPort: 80 }, { containerPort: 81, hostPort: 80 }),
    ports({ containerPort: 80, hostPort: 80 }, { containerPort: 81, hostPort: 80, protocol: 'UDP' }),
    { ...ports({ containerPort: 80, hostPort: 81 }), hostNetwork: true },
    {
      volumes: [
        { name: 'a', emptyDir: {} },
        { name: 'a', emptyDir: {} },
      ],
    },
    { volumes: [{ name: 'a', emptyDir: {}, persistentVolumeClaim: { claimName: 'a' } }] },
    { volumes: [{ name: 'a', persistentVolumeClaim: { claimName: '' } }] },
    { volumes: [{ name: 'a', ephemeral: { volumeClaimTemplate: { spec: {} } } }] },
  ].map((fields) => pod('p', fields)),
);

const newObjects = creating(
  workload('Deployment', 'w', { selector: undefined }),
  workload('Deployment', 'w', { selector: {} }),
  workload('Deployment', 'w', { selector: { matchLabels: { app: 'other' } } }),
  workload('Deployment', 'w', { replicas: -1 }),
  workload('Deployment', 'w', {}, { restartPolicy: 'Never' }),
  workload('Deployment', 'w', {}, { activeDeadlineSeconds: 5 }),
  workload('Deployment', 'w', {}, { priorityClassName: 'none' }),
  workload('Deployment', 'w', {}, { topologySpreadConstraints: [spread({ matchLabelKeys: ['app'] })] }),
  workload('Deployment', 'w', {}, apart({ matchLabelKeys: ['app'] })),
  workload('Deployment', 'w', { strategy: { type: 'Recreate', rollingUpdate: { maxSurge: 1 } } }),
  workload('Deployment', 'w', { strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: '0%' } } }),
  workload('Deployment', 'w', { strategy: { rollingUpdate: { maxSurge: '200%' } } }),
  workload('Deployment', 'w', { strategy: { rollingUpdate: { maxUnavailable: '200%' } } }),
  workload('Deployment', 'w', { strategy: { rollingUpdate: { maxSurge: '1' } } }),
  workload('Deployment', 'w', { minReadySeconds: 600 }),
  workload('DaemonSet', 'w', { updateStrategy: { rollingUpdate: { maxSurge: 1 } } }),
  workload('DaemonSet', 'w', { updateStrategy: { rollingUpdate: { maxUnavailable: 0 } } }),
  workload('DaemonSet', 'w', { updateStrategy: { type: 'OnDelete', rollingUpdate: { maxUnavailable: 0 } } }),
  workload('DaemonSet', 'w', { replicas: 2 }),
  workload('StatefulSet', 'w', { updateStrategy: { type: 'OnDelete', rollingUpdate: { partition: 1 } } }),
  workload('StatefulSet', 'w.x'),
  workload('StatefulSet', 'w', { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: {} }] }),
  workload('ReplicaSet', 'w', {}, { restartPolicy: 'OnFailure' }),
  job('j', {}, { restartPolicy: undefined }),
  job('j', {}, { restartPolicy: 'Always' }),
  job('j', { selector: { matchLabels: { app: 'j' } } }),
  job('j', { selector: { matchLabels: { app: 'j' } }, manualSelector: true }),
  job('j', { manualSelector: true }),
  job('j', { completionMode: 'Indexed', parallelism: 2 }),
  job('j', { completionMode: 'Indexed' }),
  job('j', { backoffLimitPerIndex: 1 }),
  job('j', { podFailurePolicy: { rules: [{ action: 'Ignore' }] } }),
  job('j', { podFailurePolicy: { rules: [{ action: 'FailIndex', onPodConditions: [{ type: 'DisruptionTarget' }] }] } }),
  job('j'.repeat(64), { template: template('j', { restartPolicy: 'Never' }) }),
  object('PodDisruptionBudget', 'b', spec({ minAvailable: 1, maxUnavailable: 1 })),
  object('PodDisruptionBudget', 'b', spec({ minAvailable: '110%' })),
  object('PodDisruptionBudget', 'b', spec({ minAvailable: '1' })),
  object('PodDisruptionBudget', 'b', spec({})),
  object('PriorityClass', 'c', { value: 1_000_000_001 }),
  object('PriorityClass', 'system-mine', { value: 1 }),
  object('PriorityClass', 'system-node-critical', { value: 2_000_001_000 }),
  object('StorageClass', 'c', { provisioner: '' }),
  object('RuntimeClass', 'c', { handler: 'c', scheduling: { tolerations: [{ value: 'a' }] } }),
  object('Namespace', 'a.b'),
  object('Service', 's', spec({ selector: { app: 's' }, clusterIP: 'None' })),
  object('Service', '1s', spec({ selector: { app: 's' }, ports: [{ port: 80 }] })),
  object('Node', 'n', spec({ taints: [0, 1].map((at) => ({ key: 'a', value: `v${at}`, effect: 'NoSchedule' })) })),
  object('Node', 'n', spec({ taints: [{ key: 'a' }] })),
  object('LimitRange', 'l', spec({ limits: [{ type: 'Container', min: { cpu: '2' }, max: { cpu: '1' } }] })),
  object('LimitRange', 'l', spec({ limits: [{ type: 'Container', default: { cpu: 1 }, defaultRequest: { cpu: 2 } }] })),
  object('LimitRange', 'l', spec({ limits: [{ type: 'Container', default: { cpu: '2' }, max: { cpu: '1' } }] })),
  object('LimitRange', 'l', spec({ limits: [{ type: 'Pod', default: { cpu: '1' } }] })),
  object('LimitRange', 'l', spec({ limits: [{ type: 'Container' }, { type: 'Container' }] })),
  claim('c', { accessModes: [] }),
  claim('c', { accessModes: ['ReadWriteOncePod', 'ReadWriteOnce'] }),
  claim('c', { resources: { requests: { storage: '0' } } }),
  claim('c', { resources: {} }),
  claim('c', { volumeMode: 'Raw' }),
  volume('v', { capacity: undefined }),
  volume('v', { accessModes: ['ReadWriteOncePod', 'ReadOnlyMany'] }),
  volume('v', { csi: undefined, local: { path: '/disk' } }),
  volume('v', { csi: undefined, local: { path: '/disk' }, nodeAffinity: { required: inZones('a') } }),
  volume('v', { nodeAffinity: {} }),
);

const defaults = [
  given(
    'create',
    workload('Deployment', 'web', {}, { ...ON_N1, ...asking({ cpu: '0.5', memory: '1024Mi' }) }),
    workload('StatefulSet', 'db', {
      replicas: 0,
      serviceName: 'db',
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec() }],
    }),
    workload('DaemonSet', 'logs', {}, ON_N1),
    workload('ReplicaSet', 'set', { replicas: 0 }),
    object('ReplicationController', 'old', spec({ replicas: 0, template: template('old') })),
    pod('solo', { ...ON_N1, ...asking(undefined, { cpu: '1', memory: '1Gi' }) }),
    object('PodDisruptionBudget', 'web', spec({ minAvailable: 1, selector: { matchLabels: { app: 'web' } } })),
  ),
  shown(
    'deploy web',
    '.spec.replicas',
    '.spec.strategy',
    '.spec.progressDeadlineSeconds',
    '.spec.revisionHistoryLimit',
  ),
  shown('deploy web', ...['containers[0].resources', 'schedulerName'].map((path) => `.spec.template.spec.${path}`)),
  shown('sts db', '.spec.updateStrategy', '.spec.podManagementPolicy', '.spec.persistentVolumeClaimRetentionPolicy'),
  shown('ds logs', '.spec.updateStrategy'),
  shown('rc old', '.spec.selector', '.metadata.labels'),
  shown('pod solo', '.spec.priority', '.spec.preemptionPolicy', '.spec.tolerations', '.status.qosClass'),
  shown('pod solo', '.spec.containers[0].resources', '.spec.restartPolicy'),
  ...each('get priorityclass'),
];

const workloads = [
  ...patches(
    'deploy web',
    inTemplate(asking({ cpu: '500m', memory: '1Gi' })),
    inTemplate({ schedulerName: 'default-scheduler', restartPolicy: 'Always', tolerations: [] }),
    spec({ selector: { matchLabels: { tier: 'front' } }, template: { metadata: { labels: { tier: 'front' } } } }),
    spec({ template: { metadata: { labels: { app: 'other' } } } }),
    { metadata: { name: 'other' } },
    spec({ strategy: { type: 'Recreate' } }),
    spec({ strategy: { type: 'Recreate', rollingUpdate: null } }),
    spec({ strategy: { rollingUpdate: { maxSurge: 1 } } }),
    spec({ strategy: { type: 'RollingUpdate' } }),
    spec({ strategy: { $retainKeys: ['type'], type: 'Recreate' } }),
    op('replace', '/spec/strategy', { type: 'RollingUpdate' }),
    op('remove', '/spec/strategy/rollingUpdate/maxSurge'),
    op('remove', '/spec/template/spec/affinity'),
    op('test', '/spec/replicas', 2),
    op('add', '/spec/template/spec/tolerations/-', { operator: 'Exists' }),
    op('replace', '/spec/paused', false),
    spec({ replicas: '2' }),
  ),
  ...each('rollout history deploy/web'),
  ...patches(
    'sts db',
    spec({ serviceName: 'other' }),
    spec({ podManagementPolicy: 'OrderedReady' }),
    spec({ podManagementPolicy: 'Parallel' }),
    spec({ volumeClaimTemplates: [] }),
    op('replace', '/spec/volumeClaimTemplates/0/spec/resources/requests/storage', '1024Mi'),
    op('add', '/spec/volumeClaimTemplates/0/spec/storageClassName', 'fast'),
    spec({ minReadySeconds: 5, revisionHistoryLimit: 3, ordinals: { start: 1 } }),
    spec({ updateStrategy: { type: 'OnDelete' } }),
    spec({ updateStrategy: { type: 'OnDelete', rollingUpdate: null } }),
    spec({ updateStrategy: { rollingUpdate: { partition: 1 } } }),
  ),
  ...patches(
    'ds logs',
    spec({ updateStrategy: { rollingUpdate: { maxSurge: 1 } } }),
    spec({ updateStrategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } }),
    spec({ updateStrategy: { type: 'OnDelete' } }),
    spec({ selector: { matchExpressions: [{ key: 'app', operator: 'Exists' }] } }),
  ),
  ...patches('rs set', spec({ selector: { matchExpressions: [{ key: 'app', operator: 'Exists' }] } })),
  ...patches('rc old', spec({ selector: { app: 'new' }, template: { metadata: { labels: { app: 'new' } } } })),
  ...patches('pdb web', spec({ maxUnavailable: 1 }), spec({ maxUnavailable: 1, minAvailable: null })),
  ...patches('pdb web', spec({ selector: { matchLabels: { tier: 'back' } } })),
  shown('pdb web', '.spec'),
];

const jobs = [
  given(
    'create',
    job('held', { suspend: true }),
    job('runs', { completions: 2 }, ON_N1),
    job('indexed', { completionMode: 'Indexed', completions: 2, parallelism: 2, suspend: true }),
  ),
  shown('job held', '.spec.completions', '.spec.parallelism', '.spec.backoffLimit', '.spec.podReplacementPolicy'),
  ...patches(
    'job held',
    inTemplate(ON_N1),
    inTemplate({ tolerations: [{ operator: 'Exists' }], ...required(inZones('a')) }),
    inTemplate({ schedulingGates: [{ name: 'wait' }] }),
    spec({ template: { metadata: { labels: { tier: 'back' }, annotations: { note: 'any' } } } }),
    inTemplate(apart({})),
    inTemplate({ topologySpreadConstraints: [spread()] }),
    inTemplate({ priorityClassName: 'system-node-critical' }),
    inTemplate(asking({ cpu: '1' })),
    inTemplate({ containers: [container({ env: [{ name: 'A', value: 'b' }] })] }),
    spec({ completions: 2 }),
    spec({ parallelism: 2, backoffLimit: 1, activeDeadlineSeconds: 9000 }),
    spec({ completionMode: 'Indexed' }),
    spec({ podFailurePolicy: { rules: [] }, podReplacementPolicy: 'Failed' }),
  ),
  ...tried('set image job/held main=app:2'),
  ...patches(
    'job runs',
    inTemplate({ nodeSelector: null }),
    spec({ suspend: true }),
    inTemplate({ nodeSelector: null }),
  ),
  ...patches('job indexed', spec({ completions: 3 }), spec({ completions: 3, parallelism: 3 })),
  ...tried('scale job runs --replicas=2'),
];

const resize = (target: string, ...changes: object[]): Case[] =>
  patches(`pod ${target} --subresource=resize`, ...changes.map(spec));

const pods = [
  given(
    'create',
    pod('gated', { schedulingGates: [{ name: 'one' }, { name: 'two' }], nodeSelector: { a: 'b' } }),
    pod('elastic', { ...ON_N1, ...asking({ cpu: '1', memory: '1Gi' }, { memory: '2Gi' }) }),
    pod('free', ON_N1),
    pod('huge', asking({ cpu: '64' })),
  ),
  ...patches(
    'pod gated',
    spec({ nodeSelector: { c: 'd' } }),
    spec({ nodeSelector: { a: 'other' } }),
    spec({ nodeSelector: { a: null } }),
    spec(required(inZones('a', 'b'))),
    spec(required(inZones('a'))),
    op('add', '/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms/-', {}),
    spec(apart({})),
    spec(asking({ cpu: '1' })),
    spec({ nodeName: 'n1' }),
    spec({ schedulingGates: [{ name: 'three' }] }),
    spec({ schedulingGates: [] }),
    op('remove', '/spec/schedulingGates/0'),
    spec({ schedulingGates: null, nodeSelector: { e: 'f' } }),
    spec({ nodeSelector: { g: 'h' } }),
  ),
  ...patches(
    'pod solo',
    spec({ tolerations: [{ key: 'a', operator: 'Exists' }] }),
    spec({ tolerations: [{ key: 'b', operator: 'Exists' }] }),
    op('add', '/spec/tolerations/-', { key: 'b', operator: 'Exists' }),
    spec({ nodeName: 'n2' }),
    spec({ nodeName: null }),
    spec({ priorityClassName: 'system-node-critical' }),
    spec({ schedulerName: 'other' }),
    spec({ containers: [container({ name: 'second' })] }),
    spec({ containers: [container({ env: [{ name: 'A', value: 'b' }] })] }),
    spec({ activeDeadlineSeconds: 9000 }),
    spec({ activeDeadlineSeconds: 9001 }),
    { metadata: { finalizers: null } },
  ),
  ...tried(`
    set image pod/solo main=app:2
    set resources pod/solo --requests=cpu=500m
    set env pod/solo A=b
  `),
  ...resize('solo', asking({ cpu: '500m' }), asking({ cpu: '2' }, { cpu: '2' }), asking({ cpu: '3' })),
  ...resize(
    'elastic',
    asking({ cpu: '2' }),
    asking({ cpu: '2' }),
    asking({ cpu: null }),
    asking({ 'ephemeral-storage': '1Gi' }),
    asking({ memory: '2Gi' }, { cpu: '2' }),
    asking(undefined, { memory: '1536Mi' }),
    { nodeSelector: { a: 'b' } },
  ),
  shown('pod elastic', '.spec.containers[0].resources'),
  ...resize('free', asking({ cpu: '1' })),
  ...resize('huge', asking({ cpu: '1' })),
  shown('pod huge', '.status.phase'),
  ...patches('deploy web --subresource=resize', inTemplate(asking({ cpu: '1' }))),
  ...patches('deploy web --subresource=scale', spec({ replicas: 2 })),
];

const storage = [
  given(
    'create',
    object('StorageClass', 'fixed', { provisioner: 'kubernetes.io/no-provisioner' }),
    object('StorageClass', 'growing', { provisioner: 'kubernetes.io/no-provisioner', allowVolumeExpansion: true }),
    volume('one', { storageClassName: 'fixed', nodeAffinity: { required: inZones('a') } }),
    volume('two', { storageClassName: 'growing' }),
    claim('one', { storageClassName: 'fixed', volumeName: 'one' }),
    claim('two', { storageClassName: 'growing', volumeName: 'two' }),
    claim('waits'),
  ),
  ...each('wait --for=jsonpath={.status.phase}=Bound pvc/one pvc/two --timeout=50s'),
  shown('sc fixed', '.reclaimPolicy', '.volumeBindingMode'),
  shown('pv one', '.spec.persistentVolumeReclaimPolicy', '.spec.volumeMode', '.metadata.finalizers'),
  ...patches(
    'sc fixed',
    { provisioner: 'disk.example.com' },
    { volumeBindingMode: 'WaitForFirstConsumer' },
    { reclaimPolicy: 'Retain' },
    { parameters: { type: 'fast' } },
    { allowedTopologies: [{ matchLabelExpressions: [{ key: 'zone', values: ['a'] }] }] },
  ),
  ...patches(
    'pvc one',
    spec({ resources: { requests: { storage: '8Gi' } } }),
    spec({ accessModes: ['ReadWriteMany'] }),
    spec({ volumeName: 'two' }),
    spec({ storageClassName: null }),
  ),
  ...patches('pvc two', ...['8Gi', '6Gi', '1Gi'].map((size) => spec({ resources: { requests: { storage: size } } }))),
  ...patches(
    'pvc waits',
    spec({ resources: { requests: { storage: '2Gi' } } }),
    spec({ selector: { matchLabels: { a: 'b' } } }),
    spec({ storageClassName: 'none' }),
    spec({ storageClassName: 'other' }),
    spec({ volumeName: 'none' }),
  ),
  ...patches(
    'pv one',
    spec({ nodeAffinity: { required: inZones('a', 'b') } }),
    spec({ nodeAffinity: null }),
    spec({ csi: { volumeHandle: 'other' } }),
    spec({ volumeMode: 'Block' }),
    spec({ capacity: { storage: '6Gi' }, accessModes: ['ReadWriteOnce', 'ReadWriteMany'] }),
    spec({ persistentVolumeReclaimPolicy: 'Delete' }),
  ),
  ...patches('pv two', spec({ nodeAffinity: { required: inZones('b') } })),
  ...each(`
    delete pv two --wait=false
    get pv two -o name
  `),
  ...patches('pv two', op('remove', '/metadata/finalizers')),
  ...each('get pv two -o name'),
];

const classes = [
  given('create', object('RuntimeClass', 'kata', { handler: 'kata' })),
  ...patches('runtimeclass kata', { overhead: { podFixed: { cpu: '1' } } }, { handler: 'other' }),
  ...each('get runtimeclass kata'),
  ...tried(`
    create priorityclass usual --value=5 --global-default
    create priorityclass second --value=6 --global-default
    create priorityclass second --value=6
    create priorityclass system-cluster-critical --value=2000000000
    delete priorityclass system-cluster-critical
    label priorityclass system-cluster-critical a=b
    label pod free a=b
    run late --image=app:1
  `),
  shown('pod late', '.spec.priorityClassName', '.spec.priority'),
  ...patches('pc second', { value: 7 }, { preemptionPolicy: 'Never' }, { globalDefault: true }),
  ...tried(`
    delete priorityclass usual
    label pod late a=b
  `),
  ...patches('pc second', { globalDefault: true }),
];

const limits = [
  given(
    'create',
    object('Namespace', 'small'),
    ...[
      { type: 'Container', min: { cpu: '100m' }, maxLimitRequestRatio: { cpu: '4' }, default: { cpu: '400m' } },
      { type: 'Pod', min: { memory: '1Gi' }, max: { memory: '2Gi' } },
      { type: 'PersistentVolumeClaim', min: { storage: '1Gi' }, max: { storage: '2Gi' } },
    ].map((item, at) => object('LimitRange', `range-${at}`, spec({ limits: [item] }), { namespace: 'small' })),
  ),
  shown('limits range-0 -n small', '.spec'),
  ...[
    pod('p'),
    pod('p', asking({ memory: '1Gi' })),
    pod('p', asking(undefined, { memory: '1Gi' })),
    pod('p', asking(undefined, { memory: '3Gi' })),
    pod('p', asking({ memory: '512Mi' }, { memory: '1Gi' })),
    pod('p', asking({ cpu: '50m' }, { memory: '1Gi' })),
    pod('p', asking({ cpu: '500m' }, { memory: '1Gi' })),
    pod('p', asking({ cpu: '100m' }, { cpu: '1', memory: '1Gi' })),
    pod('p', {
      containers: ['a', 'b'].map((name) => container({ name, resources: { limits: { memory: '1536Mi' } } })),
    }),
    pod('p', { containers: ['a', 'b'].map((name) => container({ name, resources: { limits: { memory: '768Mi' } } })) }),
    ...['512Mi', '2Gi', '3Gi'].map((storage) => claim('c', { resources: { requests: { storage } } })),
  ].map((one) => given('create -n small --dry-run=server', one)),
];

const binding = (name: string, target: string): Case =>
  given('create', object('Binding', name, { target: { kind: 'Node', name: target } }));

const bindings = [
  given('create', pod('manual', { schedulerName: 'none' }), pod('shut', { schedulingGates: [{ name: 'wait' }] })),
  { ...binding('manual', 'n2'), says: 'created' },
  shown('pod manual', '.spec.nodeName', '.status.phase'),
  binding('manual', 'n1'),
  binding('shut', 'n1'),
  binding('nothing', 'n1'),
];

const security = [
  given('create', object('Namespace', 'safe', {}, { labels: { 'pod-security.kubernetes.io/enforce': 'baseline' } })),
  ...[{}, { hostNetwork: true }, ports({ containerPort: 80 }), ports({ containerPort: 80, hostPort: 80 })].map(
    (fields) => given('create -n safe --dry-run=server', pod('p', fields)),
  ),
];

/** What the API server fills in, and what it refuses to create or change. */
export const VALIDATION: Case[] = [
  given('create', node('n1', 'a'), node('n2', 'b')),
  ...newPods,
  ...newObjects,
  ...defaults,
  ...workloads,
  ...jobs,
  ...pods,
  ...storage,
  ...classes,
  ...limits,
  ...bindings,
  ...security,
];
