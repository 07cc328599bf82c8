import { describe, expect, it } from 'vitest';
import { samplesOf } from '../../../src/cluster/addons/load/samples';
import { simulate } from '../../../src/library';
import { runReading } from '../../../src/scenario/checks/runReading';
import { exportAs } from '../../../src/scenario/exports';
import { deployment, node, play, scenario } from '../builders';

const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'checkout' };
const cpu = (target) => ({ type: 'Resource', resource: { name: 'cpu', target } });
const hpa = (spec = {}, apiVersion = 'autoscaling/v2', metadata = {}) => ({
  apiVersion,
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'checkout', ...metadata },
  spec: { scaleTargetRef, maxReplicas: 10, ...spec },
});
const HALF = { metrics: [cpu({ type: 'Utilization', averageUtilization: 50 })] };
const QUEUE = { type: 'External', external: { metric: { name: 'queue' }, target: { type: 'Value', value: 30 } } };
const BASE = [node('a', { cpu: '16' }), deployment('checkout', 2, { cpu: '1' })];
const demand = (amount, over = undefined) => ({ demand: { workload: 'checkout', cpu: amount, over } });
const sizeAfter = (objects, steps = [], head = {}) =>
  play([...BASE, ...objects], steps, head).podsOf('checkout').length;

describe('without a demand', () => {
  it.each([
    ['rises to its minimum at once', { minReplicas: 5 }, [], 5],
    ['falls to its maximum at once', { maxReplicas: 1 }, [], 1],
    ['stays as it is while time passes', {}, [{ wait: '24h' }], 2],
    ['undoes a scale beyond its bounds', {}, ['kubectl scale deploy checkout --replicas=14'], 10],
    ['is switched off at zero', { minReplicas: 3 }, ['kubectl scale deploy checkout --replicas=0'], 0],
    ['follows a patch', {}, [`kubectl patch hpa checkout -p '{"spec":{"minReplicas":4}}'`], 4],
  ])('a workload %s', (_, spec, steps, size) => expect(sizeAfter([hpa(spec)], steps)).toBe(size));

  it('two HPAs with bounds that exclude each other come to rest', () => {
    const { replay } = play([...BASE, hpa({ minReplicas: 5 }), hpa({ maxReplicas: 3 }, undefined, { name: 'other' })]);
    expect(replay.cluster.state.get('unsettled')).toBeNull();
    expect(runReading(replay, 'kubectl describe hpa other').output).toContain('AmbiguousSelector');
  });
});

describe('with a demand', () => {
  it.each([
    ['nothing happens until time passes', [demand(4)], 2],
    ['it doubles at the first sync', [demand(4), { wait: '15s' }], 4],
    ['it ends where the pods are half busy', [demand(4), { wait: '8760h' }], 8],
    ['it stays up within the window', [demand(4, '1h'), demand(1, '4m45s')], 8],
    ['it comes down after the window', [demand(4, '1h'), demand(1, '5m')], 2],
    ['it follows a curve', [demand([1, 3], '1h')], 6],
    ['it undoes a scale by hand', [demand(4, '1h'), 'kubectl scale deploy checkout --replicas=3', 'sleep 1m'], 8],
    ['it lets go once deleted', [demand(4, '1h'), 'kubectl delete hpa checkout', demand(1, '1h')], 8],
  ])('%s', (_, steps, size) => expect(sizeAfter([hpa(HALF)], steps)).toBe(size));

  it('no pod uses more than its limit', () => {
    const limited = 'kubectl set resources deploy checkout --limits=cpu=1';
    const { replay } = play([...BASE, hpa(HALF)], [limited, demand(50, '15s')]);
    expect(runReading(replay, 'kubectl get hpa').output).toContain('cpu: 100%/50%');
  });

  it.each([
    ['1.34', 3],
    ['1.35', 2],
  ])('on %s an HPA with a tolerance of its own has %i pods', (release, size) => {
    const tolerant = hpa({ ...HALF, behavior: { scaleUp: { tolerance: 0.5 } } });
    expect(sizeAfter([tolerant], [demand('1300m', '1m')], { release })).toBe(size);
  });

  it('pods stay Pending for as long as their nodes take to boot', () => {
    const nodeGroups = [{ name: 'pool', count: 1, min: 1, max: 5, allocatable: { cpu: 2, memory: '8Gi' } }];
    const { replay } = play([BASE[1], hpa(HALF)], [demand(2, '10m')], { nodeGroups });
    const samples = samplesOf(replay.cluster).items;
    const short = samples.filter(({ pending }) => pending > 0).map(({ waited }) => waited);
    expect([short[0], short.at(-1)]).toEqual([25, 75]);
    expect(samples.at(-1)).toMatchObject({ nodes: 2, pending: 0, workloads: [{ replicas: 4, ready: 4 }] });
  });

  it('it survives Anonymise', async () => {
    const average = hpa({ metrics: [cpu({ type: 'AverageValue', averageValue: '500m' })] });
    const { replay } = play([...BASE, average], [demand([1, '3500m'], '10m'), { wait: '1m' }]);
    const file = await exportAs(replay, 'scenario', { anonymous: true });
    expect(file).not.toContain('checkout');
    expect((await simulate(file)).pods).toHaveLength(7);
  });

  it.each([
    [{ workload: 'checkout' }, 'needs cpu or memory'],
    [{ workload: 'checkout', cpu: [1, 2] }, 'needs its duration'],
    [{ workload: 'checkout', cpu: '-1' }, 'must be a quantity'],
    [{ workload: 'checkout', cpu: 1, over: '200h' }, 'at most a week'],
  ])('the step %j is refused', (step, why) => expect(() => scenario(BASE, [{ demand: step }])).toThrow(why));

  it('a step for a workload that is not there fails', () => {
    const { replay } = play(BASE, [{ demand: { workload: 'gone', cpu: 1 } }]);
    expect(replay.played[0].error).toContain('no workload with replicas named gone');
  });
});

it.each([
  ['no demand', HALF, [], 'no demand for cpu is set'],
  ['a demand that it has not seen', HALF, [demand(2)], 'no time has passed'],
  ['another metric beside', { metrics: [...HALF.metrics, QUEUE] }, [demand(2, '1m')], 'not simulated'],
  [
    'a demand for the wrong resource',
    HALF,
    [{ demand: { workload: 'checkout', memory: '1Gi', over: '1m' } }],
    'for cpu',
  ],
  ['a demand', HALF, [demand(2, '1m')], null],
])('an expectation about an HPA with %s', async (_, spec, steps, doubt) => {
  const objects = [...BASE, hpa(spec)];
  const { expectations } = await simulate({ version: 1, objects, steps, expect: [{ placed: { max: 4 }, pending: 0 }] });
  expect(expectations).toMatchObject([{ holds: !doubt, doubt: doubt && expect.stringContaining(doubt) }]);
});

describe('kubectl get hpa', () => {
  const targets = (objects, steps = []) =>
    runReading(play([...BASE, ...objects], steps).replay, 'kubectl get hpa --no-headers').output.split(/ {2,}/)[2];
  const annotations = {
    'autoscaling.alpha.kubernetes.io/metrics':
      '[{"type":"Resource","resource":{"name":"memory","targetAverageValue":"1Gi"}}]',
    'autoscaling.alpha.kubernetes.io/behavior':
      '{"ScaleUp":{"SelectPolicy":"Disabled","Policies":null},"ScaleDown":null}',
  };
  const v1 = hpa({ targetCPUUtilizationPercentage: 60 }, 'autoscaling/v1', { annotations });

  it.each([
    ['--max=5', 'cpu: <unknown>/80%'],
    ['--max=5 --cpu-percent=60', 'cpu: <unknown>/60%'],
    ['--max=5 --cpu=70% --memory=200', 'cpu: <unknown>/70%, memory: <unknown>/200Mi'],
    ['--max=5 --cpu=500', 'cpu: <unknown>/500m'],
  ])('after autoscale %s', (flags, shown) =>
    expect(targets([], [`kubectl autoscale deploy checkout ${flags}`])).toBe(shown),
  );

  it('reads what v1 keeps in annotations', () => {
    expect(targets([v1])).toBe('memory: <unknown>/1Gi, cpu: <unknown>/60%');
    expect(sizeAfter([v1], [demand(9, '5m')])).toBe(2);
  });

  it('reads v2beta1', () => {
    const metrics = [{ type: 'Pods', pods: { metricName: 'requests', targetAverageValue: '1k' } }];
    expect(targets([hpa({ metrics }, 'autoscaling/v2beta1')])).toBe('<unknown>/1k');
  });
});
