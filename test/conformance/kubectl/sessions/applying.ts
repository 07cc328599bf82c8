import { each, given, patches, shown, tried, type Case } from '../cases';
import { asking, claim, container, inTemplate, job, node, object, ON_N1, pod, workload } from '../objects';

const POD = '.spec.template.spec';
const web = (spec: object = {}, podSpec: object = {}): object => workload('Deployment', 'web', spec, podSpec);
const part = (name: string, spec: object): object => object('Deployment', name, { spec });
const tolerating = (key: string): object => ({ tolerations: [{ key, operator: 'Exists' }] });
const history = (name: string): Case[] => each(`rollout history deploy/${name}`);

const threeWay = [
  given('apply', web({ replicas: 2 }, { ...tolerating('a'), ...asking({ cpu: '1', memory: '1Gi' }) })),
  given('apply', web({ replicas: 2 }, { ...tolerating('a'), ...asking({ cpu: '1000m', memory: '1024Mi' }) })),
  ...patches('deploy web', inTemplate({ ...ON_N1, containers: [container({ name: 'side' })] })),
  given('apply', web({}, { ...tolerating('b'), ...asking({ cpu: '1' }) })),
  shown('deploy web', '.spec.replicas', `${POD}.nodeSelector`, `${POD}.tolerations`, `${POD}.containers[*].resources`),
  ...each('scale deploy web --replicas=3'),
  given('apply', web({}, { nodeSelector: null })),
  shown('deploy web', '.spec.replicas', `${POD}.nodeSelector`, `${POD}.tolerations`, `${POD}.containers[*].name`),
  given('apply', web({}, { containers: [container({ name: 'renamed' })] })),
  shown('deploy web', `${POD}.containers[*].name`),
  given('apply', web({ strategy: { type: 'Recreate' } })),
  shown('deploy web', '.spec.strategy'),
  given('apply', web()),
  shown('deploy web', '.spec.strategy'),
  given('apply', part('web', { replicas: 4 })),
  given('apply', part('nothing', { replicas: 4 })),
  ...history('web'),
  ...each('create deployment made --image=app:1 --replicas=2'),
  given('apply', part('made', { replicas: 4 })),
  given('apply', part('made', { template: { spec: ON_N1 } })),
  shown('deploy made', '.spec.replicas', `${POD}.nodeSelector`, `${POD}.containers[*].name`),
  given('apply', workload('Deployment', 'made')),
  shown('deploy made', `${POD}.nodeSelector`, `${POD}.containers[*].name`),
  given('create --save-config', workload('Deployment', 'saved', { replicas: 2 }, ON_N1)),
  given('apply', workload('Deployment', 'saved')),
  shown('deploy saved', '.spec.replicas', `${POD}.nodeSelector`),
];

const withEnv = (value: string, more: object = {}): object =>
  workload('Deployment', 'env', { replicas: 0 }, { containers: [container({ env: [{ name: 'A', value }] })], ...more });

const droppedFields = [
  given('apply', withEnv('one')),
  given('apply', withEnv('one', { dnsPolicy: 'ClusterFirst', securityContext: {} })),
  ...history('env'),
  ...each(`
    rollout restart deploy/env
    set env deploy/env B=added
  `),
  given('apply', withEnv('one')),
  ...history('env'),
  given('apply', withEnv('two')),
  ...each(`
    set serviceaccount deploy/env builder
    set serviceaccount deploy/env builder
  `),
  ...history('env'),
  { ...each('rollout history deploy/env --revision=1')[0], says: 'app:1' },
  ...tried('rollout history deploy/env --revision=9'),
];

const plain = workload('Deployment', 'plain', { replicas: 0 });

const variables = [
  given('apply', plain),
  ...['A-', 'A=1', 'A-', 'A=1', 'A=2', 'B=1', 'A=2', 'B-', 'A=1'].flatMap((change) =>
    each(`set env deploy/plain ${change}`),
  ),
  ...history('plain'),
  ...patches('deploy plain', inTemplate({ hostname: 'one' })),
  ...each('set env deploy/plain A=1'),
  given('apply', plain),
  given('apply', workload('Deployment', 'plain', { replicas: 0 }, { subdomain: 'two' })),
  ...each('set env deploy/plain A=1'),
  given('apply', plain),
  ...history('plain'),
];

const nodes = [
  given(
    'apply',
    object('Node', 'n1', { spec: { taints: [{ key: 'a', effect: 'PreferNoSchedule' }] } }, { labels: { a: 'b' } }),
  ),
  ...each('label node n1 c=d'),
  shown('node n1', '.metadata.labels', '.spec.taints', '.status.allocatable'),
  given('apply', object('Node', 'n1', { spec: { unschedulable: true } })),
  // The recorder runs no controller that would add the taint.
  { ...shown('node n1', '.metadata.labels', '.spec', '.status.allocatable'), says: '[] [{"taints"' },
  {
    ...given('apply', object('Node', 'n1', {}, { labels: { 'kubernetes.io/hostname': 'n1', c: null } })),
    says: 'configured',
  },
  shown('node n1', '.metadata.labels', '.spec'),
  given('apply --server-side', object('Node', 'n2', {}, { labels: { a: 'b' } })),
  given('apply --server-side', object('Node', 'n2', {}, { labels: { 'topology.kubernetes.io/zone': 'c' } })),
  given('apply --server-side', object('Node', 'n2')),
  shown('node n2', '.metadata.labels'),
];

const api = (spec: object = {}, podSpec: object = {}): object => workload('Deployment', 'api', spec, podSpec);

const serverSide = [
  given('apply --server-side', api({ replicas: 2 }, ON_N1)),
  given('apply --server-side', api({ replicas: 3 })),
  shown('deploy api', '.spec.replicas', `${POD}.nodeSelector`),
  ...each('scale deploy api --replicas=4'),
  given('apply --server-side', api({ replicas: 3 })),
  given('apply --server-side', api({ replicas: 4 })),
  given('apply --server-side', api()),
  shown('deploy api', '.spec.replicas'),
  given('apply --server-side --force-conflicts', api({ replicas: 2 })),
  given('apply --server-side --field-manager=other', part('api', { template: { spec: tolerating('a') } })),
  given('apply --server-side --field-manager=other', part('api', { replicas: 1 })),
  given('apply --server-side', api()),
  shown('deploy api', '.spec.replicas', `${POD}.tolerations`),
  given('apply --server-side', api({ strategy: { type: 'Recreate' } })),
  given('apply --server-side', web({ replicas: 3 }, { containers: [container({ image: 'app:2' })] })),
  shown('deploy web', '.spec.replicas', `${POD}.containers[*].image`),
  given('apply', api({}, ON_N1)),
  shown('deploy api', '.spec.replicas', `${POD}.nodeSelector`),
  given('apply --force-conflicts', api()),
  given('apply', workload('Deployment', 'moved', { strategy: { type: 'RollingUpdate' } })),
  given('apply --server-side', workload('Deployment', 'moved', { strategy: { type: 'Recreate' } })),
  given('apply', workload('Deployment', 'bare', { replicas: 2 }, ON_N1)),
  given('apply --server-side', workload('Deployment', 'bare', { strategy: { type: 'Recreate' } })),
  given('apply --server-side', workload('Deployment', 'bare')),
  shown('deploy bare', '.spec.replicas', '.spec.strategy', `${POD}.nodeSelector`),
];

const lettered = (letters: string): object => ({ containers: [...letters].map((name) => container({ name })) });

/** Each pair has the containers that are there, and those that are given. */
const ORDERS = ['a n', 'ab nb', 'ab an', 'abc nbm', 'axbyc ca', 'axbyc cnam', 'xayb bna', 'xaybzc bcna', 'axby nab'];

const ordering = ORDERS.flatMap((pair, index) => {
  const [live, wanted] = pair.split(' ').map(lettered);
  const [server, client, patched] = ['server', 'client', 'patched'].map((how) => `${how}-${index}`);
  const idle = (name: string, podSpec: object): object => workload('Deployment', name, { replicas: 0 }, podSpec);
  return [
    given('create', ...[server, client, patched].map((name) => idle(name, live))),
    given('apply --server-side', idle(server, wanted)),
    given('apply', idle(client, wanted)),
    ...patches(`deploy ${patched}`, inTemplate(wanted)),
    ...[server, client, patched].map((name) => shown(`deploy ${name}`, `${POD}.containers[*].name`)),
  ];
});

const replacing = [
  given('create', pod('solo', ON_N1), job('once', { suspend: true }), claim('data')),
  given('apply', pod('solo', ON_N1)),
  given('replace', pod('solo', ON_N1)),
  given('apply', pod('solo', asking({ cpu: '1' }))),
  given('replace --force', pod('solo', { nodeName: 'n2' })),
  shown('pod solo', '.spec.nodeName'),
  given('replace --force', pod('solo', { nodeName: 'n1' })),
  given('replace --force', pod('fresh', ON_N1)),
  given('replace --grace-period=1', pod('fresh', ON_N1)),
  given('apply', job('once', { suspend: true }, asking({ cpu: '1' }))),
  given('replace --force', job('once', { suspend: true }, asking({ cpu: '1' }))),
  given('apply --force', job('once', { suspend: true }, asking({ cpu: '2' }))),
  shown('job once', `${POD}.containers[*].resources`),
  given('replace --force', claim('data', { storageClassName: 'other' })),
  given('replace --force', web({ selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['web'] }] } })),
  ...history('web'),
  given('replace', part('web', { replicas: 2 })),
  given('replace', object('Node', 'n2', {}, { labels: { only: 'this' } })),
  shown('node n2', '.metadata.labels', '.status.allocatable'),
];

const dryRuns = [
  given('apply --dry-run=server', api({ replicas: 9 })),
  given('apply --dry-run=client', api({ replicas: 9 })),
  given('apply --dry-run=server', workload('Deployment', 'dry')),
  given('apply --dry-run=server -o jsonpath={.spec.strategy}', workload('Deployment', 'dry')),
  given('apply --dry-run=server --server-side', workload('Deployment', 'dry')),
  given('apply --dry-run=server', pod('solo', asking({ cpu: '1' }))),
  given('apply --dry-run=client', pod('solo', asking({ cpu: '1' }))),
  given('replace --dry-run=server', api({ replicas: 9 })),
  given('delete --dry-run=server', api()),
  { ...given('diff', api({ replicas: 9 })), says: '+ .spec.replicas: 9' },
  given('diff', api({}, ON_N1)),
  ...tried(`
    create deployment api --image=app:1 --dry-run=server
    create deployment dry --image=app:1 --dry-run=server
    run dry --image=app:1 --dry-run=server -o jsonpath={.spec.tolerations}
    scale deploy api --replicas=9 --dry-run=server
    label deploy api a=b --dry-run=server
    annotate pod solo controller.kubernetes.io/pod-deletion-cost=5 --dry-run=client
    taint node n1 a=b:NoExecute --dry-run=server
    set image deploy/api main=app:9 --dry-run=server
    set resources deploy/api --requests=cpu=9 --dry-run=client -o name
    patch deploy api -p '{"spec":{"replicas":9}}' --dry-run=server
    patch deploy api -p '{"spec":{"strategy":{"type":"Recreate"}}}' --dry-run=server
    patch deploy api -p '{"spec":{"replicas":9}}' --dry-run=client -o jsonpath={.spec.replicas}
    delete pod solo --dry-run=server
    delete pod solo --dry-run=client
    cordon n1 --dry-run=server
    drain n1 --pod-selector=app=solo --dry-run=client
    drain n1 --pod-selector=app=solo --force --dry-run=client
    drain n1 --pod-selector=app=solo --force --dry-run=server
    rollout undo deploy/api --dry-run=server
    get deploy dry
    get pod solo -o name
  `),
  shown('deploy api', '.spec.replicas', '.metadata.labels', `${POD}.containers[*].image`),
  shown('node n1', '.spec'),
];

const labelled = (name: string, team: string): object => ({
  ...workload('Deployment', name, { replicas: 0 }),
  metadata: { name, labels: { team } },
});

const pruning = [
  given('apply', labelled('one', 'a'), labelled('two', 'a'), labelled('three', 'b')),
  given('create', labelled('four', 'a')),
  given('apply -l team=b', labelled('five', 'a'), labelled('three', 'b')),
  given('apply -l team=c', labelled('five', 'a')),
  given('apply --prune', labelled('one', 'a')),
  given('apply --prune -l team=a --dry-run=server', labelled('one', 'a')),
  given('apply --prune -l team=a', labelled('one', 'a')),
  ...each('get deploy -l team -o name'),
];

const pipedIn = tried(`
  create namespace lab --dry-run=client -o yaml | kubectl apply -f -
  create deployment app --image=app:1 --replicas=2 --dry-run=client -o yaml | kubectl apply -n lab -f -
  create deployment app --image=app:1 --replicas=3 --dry-run=client -o json | kubectl apply -n lab -f -
  get deploy app -n lab -o yaml | kubectl replace -f -
  get deploy app -n lab -o yaml | kubectl replace --force -f -
  get deploy app -n lab
  get pod solo -o yaml | kubectl replace --force -f -
  get pod solo
  get job once -o json | kubectl replace --force -f -
  get pod nothing -o yaml | kubectl apply -f -
  get pods -l app=fresh -o yaml | kubectl delete -f -
  get nodes -o name | xargs kubectl cordon
  get nodes --no-headers | awk '{print $1}' | xargs -n1 kubectl uncordon
  get deploy -n lab -o name | xargs -I{} kubectl scale {} -n lab --replicas=1
  get pods -l nothing=here -o name | xargs -r kubectl delete
`);

/** Manifests: how they are merged, replaced and tried out. */
export const APPLYING: Case[] = [
  given('create', node('n1', 'a'), node('n2', 'b')),
  ...threeWay,
  ...droppedFields,
  ...variables,
  ...nodes,
  ...serverSide,
  ...replacing,
  ...dryRuns,
  ...pruning,
  ...pipedIn,
  ...ordering,
];
