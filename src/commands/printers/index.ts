import type { Cluster } from '../../cluster/cluster';
import type { Stored } from '../../cluster/state/objectStore';
import type { Target } from '../targets';
import { NODE_PRINTERS } from './nodes';
import { podRow } from './pods';
import { POLICY_PRINTERS } from './policies';
import { formatAge, type Printers, type Row } from './row';
import { STORAGE_PRINTERS } from './storage';
import { WORKLOAD_PRINTERS } from './workloads';

const PRINTERS: Printers<Stored['object']['kind']> = {
  ...NODE_PRINTERS,
  ...WORKLOAD_PRINTERS,
  ...STORAGE_PRINTERS,
  ...POLICY_PRINTERS,
};

export function rowOf(cluster: Cluster, { object, pod, stored, createdAt }: Target): Row {
  const age = formatAge(cluster.now - createdAt);
  const { cells, wide } = pod
    ? podRow(pod, age, cluster)
    : PRINTERS[stored.object.kind](stored as Stored<never>, age, cluster);
  return { cells: { NAME: object.metadata.name, ...cells }, wide };
}
