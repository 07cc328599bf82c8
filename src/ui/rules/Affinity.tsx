import type { ReactNode } from 'react';
import { HOSTNAME_LABEL } from '../../model/wellKnown';
import { Choice } from '../controls/Field';
import { Conditions, PodConditions } from './Conditions';
import { REQUIRED, type Condition, type NodeRule, type PodRule } from './draft';
import { StrengthFields, TopologyChoice } from './RuleFields';
import { AlsoKept, RuleList, Topic, type Editing } from './RuleList';

const SIDES = [
  ['podAntiAffinity', 'Apart (anti-affinity)'],
  ['podAffinity', 'Together (affinity)'],
] as const;

export function NodeAffinity(list: Editing<NodeRule[]>): ReactNode {
  const blank: NodeRule = { ...REQUIRED, conditions: [{ key: '', operator: 'In', values: '' }], rest: {} };
  return (
    <Topic
      title="Node affinity"
      field="affinity.nodeAffinity"
      meaning="Nodes to require or prefer. Of several required rules, a node needs to meet only one."
    >
      <RuleList noun="node rule" blank={blank} boxed {...list}>
        {(rule, change) => (
          <>
            <div className="fields">
              <StrengthFields rule={rule} change={change} />
            </div>
            <Conditions of="Node" value={rule.conditions} onChange={(conditions) => change({ conditions })} />
            <AlsoKept fields={rule.rest} />
          </>
        )}
      </RuleList>
    </Topic>
  );
}

export function PodAffinity({ siblings, ...list }: Editing<PodRule[]> & { siblings: Condition[] }): ReactNode {
  const blank: PodRule = {
    ...REQUIRED,
    side: 'podAntiAffinity',
    topologyKey: HOSTNAME_LABEL,
    conditions: siblings,
    rest: {},
  };
  return (
    <Topic
      title="Pod affinity"
      field="affinity.podAffinity, podAntiAffinity"
      meaning="Keep apart from other pods, or together with them. A new rule means “one per node”."
    >
      <RuleList noun="pod rule" blank={blank} boxed {...list}>
        {(rule, change) => (
          <>
            <div className="fields">
              <Choice label="Keep" value={rule.side} options={SIDES} onChange={(side) => change({ side })} />
              <StrengthFields rule={rule} change={change} />
              <TopologyChoice label="By" value={rule.topologyKey} onChange={(topologyKey) => change({ topologyKey })} />
            </div>
            <PodConditions value={rule.conditions} onChange={(conditions) => change({ conditions })} />
            <AlsoKept fields={rule.rest} />
          </>
        )}
      </RuleList>
    </Topic>
  );
}
