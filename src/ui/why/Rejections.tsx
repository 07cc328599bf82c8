import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../model/words';
import type { FilterFailure, RejectedNode } from '../../scenario/explanation';
import { Capped } from '../controls/Capped';
import { shortNodeName } from '../nodes/names';
import { pointing, selectNodes } from '../store/focus';

interface Rejection {
  nodes: string[];
  failures: FilterFailure[];
}

function alike(rejected: RejectedNode[]): [string, Rejection][] {
  const groups = new Map<string, Rejection>();
  for (const { node, failures } of rejected) {
    const key = JSON.stringify(failures);
    if (!groups.get(key)?.nodes.push(node)) groups.set(key, { nodes: [node], failures });
  }
  return [...groups];
}

function Failure({ failure: { plain, plugin, reasons, reported } }: { failure: FilterFailure }): ReactNode {
  return (
    <li className="failure">
      <X />
      <div>
        <p>{plain}</p>
        <code className="soft">
          {plugin}: {reasons.join(', ')}
        </code>
        {!reported && (
          <p className="soft small">
            The real scheduler stops at a node’s first failure, so it never reports this one.
          </p>
        )}
      </div>
    </li>
  );
}

export function Rejections({ rejected }: { rejected: RejectedNode[] }): ReactNode {
  return (
    <section className="stack" aria-label="Nodes ruled out">
      <h3 className="eyebrow">{plural(rejected.length, 'node')} ruled out</h3>
      <Capped items={alike(rejected)} most={10}>
        {(groups) =>
          groups.map(([key, { nodes, failures }]) => (
            <div key={key} className="rejection">
              <div className="rejected-nodes">
                <Capped items={nodes} most={6}>
                  {(shown) =>
                    shown.map((node) => (
                      <button key={node} type="button" onClick={() => selectNodes([node])} {...pointing({ node })}>
                        {shortNodeName(node, 36)}
                      </button>
                    ))
                  }
                </Capped>
              </div>
              <ul className="stack">
                {failures.map((failure, index) => (
                  <Failure key={index} failure={failure} />
                ))}
              </ul>
            </div>
          ))
        }
      </Capped>
    </section>
  );
}
