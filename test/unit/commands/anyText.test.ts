import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VERBS } from '../../../src/commands/verbs';
import { LocalEngine } from '../../../src/worker/engine';
import { node, pod, scenarioOf, workload } from './console';

const SCENARIO = scenarioOf([
  node('n1'),
  node('n2'),
  workload('Deployment', 'web', { replicas: 2 }),
  workload('StatefulSet', 'db'),
  workload('DaemonSet', 'logs'),
  pod('solo'),
]);

const oneOf = (words) => fc.constantFrom(...words.split(/\s+/));
const quoted = (text) => `'${text.replaceAll("'", '')}'`;

const KEYS =
  oneOf(`spec metadata status kind name labels annotations template containers resources requests replicas taints
  volumes strategy selector nodeName creationTimestamp ownerReferences profile __proto__ constructor $patch $retainKeys 0 -`);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 5 },
    fc.constantFrom(null, true, 0, 2, -1, 1.5, '', 'main', 'delete', 'replace', 'Policy', '__proto__'),
    fc.array(tie('json'), { maxLength: 2 }),
    {
      weight: 4,
      arbitrary: fc.array(fc.tuple(KEYS, tie('json')), { minLength: 1, maxLength: 2 }).map(Object.fromEntries),
    },
  ),
}));
const pointer = fc.array(KEYS, { maxLength: 3 }).map((keys) => keys.map((key) => `/${key}`).join(''));
const operation = fc.record({
  op: oneOf('add remove replace move copy test'),
  path: pointer,
  from: pointer,
  value: json,
});
const asWord = (value) => quoted(JSON.stringify(value));

const target =
  oneOf(`node/n1 n1 deploy/web sts/db ds/logs pod/solo scheduler/cluster ns/default pods nodes all events ns rs
  __proto__ constructor pod/__proto__ / ,`);
const value = fc.oneof(
  oneOf(`0 1 3 -1 99999999999999999999 5s 99999999999h 50% true a=b a- a=b:NoExecute cpu=1 main=a *=a __proto__ __proto__=a
    constructor=a constructor- wide yaml json name client status A:.a jsonpath={.items[0]} custom-columns=A:.spec .spec = ''`),
  fc.string().map(quoted),
  json.map(asWord),
);
const verbLine = fc.constantFrom(...VERBS).chain(({ names, flags }) => {
  const flag = fc
    .constantFrom('namespace', ...Object.keys(flags))
    .chain((name) =>
      flags[name]?.type === 'switch' ? fc.constant(`--${name}`) : value.map((text) => `--${name}=${text}`),
    );
  return fc
    .tuple(
      fc.constantFrom(...names),
      fc.oneof(target, value),
      fc.array(value, { maxLength: 1 }),
      fc.array(flag, { maxLength: 2 }),
    )
    .map((words) => `k ${words.flat().join(' ')}`);
});
const patchLine = fc
  .oneof(
    fc.tuple(target, oneOf('merge strategic'), json),
    fc.tuple(target, fc.constant('json'), fc.array(operation, { maxLength: 2 })),
  )
  .map(([subject, type, patch]) => `k patch ${subject} --type=${type} -p ${asWord(patch)}`);
const heredocLine = fc
  .tuple(oneOf('apply create replace delete'), fc.constantFrom(...SCENARIO.objects), json)
  .map(([verb, object, noise]) => `k ${verb} -f - <<'EOF'\n${JSON.stringify({ ...object, ...noise })}\nEOF`);
const debris = fc
  .array(
    fc.oneof(
      oneOf(`k get pods grep sort awk ' " \\ | && ; << <<EOF EOF $ $' # > -- - ( [ * “`),
      fc.constantFrom(' ', ' ', '\n', '\r'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    ),
    { size: 'medium' },
  )
  .map((parts) => parts.join(''));
const anyLine = fc.oneof(
  { weight: 4, arbitrary: verbLine },
  patchLine,
  heredocLine,
  debris,
  debris.map((text) => `k get pods | grep ${text}`),
);

test('no text makes the console throw, and the steps that it keeps replay alike', () => {
  const inherited = Object.getOwnPropertyNames(Object.prototype);
  let kept = 0;
  fc.assert(
    fc.property(fc.array(anyLine, { minLength: 10, maxLength: 10 }), (lines) => {
      const engine = new LocalEngine();
      engine.open(SCENARIO);
      const steps = [];
      for (const line of lines) {
        engine.complete(line);
        const answer = engine.run(steps.length, line);
        if (answer.ok) steps.push(...answer.steps);
        else expect(answer.problem.message).not.toBe('');
      }
      kept += steps.length;
      const state = (one) =>
        one.run(steps.length, 'k get all,nodes,ns -A -o yaml; k describe pods,nodes -A').entries[0];
      const again = new LocalEngine();
      again.open({ ...SCENARIO, steps });
      expect(state(again)).toEqual(state(engine));
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(kept).toBeGreaterThan(50);
  expect(Object.getOwnPropertyNames(Object.prototype)).toEqual(inherited);
});
