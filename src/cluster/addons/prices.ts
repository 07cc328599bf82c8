import type { Quote } from '../../model/cost';
import type { Node } from '../../model/kinds/node';
import { groupOf } from '../../model/kinds/nodeGroup';
import { labelOf } from '../../model/labels';
import type { ObjectLister } from '../../model/objects';
import { onDemand } from '../../model/onDemand';
import { BETA_REGION_LABEL, CAPACITY_TYPE_LABEL, OS_LABEL, REGION_LABEL } from '../../model/wellKnown';
import { typeOfNode } from '../pools/members';

const machineTypes = onDemand(() => import('./machineTypes'));

const SPOT_LABELS: [key: string, value: string][] = [
  [CAPACITY_TYPE_LABEL, 'spot'],
  ['eks.amazonaws.com/capacityType', 'SPOT'],
  ['cloud.google.com/gke-spot', 'true'],
  ['cloud.google.com/gke-preemptible', 'true'],
  ['kubernetes.azure.com/scalesetpriority', 'spot'],
  ['machine.openshift.io/interruptible-instance', ''],
];

export const isSpot = ({ metadata }: Node): boolean =>
  SPOT_LABELS.some(([key, value]) => labelOf(metadata.labels, key) === value);

/** Its group's price, or else the scenario's for its type, or else the catalogue's. */
export function quoteOf(objects: ObjectLister, node: Node): Quote {
  const { labels } = node.metadata;
  const [type = null, spot] = [typeOfNode(node), isSpot(node)];
  const region = labelOf(labels, REGION_LABEL) ?? labelOf(labels, BETA_REGION_LABEL) ?? null;
  const quote = { perHour: null, type, spot, group: null, list: null, region };
  const group = groupOf(objects.list('NodeGroup'), node);
  if (group?.spec.price !== undefined) return { ...quote, perHour: group.spec.price, group: group.metadata.name };
  if (type === null) return quote;
  const field = spot ? 'spotPrice' : 'price';
  const own = objects.get('InstanceType', '', type)?.spec[field];
  if (own !== undefined) return { ...quote, perHour: own };
  const { byName, priceLists } = machineTypes().marketOf(objects);
  const { cloud, [field]: perHour } = byName.get(type) ?? {};
  // The list prices are for Linux.
  if (!cloud || perHour === undefined || labelOf(labels, OS_LABEL) === 'windows') return quote;
  return { ...quote, perHour, list: priceLists[cloud] };
}

/** Per hour. Undefined where it is unknown. */
export const priceOf = (objects: ObjectLister, node: Node): number | undefined =>
  quoteOf(objects, node).perHour ?? undefined;
