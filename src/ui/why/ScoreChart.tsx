import { range, scaleLinear, stack } from 'd3';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { listInWords } from '../../model/words';
import type { Explanation, ScoredNode } from '../../scenario/why/explanation';
import { NodeName } from '../analysis/NodeName';
import { Capped } from '../controls/Capped';
import { pointing, useFocus } from '../store/focus';
import { scorerColour, tinted } from '../theme/colours';

const MOST_BARS = 8;
/** Older releases give NodePreferAvoidPods 10,000, which would leave no room for the others. */
const VETO_WEIGHT = 1000;

type Scorers = Explanation['scorers'];

function Breakdown({ node, winner, scorers }: { node: ScoredNode; winner: ScoredNode; scorers: Scorers }): ReactNode {
  const behind = winner.total - node.total;
  return (
    <section className="stack" aria-label="Points by plugin">
      <div className="row">
        <h3 className="eyebrow">
          Points of <NodeName node={node.node} />
        </h3>
        {behind > 0 && <span className="badge pushed">{behind} behind</span>}
      </div>
      <ul className="breakdown">
        {scorers.map(({ id, name, title, weight }, index) => {
          const lead = node.scores[index] - winner.scores[index];
          return (
            <li key={id}>
              <span className="swatch" style={tinted(scorerColour(id))} />
              <p>
                <strong>{title}</strong>{' '}
                <code className="soft">
                  {name} ×{weight}
                </code>
              </p>
              <p className="points">
                {lead !== 0 && (
                  <span className={lead > 0 ? 'ahead' : 'behind'}>{lead > 0 ? `+${lead}` : `−${-lead}`} </span>
                )}
                {node.scores[index]}
              </p>
              <p className="evidence soft small">{node.evidence[index]}</p>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** Follows the pointer by itself, so that pointing at a node does not draw the chart again. */
function NodeButton({ node, className, ...rest }: ComponentProps<'button'> & { node: string }): ReactNode {
  const lit = useFocus(({ pointed }) => pointed.node === node);
  return <button type="button" className={`${className} ${lit ? 'lit' : ''}`} {...pointing({ node })} {...rest} />;
}

/** A plugin that gives every node the same points decides nothing, so only the others are drawn. */
export function ScoreChart({ scored, scorers, children }: Explanation & { children: ReactNode }): ReactNode {
  const [opened, setOpened] = useState<string>();
  const [winner] = scored;
  const differs = (index: number): boolean => scored.some(({ scores }) => scores[index] !== winner.scores[index]);
  const deciding = range(scorers.length).filter(differs);
  const drawn =
    deciding.length > 0
      ? deciding
      : range(scorers.length).filter((index) => winner.scores[index] !== 0 && scorers[index].weight < VETO_WEIGHT);
  const level = scorers.flatMap(({ title }, index) =>
    drawn.includes(index) || winner.scores[index] === 0
      ? []
      : `${title} (${winner.scores[index].toLocaleString('en')})`,
  );
  const layers = stack<ScoredNode, number>()
    .keys(drawn)
    .value(({ scores }, index) => Math.max(0, scores[index]))(scored);
  const longest = layers.at(-1)?.reduce((most, [, end]) => Math.max(most, end), 1) ?? 1;
  const x = scaleLinear([0, longest], [0, 100]);
  const shownNode = scored.find(({ node }) => node === opened) ?? winner;

  return (
    <>
      <section className="stack" aria-label="Scores">
        <h3 className="eyebrow">Scores</h3>
        <Capped items={scored} most={MOST_BARS}>
          {(shown) => (
            <ol className="scores">
              {shown.map(({ node, total, scores, tied }, row) => (
                <li key={node}>
                  <NodeButton
                    node={node}
                    className={row === 0 ? 'winner' : ''}
                    aria-label={`${node}: ${total} points${tied ? ', tied' : ''}`}
                    aria-pressed={node === shownNode.node}
                    onClick={() => setOpened(node)}
                  >
                    <NodeName node={node} />
                    <svg aria-hidden>
                      {layers.map(({ key, [row]: [start, end] }) => (
                        <rect
                          key={key}
                          x={`${x(start)}%`}
                          width={`${x(end - start)}%`}
                          height="100%"
                          rx={3}
                          fill={scorerColour(scorers[key].id)}
                          data-tip={`${scorers[key].title}: ${scores[key]} points\n${scored[row].evidence[key]}`}
                        />
                      ))}
                    </svg>
                    <span className="points">
                      {tied && <span className="badge info">tie</span>} {total.toLocaleString('en')}
                    </span>
                  </NodeButton>
                </li>
              ))}
            </ol>
          )}
        </Capped>
        <ul className="score-legend">
          {drawn.map((index) => (
            <li key={index}>
              <span className="swatch" style={tinted(scorerColour(scorers[index].id))} /> {scorers[index].title}
            </li>
          ))}
        </ul>
        {level.length > 0 && (
          <p className="soft small">The same on every node, so not drawn: {listInWords(level, 9)}.</p>
        )}
      </section>
      {children}
      {scorers.length > 0 && <Breakdown node={shownNode} winner={winner} scorers={scorers} />}
    </>
  );
}
