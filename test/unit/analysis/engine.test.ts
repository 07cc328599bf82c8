import { expect, test } from 'vitest';
import { AnalysisEngine } from '../../../src/worker/analysisEngine';
import { deployment, node, scenario } from '../builders';

const start = scenario([node('n1'), deployment('web', 1, { cpu: '3' })]);

test('findings follow the steps, forwards and back', async () => {
  const engine = new AnalysisEngine();
  const titles = async () => (await engine.ask(1, 'findings', [])).result.findings.map(({ title }) => title);
  engine.follow(start, 0, []);
  expect(await titles()).toEqual([]);
  engine.follow(null, 0, ['kubectl scale deploy/web --replicas=3']);
  expect(await titles()).toEqual(['2 pods of web are Pending']);
  engine.follow(null, 0, ['kubectl scale deploy/web --replicas=4']);
  expect(await titles()).toEqual(['3 pods of web are Pending']);
  engine.follow(null, 0, []);
  expect(await titles()).toEqual([]);
});

test('long work reports progress, and cancelling it lets the next question through', async () => {
  const engine = new AnalysisEngine();
  const heard = [];
  engine.follow(start, 0, []);
  engine.onProgress((id, progress) => {
    heard.push(progress);
    engine.cancel(id);
  });
  const [long, next] = [engine.ask(1, 'odds', [{}, 100_000]), engine.ask(2, 'variants', ['nonsense'])];
  expect(await long).toBeNull();
  expect(heard).toMatchObject([{ total: 100_000 }]);
  expect(await next).toMatchObject({ ok: false, problem: { message: expect.stringContaining('damaged') } });
});
