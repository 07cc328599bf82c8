import { maxUnavailableErrors, withoutMaxUnavailable, type StatefulSet } from '../../model/kinds/statefulSet';
import { refuseErrors } from '../api/validation';
import type { Cluster } from '../cluster';

/** The API server drops the field while its feature gate is off, and checks it only while that is on. */
export function admitMaxUnavailable(cluster: Cluster, set: StatefulSet): StatefulSet {
  const given = set.spec.updateStrategy?.rollingUpdate?.maxUnavailable;
  if (given === undefined) return set;
  const { behaviours, kubernetes } = cluster.release;
  if (behaviours.statefulSetMaxUnavailable) {
    refuseErrors(set, maxUnavailableErrors(set));
    return set;
  }
  if (given !== 1)
    cluster.notice(
      `Kubernetes ${kubernetes} ignores a StatefulSet's maxUnavailable unless the feature gate MaxUnavailableStatefulSet is on, so pods are replaced one at a time.`,
    );
  return withoutMaxUnavailable(set);
}
