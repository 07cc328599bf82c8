import { nodes, scenarioOf, workloads, WORKLOADS } from './clusters';
import { timeCommand, timeRun } from './command';
import { dumpOf } from './dump';
import { timeRealScheduler } from './realScheduler';

const NODES = nodes(5000);
const PODS = 20_000;

const whole = (number) => Math.round(number).toLocaleString('en');
const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${whole(megabytes)} MB`;

export async function* measureThroughput({ binaries }) {
  for (const workload of WORKLOADS) {
    const sets = workloads(PODS, { workload });
    const real = binaries && (await timeRealScheduler(binaries, NODES, sets));
    const ours = timeRun(scenarioOf([...NODES, ...sets]), PODS).seconds - timeRun(scenarioOf(NODES), 0).seconds;
    const against = real ? `, ${whole(real / ours)} times the real ${whole(PODS / real)}` : '';
    yield {
      benchmark: `5,000 nodes, 20,000 pods, ${workload}`,
      measured: `${whole(PODS / ours)} pods/s${against}`,
      target: '200 times the real scheduler',
      met: real ? real / ours >= 200 : null,
    };
  }
}

export function* measureGrowth() {
  const [small, large] = [15_000, 150_000].map((pods) => timeRun(scenarioOf([...NODES, ...workloads(pods)]), pods, 3));
  const ratio = large.seconds / small.seconds;
  yield {
    benchmark: '5,000 nodes: 150,000 pods against 15,000',
    measured: `${cost(large)} against ${cost(small)}: ${ratio.toFixed(1)} times`,
    target: '12 times the time, 1 GB',
    met: ratio <= 12 && large.megabytes < 1000,
  };
}

export function* measureDumps() {
  const [small, large] = [10, 100]
    .map(dumpOf)
    .map(({ text, pods }) => ({ size: text.length, ...timeRun(text, pods, 3) }));
  const ratios = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  yield {
    benchmark: `A JSON dump: ${whole(large.size / 1e6)} MB against ${whole(small.size / 1e6)} MB`,
    measured: `${cost(large)} against ${cost(small)}: ${ratios.map((one) => one.toFixed(1)).join(' and ')} times`,
    target: '12 times the time and memory',
    met: Math.max(...ratios) <= 12,
  };
}

export function* measureOdds() {
  const scenario = scenarioOf([...nodes(7), ...workloads(300, { kind: 'Deployment', replicas: 50 })]);
  const { seconds } = timeCommand('odds', scenario, ['--runs', '1000'], 3);
  yield {
    benchmark: '1,000 seeds of 7 nodes and 300 pods',
    measured: `${seconds.toFixed(2)} s`,
    target: '5 s',
    met: seconds < 5,
  };
}
