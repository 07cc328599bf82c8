import { labelKeyFault, labelValueFault } from '../model/labels';
import type { ApiObject } from '../model/objects';
import type { Requirement } from '../model/selectors';
import { usageError } from './verb';

const REQUIREMENT = /^(!?)\s*([^\s=!<>()]+)(?:\s*(==?|!=|[<>])\s*(\S*)|\s+(in|notin)\s*\((.*)\))?$/;
const OPERATORS = { '=': 'In', '==': 'In', in: 'In', '!=': 'NotIn', notin: 'NotIn', '>': 'Gt', '<': 'Lt' } as const;

/** kubectl's `-l` syntax. */
export function parseSelector(text: string): Requirement[] {
  if (text.trim() === '') return [];
  return text.split(/,(?![^(]*\))/).map((part): Requirement => {
    const [, negated, key = '', sign, value, word, list] = REQUIREMENT.exec(part.trim()) ?? [];
    const operator = OPERATORS[(sign ?? word) as keyof typeof OPERATORS] as Requirement['operator'] | undefined;
    const values = operator && (list ?? value).split(',').map((one) => one.trim());
    const fault =
      !key || (negated && operator) || ((operator === 'Gt' || operator === 'Lt') && !/^\d+$/.test(value))
        ? `"${part}" is not like key=value, key!=value, key in (a,b), key or !key`
        : (labelKeyFault(key) ?? values?.map(labelValueFault).find(Boolean));
    if (fault) usageError(`unable to parse requirement: ${fault}`);
    return { key, operator: operator ?? (negated ? 'DoesNotExist' : 'Exists'), values };
  });
}

const FIELDS: Record<string, (object: ApiObject) => string | undefined> = {
  'metadata.name': ({ metadata }) => metadata.name,
  'metadata.namespace': ({ metadata }) => metadata.namespace,
  'spec.nodeName': (object) => (object.kind === 'Pod' ? object.spec.nodeName : undefined),
  'status.phase': (object) => (object.kind === 'Pod' ? object.status?.phase : undefined),
  'spec.unschedulable': (object) => String(object.kind === 'Node' && !!object.spec?.unschedulable),
};

export function parseFieldSelector(text: string): (object: ApiObject) => boolean {
  const tests = text
    .split(',')
    .filter(Boolean)
    .map((part) => {
      const [, field = part, sign, value] = /^([\w.]+)(==?|!=)(.*)$/.exec(part.trim()) ?? [];
      if (!sign || !Object.hasOwn(FIELDS, field))
        usageError(`field label not supported: ${field}; these are: ${Object.keys(FIELDS).join(', ')}`);
      return (object: ApiObject) => ((FIELDS[field](object) ?? '') === value) !== (sign === '!=');
    });
  return (object) => tests.every((test) => test(object));
}
