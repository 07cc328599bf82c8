import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/manifests/problem';
import { explain } from '../../src/scenario/why/explain';
import { readInputs } from '../../src/scenario/read';
import { Replay } from '../../src/scenario/replay';
import { table } from './recording';

const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'probe' }, spec: { containers: [{ name: 'main' }] } };

function start(release, config, count = 1) {
  const nodeGroups = [{ name: 'node', count, allocatable: { cpu: '4', memory: '8Gi', pods: '110' } }];
  const files = [config, { version: 1, release, nodeGroups, objects: [pod] }].map((content, index) => ({
    name: `${index}.json`,
    content: JSON.stringify(content),
  }));
  return new Replay(readInputs(files).scenario);
}

describe('nodes evaluated', () => {
  test.each(table('sampling'))(
    '$release, $nodes nodes, $percentageOfNodesToScore and $profilePercentage percent, scoring $scoring',
    (row) => {
      const profile = {
        schedulerName: 'default-scheduler',
        percentageOfNodesToScore: row.profilePercentage ?? undefined,
        plugins: row.scoring ? undefined : { score: { disabled: [{ name: '*' }] } },
      };
      const version =
        { '1.18': 'v1alpha2', '1.20': 'v1beta1', '1.22': 'v1beta2', '1.23': 'v1beta3' }[row.release] ?? 'v1';
      const config = {
        apiVersion: `kubescheduler.config.k8s.io/${version}`,
        kind: 'KubeSchedulerConfiguration',
        percentageOfNodesToScore: row.percentageOfNodesToScore ?? undefined,
        profiles: [profile],
      };
      const { examined, feasible } = explain(start(row.release, config, row.nodes).cluster, 'default/probe');
      expect({ evaluated: examined, feasible: feasible.length }).toEqual({
        evaluated: row.evaluated,
        feasible: row.feasible,
      });
    },
  );
});

/** Where we part from the real scheduler on purpose; docs/fidelity.md has the reasons. */
const ON_PURPOSE = {
  'no apiVersion or kind': ['1.9'],
  'misspelt list': ['1.9'],
  'misspelt argument': ['1.18'],
  'negative weight': ['1.18', '1.22'],
  'unknown apiVersion': ['1.9'],
  'unknown plugin at multiPoint': ['1.25', '1.34'],
};

describe('configurations', () => {
  test.each(table('configurations'))('$release: $name', ({ release, name, config, accepted }) => {
    const expected = ON_PURPOSE[name]?.includes(release) ? !accepted : accepted;
    if (expected) expect(start(release, config).cluster.pods.size).toBe(1);
    else expect(() => start(release, config)).toThrow(InputError);
  });
});
