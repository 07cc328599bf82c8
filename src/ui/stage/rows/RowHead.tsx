import { ChevronRight, Ellipsis, Info, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { plural } from '../../../model/words';
import type { WorkloadView } from '../../../worker/protocol/views';
import { IconButton } from '../../controls/IconButton';
import { menuTrigger } from '../../controls/menuTrigger';
import { openMenu } from '../../controls/overlayStore';
import type { Row } from '../../heatmap/matrix';
import { useFilter } from '../../store/filter';
import { clearSelection, pointing, selectWorkload, useFocus } from '../../store/focus';
import { useHeatmap } from '../../store/heatmap';
import { useMarks } from '../../store/marks';
import { tinted } from '../../theme/colours';
import { workloadActions } from '../../workloads/actions';
import { Scaler } from '../../workloads/Scaler';
import { isUnsized, qualifiedName, requestsInWords, UNKNOWN_REQUESTS } from '../../workloads/wording';
import { podColour } from '../columns/stackFill';

/** Long names mostly differ in their last word, so it is the middle that gives way. */
function CutName({ name }: { name: string }): ReactNode {
  const [, head = name, tail] = /^(.{8,})([-/][^-/]{1,10})$/.exec(name) ?? [];
  return (
    <>
      <span className="clipped">{head}</span>
      {tail && <span>{tail}</span>}
    </>
  );
}

export const WorkloadHead = memo(function WorkloadHead({
  workload,
  brief,
  tall,
  hinted,
}: {
  workload: WorkloadView;
  brief: string;
  tall: boolean;
  /** The hint to scale, if it shows, points here. */
  hinted: boolean;
}): ReactNode {
  const { key, kind, replicas, placed, requests, ruleSummaries, problem, caveats } = workload;
  const selected = useFocus((focus) => focus.workload === key);
  const lit = useFocus(({ pointed }) => pointed.workload === key);
  const found = useMarks(({ lit }) => lit.workloads.has(key));
  const trouble = useMarks(({ troubles }) => troubles.get(key));
  const name = qualifiedName(workload);
  const actions = workloadActions(workload);
  const facts = [
    ...(requests ? [requestsInWords(requests)] : isUnsized(workload) ? [UNKNOWN_REQUESTS] : []),
    ...ruleSummaries,
  ];
  const warning = problem ?? (trouble?.severity === 'warning' ? trouble.title : undefined);
  const note = warning ?? caveats.at(0);
  return (
    <div
      className={`workload ${tall ? 'tall' : ''} ${lit || found ? 'lit' : ''} ${selected ? 'selected' : ''} ${hinted ? 'hinted' : ''}`}
      style={tinted(podColour(workload))}
      data-workload={key}
    >
      <button
        type="button"
        className="workload-name"
        aria-label={name}
        aria-pressed={selected}
        data-tip={[`${kind} ${name}`, ...facts].join('\n')}
        {...pointing({ workload: key })}
        onClick={() => (selected ? clearSelection() : selectWorkload(key))}
        onContextMenu={(event) => {
          event.preventDefault();
          if (actions.length > 0) openMenu(event.currentTarget, `Actions for ${name}`, [{ entries: actions }]);
        }}
      >
        <span className="swatch" data-initial={workload.initial} />
        <CutName name={brief} />
      </button>
      {note && (
        <IconButton
          icon={warning ? TriangleAlert : Info}
          className={`workload-warning ${problem ? 'danger' : warning ? 'warn' : ''}`}
          label={note}
          onClick={() =>
            note === trouble?.title ? useFocus.setState({ tab: 'overview', raised: true }) : selectWorkload(key)
          }
        />
      )}
      {actions.length > 0 && (
        <IconButton
          icon={Ellipsis}
          className="workload-actions"
          label={`Actions for ${name}`}
          tip="Rules, restart, delete"
          {...menuTrigger(`Actions for ${name}`, () => [{ entries: actions }])}
        />
      )}
      {tall && (
        <span className="workload-facts clipped">
          {ruleSummaries.find((one) => !one.startsWith('tolerates')) ?? facts[0]}
        </span>
      )}
      {replicas === null ? (
        <span className="workload-count" data-tip={`${plural(placed, 'pod')} placed`}>
          {placed.toLocaleString('en')}
        </span>
      ) : (
        <Scaler workload={workload} replicas={replicas} slider={tall} />
      )}
    </div>
  );
});

/** Of a row that sums a namespace, or the DaemonSets. A click opens it. */
export function SumHead({ row: { brief, namespace, total } }: { row: Row }): ReactNode {
  const unfolded = useHeatmap((options) => options.unfolded);
  function open(): void {
    if (namespace !== undefined) useFilter.setState({ namespace });
    useHeatmap.setState(namespace === undefined ? { unfolded: !unfolded } : { byNamespace: false });
  }
  return (
    <div className="workload sum">
      <button
        type="button"
        className="workload-name"
        aria-expanded={namespace === undefined ? unfolded : undefined}
        onClick={open}
      >
        <ChevronRight />
        <span className="clipped">{brief}</span>
      </button>
      <span className="workload-count">{total.pods.toLocaleString('en')}</span>
    </div>
  );
}
