import { audit } from '../scenario/why/audit';
import { loadInputs, type Options } from './inputs';
import { formatAudit } from './reports';

export async function auditDump(inputs: string[], options: Options): Promise<void> {
  const { scenario, notices } = await loadInputs(inputs, options);
  const result = audit(scenario.objects, scenario.release);
  result.notices.unshift(
    ...notices,
    ...(scenario.steps.length ? ['An audit looks only at the objects; the steps were not played.'] : []),
  );
  console.log(options.output === 'json' ? JSON.stringify(result) : formatAudit(result));
}
