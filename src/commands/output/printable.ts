import type { Cluster } from '../../cluster/cluster';
import { timestampOf } from '../../cluster/api/store';
import { servedLabels, withDefaults } from '../../model/defaults';
import type { Labels } from '../../model/labels';
import { onDemand } from '../../model/onDemand';
import type { Row } from '../printers/row';
import type { Target } from '../resources/targets';
import { toPlainObject } from './yaml';

const status = onDemand(() => import('./servedStatus'));
const printers = onDemand(() => import('../printers'));

/** An object or an event, ready for any output format. Each format works out only what it shows. */
export interface Printable {
  kind: string;
  /** As in `deployment.apps/web`. */
  title: string;
  namespace?: string;
  labels?: Labels;
  document(): object;
  /** Absent for what is not in the cluster. */
  row?(): Row;
}

export function toPrintable(cluster: Cluster, target: Target): Printable {
  const { object, title, createdAt } = target;
  const { kind, metadata } = object;
  const document = (): object =>
    toPlainObject(
      withDefaults({
        ...object,
        metadata: { ...metadata, creationTimestamp: timestampOf(createdAt) },
        status: status().servedStatus(cluster, target),
      } as typeof object),
    );
  return {
    kind,
    title,
    namespace: metadata.namespace,
    labels: servedLabels(object),
    document,
    row: () => printers().rowOf(cluster, target),
  };
}
