import { deployment } from '../unit/builders';
import { scenarioOf } from './clusters';
import { cost, timeOnce } from './command';
import { daemonSets, job, onWorkers, times } from './shapes';

const hpa = (name, minReplicas) => ({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  metadata: { name },
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name }, minReplicas, maxReplicas: minReplicas },
});

const cronJob = (name, parallelism) => ({
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  metadata: { name },
  spec: { schedule: '* * * * *', jobTemplate: { spec: job(name, { parallelism }).spec } },
});

const NODE_POOL = {
  apiVersion: 'karpenter.sh/v1',
  kind: 'NodePool',
  metadata: { name: 'default' },
  spec: { template: { spec: { requirements: [] } } },
};

const four = (make) => times(4, (index) => make(`app-${index}`)).flat();
const single = (name) => deployment(name, 1);

/** Small inputs that ask for more than 300,000 pods. */
export const OVER_THE_LIMIT = {
  '100 DaemonSets on 10,000 nodes': () => onWorkers(10_000, daemonSets(100)),
  'Jobs’ parallelism': () =>
    onWorkers(
      3,
      four((name) => job(name, { parallelism: 100_000 })),
    ),
  CronJobs: () =>
    onWorkers(
      3,
      four((name) => cronJob(name, 100_000)),
      [{ wait: '5m' }],
    ),
  'HPAs’ minimums': () =>
    onWorkers(
      3,
      four((name) => [single(name), hpa(name, 100_000)]),
    ),
  'a step that scales': () => onWorkers(3, four(single), ['kubectl scale deployment --all --replicas=100000']),
  'a CronJob’s pods that pile up in a day': () => onWorkers(3, [cronJob('batch', 1000)], [{ wait: '24h' }]),
  'an autoscaler’s nodes': () =>
    onWorkers(1, [...daemonSets(100), deployment('web', 9000, { cpu: '5' })], [], { max: 10_000 }),
  'an autoscaler’s nodes, only after several rounds': () =>
    onWorkers(1, [...daemonSets(40), deployment('web', 9000, { cpu: '9' })], [], { max: 10_000 }),
  'Karpenter’s nodes': () =>
    scenarioOf([...daemonSets(100), deployment('web', 9000, { cpu: '5' }), NODE_POOL], {
      instanceTypes: [{ name: 'large', capacity: { cpu: 16, memory: '64Gi' }, price: 1 }],
    }),
  'a step that adds nodes': () =>
    onWorkers(3, daemonSets(200), [{ pool: { name: 'worker', count: 2000 } }], { max: 2000 }),
};

export async function* measurePodLimit() {
  for (const [how, scenario] of Object.entries(OVER_THE_LIMIT)) {
    const result = await timeOnce('run', scenario(), ['--summary']);
    const refused = `${result.errors}${result.output}`.includes('pods that are simulated');
    yield {
      benchmark: `Past the limit on pods: ${how}`,
      measured: `${refused ? 'refused' : 'not refused'} in ${cost(result)}`,
      target: 'refused in 2 s',
      met: refused && result.seconds < 2,
    };
  }
}
