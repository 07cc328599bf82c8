import { range } from 'd3';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { INSTANCE_TYPE_LABEL } from '../../../model/wellKnown';
import { plural } from '../../../model/words';
import type { PoolView } from '../../../worker/protocol/poolViews';
import type { Span } from '../../heatmap/layout';
import { Bounds } from '../../pools/Bounds';
import { openPoolForm } from '../../pools/openPoolForm';
import { isAutoscaled } from '../../pools/outlooks';
import { poolInWords } from '../../pools/wording';
import { selectPool, showTab, useFocus } from '../../store/focus';
import type { Picture } from '../picture';
import { shortPoolName } from './shownPools';
import './poolRows.css';

const LETTER_WIDTH = 4.9;

interface Run extends Span {
  text: string;
}

/** Neighbouring columns of the pool that have one machine type. */
function runsOf(pool: PoolView, { view, matrix, layout }: Picture): Run[] {
  const own = new Set(pool.nodes);
  const runs: Run[] = [];
  for (const column of range(...layout.sight)) {
    const members = matrix.columns[column].members.filter((member) => own.has(member));
    if (members.length === 0) continue;
    const { x, width } = layout.columns[column];
    const type = view.nodes[members[0]].labels[INSTANCE_TYPE_LABEL] ?? '';
    const text = layout.summed ? plural(members.length, 'node') : type;
    const last = runs.at(-1);
    if (last?.text === text && Math.abs(last.x + last.width - x) < 0.5) last.width += width;
    else runs.push({ x, width, text });
  }
  return runs;
}

function PoolRow({ pool, picture }: { pool: PoolView; picture: Picture }): ReactNode {
  const { name, autoscaler, nodes } = pool;
  const selected = useFocus((focus) => focus.pool === name);
  const choose = (): unknown => (autoscaler === 'unknown' ? openPoolForm(name) : selectPool(name));
  return (
    <div className={`pool-row ${isAutoscaled(pool) ? 'autoscaled' : ''}`}>
      <button
        type="button"
        className="pool-head"
        aria-label={`Pool ${name}: ${poolInWords(pool)}`}
        aria-pressed={selected}
        data-tip={`Node pool ${name}\n${poolInWords(pool)}`}
        onClick={choose}
      >
        <span className="clipped">{shortPoolName(name, picture.view.pools)}</span>
        <Bounds pool={pool} />
      </button>
      <div className="pool-runs" aria-hidden onClick={() => selectPool(name)}>
        {runsOf(pool, picture).map(({ x, width, text }) => (
          <span key={x} style={{ left: x - picture.layout.offset, width }} data-tip={`Node pool ${name}\n${text}`}>
            {text.length * LETTER_WIDTH + 4 < width && text}
          </span>
        ))}
        {nodes.length === 0 && <p>{isAutoscaled(pool) ? 'No nodes until a pod needs one' : 'No nodes'}</p>}
      </div>
    </div>
  );
}

/** A row for each pool: its bounds at the head, and a bar under its nodes. */
export function PoolRows({ picture }: { picture: Picture }): ReactNode {
  const { shown, more } = picture.pools;
  return (
    <section className="pool-rows" aria-label="Node pools">
      {shown.map((pool) => (
        <PoolRow key={pool.name} pool={pool} picture={picture} />
      ))}
      {more > 0 && (
        <button type="button" className="link adder" onClick={() => showTab('overview')}>
          <Plus /> {plural(more, 'more pool')}
        </button>
      )}
    </section>
  );
}
