import * as z from 'zod';
import { AUTOSCALER_NAME, autoscalerFlags } from '../../model/kinds/autoscaler';
import { groupSize } from '../../model/kinds/nodeGroup';
import { period } from '../../model/kinds/nodePool';
import { labelValueError } from '../../model/labels';
import { onDemand } from '../../model/onDemand';
import { Refusal } from '../../model/refusal';
import { fields, issueFrom, quantities } from '../../model/schema';
import { NODE_GROUP_LABEL } from '../../model/wellKnown';
import { listInWords } from '../../model/words';
import { put } from '../api/objects';
import type { Cluster } from '../cluster';
import { autoscalerOfPool, poolsIn } from './members';

const groupChanges = onDemand(() => import('./groupChanges'));
const nodePoolChanges = onDemand(() => import('./nodePoolChanges'));

const name = z.string().min(1).check(issueFrom(labelValueError));

/** What is left out stays as it is. */
export const poolChange = fields({
  name,
  autoscaler: z.enum(['none', 'cluster-autoscaler', 'karpenter']).optional(),
  /** Nodes of any other type are replaced. */
  type: name.optional(),
  count: groupSize.optional(),
  min: groupSize.optional(),
  max: groupSize.optional(),
  /** The cluster autoscaler's, and so for all its groups. */
  flags: autoscalerFlags.optional(),
  /** Empty for any. */
  types: z.array(name).optional(),
  capacityTypes: z
    .array(z.enum(['on-demand', 'spot']))
    .min(1)
    .optional(),
  limits: quantities.optional(),
  consolidationPolicy: z.enum(['WhenEmptyOrUnderutilized', 'WhenEmpty']).optional(),
  consolidateAfter: period.optional(),
});

export type PoolChange = z.output<typeof poolChange>;
export type PoolAutoscaler = NonNullable<PoolChange['autoscaler']>;

const SETTINGS: Record<PoolAutoscaler, string[]> = {
  none: ['type', 'count'],
  'cluster-autoscaler': ['type', 'count', 'min', 'max', 'flags'],
  karpenter: ['types', 'capacityTypes', 'limits', 'consolidationPolicy', 'consolidateAfter'],
};

/** Changes a pool as its cloud would, or makes it. */
export function changePool(cluster: Cluster, { name, autoscaler: given, ...settings }: PoolChange): void {
  const { objects } = cluster;
  const known = poolsIn(objects).find((one) => one.name === name);
  if (!known && !given) throw new Refusal(`there is no pool named ${name}; to make one, give its autoscaler`);
  const pool = known ?? { name, selector: { [NODE_GROUP_LABEL]: name }, nodes: [] };
  const autoscaler = given ?? autoscalerOfPool(pool);
  if (autoscaler === 'unknown')
    throw new Refusal(`the autoscaler of ${name} is not known: give none, cluster-autoscaler or karpenter`);
  const strays = Object.entries(settings).flatMap(([key, value]) =>
    value === undefined || SETTINGS[autoscaler].includes(key) ? [] : key,
  );
  if (strays.length > 0) throw new Refusal(`${listInWords(strays)} cannot be set with the autoscaler ${autoscaler}`);
  if (autoscaler === 'karpenter') return nodePoolChanges().changeNodePool(cluster, pool, settings);
  groupChanges().changeGroup(cluster, pool, autoscaler === 'cluster-autoscaler', settings);
  if (!settings.flags) return;
  const spec = { ...objects.get('Autoscaler', '', AUTOSCALER_NAME)?.spec, ...settings.flags };
  put(cluster, { apiVersion: 'schedlab/v1', kind: 'Autoscaler', metadata: { name: AUTOSCALER_NAME }, spec });
}
