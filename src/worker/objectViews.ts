import type { Cluster } from '../cluster/cluster';
import { API_KINDS } from '../commands/resources';
import { findTarget, listTargets } from '../commands/targets';
import { PRUNED_NOTE, toPlainObject, toYaml } from '../commands/yaml';
import { keyOf, splitKey, type SchedulerFile } from '../model/objects';
import { DEFAULT_SCHEDULER } from '../model/wellKnown';
import { asPolicy } from '../scheduler/config/policy';
import { MOST_PODS_LISTED } from './clusterView';
import type { ObjectView } from './timelineViews';

const SCHEDULER_FILE_KEY = 'scheduler';

/** The file in force, or else the smallest one that this release reads. */
function schedulerFile({ state, release }: Cluster): SchedulerFile {
  const { file } = state.get('scheduling');
  if (file) return file;
  if (release.defaultPolicy) return { kind: 'Policy', ...asPolicy(release.defaultPolicy) };
  const apiVersion = `kubescheduler.config.k8s.io/${release.configApis.at(-1)?.version}`;
  return { apiVersion, kind: 'KubeSchedulerConfiguration', profiles: [{ schedulerName: DEFAULT_SCHEDULER }] };
}

export function objectViews(cluster: Cluster): ObjectView[] {
  const shown = (kind: string): boolean =>
    kind === 'Pod' ? cluster.pods.size <= MOST_PODS_LISTED : kind !== 'Scheduler' || !!cluster.distribution.openshift;
  const keys = API_KINDS.filter(shown).flatMap((kind) =>
    listTargets(cluster, kind, undefined).map(({ object }) => keyOf(object)),
  );
  const configuration = {
    key: SCHEDULER_FILE_KEY,
    kind: schedulerFile(cluster).kind,
    namespace: '',
    name: 'scheduler',
  };
  return [...keys.map((key) => ({ key, ...splitKey(key) })), configuration];
}

export function objectYaml(cluster: Cluster, key: string): string | null {
  const { kind, namespace, name } = splitKey(key);
  const object =
    key === SCHEDULER_FILE_KEY ? schedulerFile(cluster) : findTarget(cluster, kind, namespace, name)?.object;
  return object ? `${PRUNED_NOTE}\n${toYaml(toPlainObject(object))}\n` : null;
}
