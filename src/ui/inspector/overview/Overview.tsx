import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { isDeviceResource } from '../../../model/quantity';
import { plural } from '../../../model/words';
import type { PoolView } from '../../../worker/protocol/poolViews';
import type { NodeView } from '../../../worker/protocol/views';
import { ANALYSES } from '../../analysis/catalogue';
import { Findings } from '../../analysis/findings/Findings';
import { NodeName } from '../../analysis/NodeName';
import { openAnalysis } from '../../analysis/open';
import { Capped } from '../../controls/Capped';
import { PoolCost } from '../../cost/PoolCost';
import { isMeasured, resourceTitle } from '../../nodes/fullness';
import { Meter } from '../../nodes/Meter';
import { UnknownBounds } from '../../pools/UnknownBounds';
import { poolInWords } from '../../pools/wording';
import { selectNodes, selectPool } from '../../store/focus';
import { useView } from '../../store/session';
import { Differences } from './Differences';
import { Pastes } from './Pastes';
import { largestOpenings, openingInWords, poolsOf, type Opening } from './room';
import '../../nodes/nodes.css';
import './overview.css';

const TITLES: Record<string, string> = { cpu: 'CPU', memory: 'Memory', pods: 'Pod slots', 'nvidia.com/gpu': 'GPU' };
const titleOf = (resource: string): string =>
  TITLES[resource] ?? (isDeviceResource(resource) ? resourceTitle(resource) : resource);

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <h3 className="eyebrow">{title}</h3>
      {children}
    </section>
  );
}

function PoolSize({ nodes, pool }: { nodes: string[]; pool: PoolView | undefined }): ReactNode {
  return pool ? (
    <button type="button" className="link pushed" data-tip={poolInWords(pool)} onClick={() => selectPool(pool.name)}>
      {plural(nodes.length, 'node')}
      {pool.bounds
        ? `, of ${pool.bounds.min} to ${pool.bounds.max}`
        : pool.autoscaler === 'karpenter' && ', by Karpenter'}
    </button>
  ) : (
    <button type="button" className="link pushed" data-tip="Select them" onClick={() => selectNodes(nodes)}>
      {plural(nodes.length, 'node')}
    </button>
  );
}

function Pools({ nodes, known }: { nodes: NodeView[]; known: PoolView[] }): ReactNode {
  const pools = useMemo(() => poolsOf(nodes, known), [nodes, known]);
  return (
    <Capped items={pools} most={5}>
      {(shown) =>
        shown.map(({ name, nodes, uses, costs }) => (
          <div key={name} className="pool" role="group" aria-label={`Pool ${name}`}>
            <div className="row">
              <strong>{name}</strong>
              <PoolSize nodes={nodes} pool={known.find((pool) => pool.name === name)} />
            </div>
            <div className="meter-table">
              {nodes.length > 0 &&
                uses.map((use) => <Meter key={use.resource} title={titleOf(use.resource)} exact {...use} />)}
            </div>
            <PoolCost costs={costs} />
          </div>
        ))
      }
    </Capped>
  );
}

function Size({ opening }: { opening: Opening }): ReactNode {
  const [cpu, memory] = openingInWords(opening);
  return (
    <>
      <strong>{cpu}</strong> and <strong>{memory}</strong>, on <NodeName node={opening.node} />
    </>
  );
}

function Room({ nodes }: { nodes: NodeView[] }): ReactNode {
  const [first, second] = useMemo(() => largestOpenings(nodes), [nodes]);
  if (!first) return <p>No ready, untainted node has CPU, memory and a pod slot free.</p>;
  return (
    <>
      <p>
        The largest pod that fits now asks for <Size opening={first} />.
        {second && (
          <>
            {' '}
            With most memory, it is <Size opening={second} />.
          </>
        )}
      </p>
      <p className="soft small">By requests, on one ready node without taints.</p>
    </>
  );
}

export default function Overview(): ReactNode {
  // Its sums over all nodes wait until the board is painted.
  const { nodes, pools, notices, pastes } = useDeferredValue(useView());
  const isKnown = nodes.every(isMeasured);
  return (
    <>
      <h2 className="unseen">Overview</h2>
      <Section title="Needs a look">
        <Findings />
      </Section>
      {pastes && (
        <Section title="What the pastes leave open">
          <Pastes {...pastes} />
        </Section>
      )}
      {nodes.length + pools.length > 0 && isKnown && (
        <Section title="Requests by node pool">
          <UnknownBounds />
          <Pools nodes={nodes} known={pools} />
        </Section>
      )}
      {nodes.length > 0 && isKnown && !nodes.some(({ unknown }) => unknown?.includes('taints')) && (
        <Section title="Room">
          <Room nodes={nodes} />
        </Section>
      )}
      <Section title="More questions">
        <ul>
          {ANALYSES.map(({ value, icon: Icon, question }) => (
            <li key={value}>
              <button type="button" className="list-button" aria-haspopup="dialog" onClick={() => openAnalysis(value)}>
                <Icon className="soft" /> {question}
              </button>
            </li>
          ))}
        </ul>
      </Section>
      {notices.length > 0 && (
        <Section title="Notes">
          {notices.map((notice) => (
            <p key={notice} className="note soft small">
              {notice}
            </p>
          ))}
        </Section>
      )}
      <Differences />
    </>
  );
}
