import type { ReactNode } from 'react';
import { Field } from '../controls/Field';
import { QuantityField } from '../controls/QuantityField';
import { keyFault } from '../nodes/ChipFields';
import { useView } from '../store/session';
import type { ContainerRequests } from './draft';
import { repeatedKeyFault, RuleList, Topic, type Editing } from './RuleList';

export function Requests({ value: containers, onChange }: Editing<ContainerRequests[]>): ReactNode {
  const offered = new Set(useView().nodes.flatMap(({ allocatable }) => Object.keys(allocatable)));
  const suggestions = [...offered].filter((resource) => !['cpu', 'memory', 'pods'].includes(resource));
  return (
    <Topic title="Requests" field="resources.requests" meaning="What each pod reserves on its node.">
      {containers.map((requests, position) => {
        const { container, cpu, memory, others } = requests;
        const change = (changes: Partial<ContainerRequests>): void =>
          onChange(containers.with(position, { ...requests, ...changes }));
        const resources = ['cpu', 'memory', ...others.map(({ key }) => key)];
        return (
          <div key={container} role="group" aria-label={`Container ${container}`} className="stack">
            {containers.length > 1 && <h4>{container}</h4>}
            <div className="fields">
              <QuantityField resource="cpu" placeholder="none" value={cpu} onChange={(cpu) => change({ cpu })} />
              <QuantityField
                resource="memory"
                placeholder="none"
                value={memory}
                onChange={(memory) => change({ memory })}
              />
            </div>
            <RuleList
              noun="resource"
              blank={{ key: '', value: '1' }}
              value={others}
              onChange={(others) => change({ others })}
            >
              {({ key, value }, change, index) => (
                <div className="fields">
                  <Field
                    label="Resource"
                    placeholder="nvidia.com/gpu"
                    value={key}
                    suggestions={suggestions}
                    fault={keyFault(key) ?? repeatedKeyFault(resources, index + 2)}
                    onChange={(key) => change({ key })}
                  />
                  <QuantityField label="Amount" resource={key} value={value} onChange={(value) => change({ value })} />
                </div>
              )}
            </RuleList>
          </div>
        );
      })}
    </Topic>
  );
}
