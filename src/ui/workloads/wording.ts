import { approximateQuantity } from '../../model/quantity';
import { DEFAULT_NAMESPACE } from '../../model/wellKnown';
import type { Amounts, WorkloadView } from '../../worker/views';

export function requestsInWords(requests: Amounts): string {
  const { cpu, memory, pods, ...others } = requests;
  const parts = [
    cpu > 0 && `${approximateQuantity('cpu', cpu)} CPU`,
    memory > 0 && approximateQuantity('memory', memory),
    ...Object.entries(others).map(
      ([resource, amount]) => amount > 0 && `${approximateQuantity(resource, amount)} ${resource.replace(/^.*\//, '')}`,
    ),
  ];
  return parts.filter(Boolean).join(' · ') || 'no requests';
}

export function qualifiedName({ namespace, name }: WorkloadView): string {
  return !namespace || namespace === DEFAULT_NAMESPACE ? name : `${namespace}/${name}`;
}
