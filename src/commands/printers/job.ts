import { jobSelector } from '../../cluster/workloads/jobLabels';
import { jobStatus } from '../../cluster/workloads/jobStatus';
import { KINDS } from '../../model/kinds';
import { formatAge, UNKNOWN, type Printer } from './row';
import { containerCells, templateCells } from './workloadCells';

const ENDING = { Complete: 'SuccessCriteriaMet', Failed: 'FailureTarget' };

export const jobRow: Printer<'Job'> = (stored, AGE, { now, pods }) => {
  const { object, key } = stored;
  const { end, succeeded = 0, startTime = null, completionTime } = jobStatus.of(stored) ?? {};
  const { completions, parallelism = KINDS.Job.defaults.parallelism, suspend } = object.spec;
  const wanted = completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1);
  const selector = object.spec.selector ?? jobSelector(stored);
  // It has ended only once its last pod has.
  const ended = end && (pods.ownedBy(key).some(({ leaving }) => leaving) ? ENDING[end.type] : end.type);
  return {
    cells: {
      STATUS: ended ?? (suspend ? 'Suspended' : 'Running'),
      COMPLETIONS: `${succeeded}/${wanted}`,
      DURATION: startTime === null ? (end ? UNKNOWN : '') : formatAge((completionTime ?? now) - startTime),
      AGE,
    },
    wide: selector
      ? templateCells({ ...object, spec: { ...object.spec, selector } })
      : { ...containerCells(object), SELECTOR: UNKNOWN },
  };
};
