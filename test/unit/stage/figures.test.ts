import { sum } from 'd3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { obstaclesFor } from '../../../src/analysis/pods/obstacles';
import { hasEnded, isActive } from '../../../src/cluster/state/podRecord';
import { Replay } from '../../../src/scenario/replay';
import { layOut, FITTED } from '../../../src/ui/heatmap/layout';
import { matrixOf, valuesIn } from '../../../src/ui/heatmap/matrix';
import { drawnLanes, lanesOf } from '../../../src/ui/nodes/lanes';
import { pack } from '../../../src/ui/stage/columns/packing';
import { leadingRows, stageRows } from '../../../src/ui/stage/rows/rowOrder';
import { LocalEngine } from '../../../src/worker/engine';
import { RuledOut } from '../../../src/worker/protocol/ruledOut';
import { workloadKeyOf } from '../../../src/worker/views/rows';
import { troubles } from '../analysis/troubles';
import { deployment, node, scenario, ZONE } from '../builders';

const lastStep = fc.constantFrom(
  `kubectl label node node-0 ${ZONE}=c --overwrite`,
  `kubectl label node node-1 ${ZONE}-`,
  'kubectl delete node node-1',
  'kubectl taint node node-0 later:NoSchedule',
  'kubectl delete deploy,sts,ds,rs,job -l app=red',
  'kubectl scale deploy,sts -l app=red --replicas=5',
  'kubectl drain node-0 --ignore-daemonsets --force',
  { profile: 'HighNodeUtilization' },
);
const stories = fc.tuple(troubles, lastStep).map(([given, step]) => ({ ...given, steps: [...given.steps, step] }));

/** Where each active pod is, straight from the engine. */
function census({ cluster: { pods, objects } }) {
  return pods
    .all()
    .filter(isActive)
    .map((pod) => ({
      pod,
      key: `${pod.template.namespace}/${pod.name}`,
      workload: workloadKeyOf(objects, pod),
      node: pod.node,
      zone: objects.get('Node', '', pod.node ?? '')?.metadata.labels[ZONE] ?? null,
    }));
}

function check(property) {
  const { PROPERTY_SEED = 1, PROPERTY_RUNS = 60 } = process.env;
  const each = fc.property(stories, (given) => {
    const replay = new Replay(given);
    const engine = new LocalEngine();
    // Through the step before, so that what the views remember is tried too.
    engine.open(given, given.steps.length - 1);
    replay.goTo(given.steps.length - 1);
    const before = census(replay);
    replay.goTo(given.steps.length);
    property({ view: engine.goTo(given.steps.length), cluster: replay.cluster, before, after: census(replay) });
  });
  fc.assert(each, { seed: Number(PROPERTY_SEED), numRuns: Number(PROPERTY_RUNS), endOnFailure: true });
}

test('every cell and total, by node or summed by zone, is the engine’s count, and its change the difference of two', () => {
  let changes = 0;
  check(({ view, before, after }) => {
    const lanes = drawnLanes(lanesOf(view.nodes, ZONE, []));
    const rows = stageRows(view.workloads, { leading: leadingRows(view.workloads, new Map()), unfolded: false });
    for (const summed of [false, true]) {
      const matrix = matrixOf(view, lanes, ZONE, summed, rows);
      const inColumn = (column) => (one) =>
        summed ? one.zone === lanes[column].value : one.node === matrix.columns[column].node;
      const figures = (...tests) => {
        const [was, is] = [before, after].map((pods) =>
          pods.filter((one) => one.node && tests.every((holds) => holds(one))),
        );
        changes += Number(is.length !== was.length);
        return {
          pods: is.length,
          change: is.length - was.length,
          cpu: sum(is, ({ pod }) => pod.template.held.get('cpu')),
        };
      };
      expect(matrix.total).toMatchObject(figures());
      matrix.columns.forEach(({ total }, column) => expect(total).toMatchObject(figures(inColumn(column))));
      matrix.rows.forEach(({ members, total }, row) => {
        const inRow = (one) => members.some((member) => view.workloads[member].key === one.workload);
        expect(total).toMatchObject(figures(inRow));
        for (const measure of ['pods', 'change', 'cpu'])
          expect([...valuesIn(matrix, row, measure)]).toEqual(
            matrix.columns.map((_, column) => figures(inRow, inColumn(column))[measure]),
          );
        for (const measure of ['pods', 'change'])
          expect(valuesIn(matrix, row, measure, [1, Math.max(1, matrix.columns.length - 1)])).toEqual(
            valuesIn(matrix, row, measure).slice(1, -1),
          );
      });
      expect(matrix.rows.flatMap(({ members }) => members).sort()).toEqual([...view.workloads.keys()].sort());
    }
  });
  expect(changes).toBeGreaterThan(100);
});

test('a cell is hatched exactly when the scheduler’s own filters refuse the node for a taint or a selector', () => {
  let hatched = 0;
  check(({ view, cluster, after }) => {
    view.workloads.forEach(({ key, perNode, editable }, row) => {
      const sample = after.findLast(({ workload }) => workload === key)?.pod;
      if (!sample || perNode || !editable || !view.ruledOut[row] || !cluster.profileFor(sample.template)) return;
      for (const { node, obstacles } of obstaclesFor(cluster, sample)) {
        const column = view.nodes.findIndex(({ name }) => name === node.metadata.name);
        const { ready, unschedulable, unseen } = view.nodes[column];
        const bits = view.ruledOut[row][column];
        expect(!!(bits & RuledOut.selector)).toBe(obstacles.includes('selector'));
        if (ready && !unschedulable && !unseen) expect(!!(bits & RuledOut.taint)).toBe(obstacles.includes('taint'));
        hatched += Number(bits > 0);
      }
    });
  });
  expect(hatched).toBeGreaterThan(10);
});

test('each pod of a node is drawn once, with an area to scale, and none overlaps or leaves the stack', () => {
  let drawn = 0;
  check(({ view, cluster }) => {
    view.nodes.forEach(({ name, requested }, index) => {
      const own = cluster.pods.on(name).filter((pod) => !hasEnded(pod));
      expect(requested.cpu).toBe(sum(own, ({ template }) => template.held.get('cpu')));
      const scale = 0.02;
      const { boxes, weightless } = pack([view.pods.filter((pod) => pod.node === index)], 'cpu', scale, 40, 0);
      expect([...boxes.map(({ pod }) => pod), ...weightless].map((pod) => pod.name).sort()).toEqual(
        own.map((pod) => pod.name).sort(),
      );
      for (const [at, { pod, bottom, height, left, width }] of boxes.entries()) {
        expect(height * width).toBeCloseTo(cluster.pods.find(pod.key).template.held.get('cpu') * scale);
        expect(bottom + height).toBeLessThanOrEqual(requested.cpu * scale + 1e-6);
        const last = boxes[at - 1];
        if (last)
          expect(bottom >= last.bottom + last.height - 1e-6 || left >= last.left + last.width - 1e-6).toBe(true);
        drawn++;
      }
    });
  });
  expect(drawn).toBeGreaterThan(100);
});

test('the moves lead from the placement before a step to the one after, and the sentence counts them', () => {
  let moved = 0;
  check(({ view: { change, pending }, before, after }) => {
    const counts = new Map();
    const add = (workload, place, by) =>
      place && counts.set(`${workload} ${place}`, (counts.get(`${workload} ${place}`) ?? 0) + by);
    for (const { workload, node } of before) add(workload, node, 1);
    for (const { workload, node } of after) add(workload, node, -1);
    for (const { workload, pod, from, to } of change.moves) {
      add(workload, from, -1);
      add(workload, to, 1);
      if (pod) expect(after.find(({ key }) => key === pod).node).toBe(to);
      moved++;
    }
    expect([...counts].filter(([, count]) => count !== 0)).toEqual([]);
    const shifts = change.moves.filter(({ kind, workload }) => kind === 'moved' && !workload.includes('StatefulSet'));
    for (const { workload, to } of shifts)
      expect(shifts).not.toContainEqual(expect.objectContaining({ workload, from: to }));

    const said = (pattern) => Number(pattern.exec(change.outcome)?.[1] ?? 0);
    const made = (kind) => change.moves.filter((move) => move.kind === kind && (move.to || kind === 'removed')).length;
    expect([
      said(/(\d+) new pods? went/),
      said(/(\d+) Pending pods? went/),
      said(/(\d+) pods? moved/),
      said(/(\d+) pods? \w+ replaced/),
      said(/(\d+) pods? \w+ removed/),
    ]).toEqual(['added', 'placed', 'moved', 'replaced', 'removed'].map(made));
    expect(said(/(\d+) pods? \w+ (now|still) Pending/)).toBe(after.filter(({ node }) => !node).length);
    expect(sum(pending, ({ count }) => count)).toBe(after.filter(({ node }) => !node).length);
    if (change.outcome.includes('No pod moved')) expect(change.moves).toEqual([]);
  });
  expect(moved).toBeGreaterThan(20);
});

test.each([
  ['kubectl scale deploy/web --replicas=3', 'web 2 → 3', /^1 new pod went to n\d\.$/],
  [`kubectl label node n1 ${ZONE}=west --overwrite`, 'n1 moved to west', /^No pod moved\.$/],
  ['kubectl taint node n1 a=b:NoExecute', 'n1 got a=b:NoExecute', /^1 pod was replaced\./],
  ['kubectl delete node n1 n2', 'n1 and n2 deleted', /^2 pods are now Pending\.$/],
  ['kubectl drain n1', 'n1 cordoned', /^1 pod was replaced\.$/],
  ['kubectl rollout restart deploy/web deploy/idle', 'Restart web and 1 more', /^2 pods were replaced/],
  ['kubectl scale deploy web idle --replicas=1', 'idle 0 → 1 and web 2 → 1', /^1 new pod went/],
  [{ demand: { workload: 'web', cpu: '3' } }, 'Load on web: 3 CPU', /^No pod moved\.$/],
  ['kubectl delete deploy/web', 'Delete web', /^2 pods were removed\.$/],
])('%s', (step, action, outcome) => {
  const nodes = ['n1', 'n2'].map((name) => node(name, { zone: 'east' }));
  const { change } = new LocalEngine().open(
    scenario([...nodes, deployment('web', 2), deployment('idle', 0)], [step]),
  ).view;
  expect(change).toMatchObject({ action, outcome: expect.stringMatching(outcome) });
});

test('at any size the columns are equal and in sight, or else each is a whole lane', () => {
  const sizes = fc.array(fc.oneof(fc.integer({ min: 0, max: 9 }), fc.integer({ min: 10, max: 2000 })), {
    minLength: 1,
    maxLength: 8,
  });
  const property = fc.property(sizes, fc.integer({ min: 240, max: 1500 }), (counts, width) => {
    const lanes = counts.map((count, at) => ({ value: String(at), title: String(at), nodes: Array(count).fill(0) }));
    const { columns, summed, step, length } = layOut(lanes, width, FITTED, false);
    expect(columns).toHaveLength(summed ? counts.filter(Boolean).length : sum(counts));
    columns.forEach(({ x, width }, at) => {
      expect(width).toBe(step);
      expect(x).toBeGreaterThanOrEqual(at ? columns[at - 1].x + step - 1e-6 : 0);
    });
    if (!summed) expect(length).toBe(width);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
