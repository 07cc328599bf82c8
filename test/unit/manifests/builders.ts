import { dump } from 'js-yaml';
import { InputError } from '../../../src/manifests/problem';
import { readManifests } from '../../../src/manifests/read';

export const yaml = (value) => dump(value, { noRefs: true, seqNoIndent: true, lineWidth: -1 });
export const json = (value) => JSON.stringify(value, null, 2);
export const read = (content) => readManifests([{ name: 'in.yaml', content }]);
export const list = (items) => ({ apiVersion: 'v1', items, kind: 'List' });

export const node = (name = 'node-1', labels = { disk: 'ssd' }) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels },
  status: { allocatable: { cpu: '4', memory: '16Gi', pods: '110' } },
});

export const podSpec = (spec = {}, container = {}) => ({
  containers: [{ name: 'main', image: 'app:1', ...container }],
  ...spec,
});

export const pod = (spec = {}, container = {}, name = 'web') => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name },
  spec: podSpec(spec, container),
});

export const deployment = (spec = {}, container = {}, name = 'web') => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: {
    replicas: 2,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: podSpec(spec, container) },
  },
});

export function problemOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof InputError) return error.problem;
    throw error;
  }
  throw new Error('the input was accepted');
}

/** The number of the last line that holds `mark`. */
export function lineOf(text, mark) {
  const index = text.split('\n').findLastIndex((line) => line.includes(mark));
  if (index < 0) throw new Error(`no line holds ${mark}`);
  return index + 1;
}
