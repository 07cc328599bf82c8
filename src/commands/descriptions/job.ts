import { secondsOf } from '../../cluster/api/store';
import { statusOf } from '../../cluster/workloads/apiStatus';
import { generatedLabels, jobSelector } from '../../cluster/workloads/jobLabels';
import { NONE } from '../printers/row';
import { formatTime, headLines, metadataLines, optional, type Describer } from './layout';
import { selectorLine, templateLines } from './podTemplate';

export const describeJob: Describer<'Job'> = (stored, cluster) => {
  const { metadata, spec } = stored.object;
  const status = (statusOf(cluster, stored) ?? {}) as Record<string, string | undefined>;
  const { active = 0, ready = 0, succeeded = 0, failed = 0 } = status;
  const [start, end] = [status.startTime, status.completionTime].map(secondsOf);
  const labels = { ...spec.template.metadata?.labels, ...generatedLabels(stored) };
  const selector = jobSelector(stored);
  return [
    ...headLines(metadata),
    ...(selector ? [selectorLine(selector)] : []),
    ...metadataLines({ ...metadata, labels: metadata.labels ?? labels }),
    `Parallelism:\t${spec.parallelism}`,
    `Completions:\t${spec.completions ?? '<unset>'}`,
    `Completion Mode:\t${spec.completionMode}`,
    `Suspend:\t${spec.suspend}`,
    `Backoff Limit:\t${spec.backoffLimit}`,
    ...optional('Start Time', start && formatTime(start)),
    ...optional('Completed At', end && formatTime(end)),
    ...optional('Active Deadline Seconds', spec.activeDeadlineSeconds && `${spec.activeDeadlineSeconds}s`),
    `Pods Statuses:\t${active} Active (${ready} Ready) / ${succeeded} Succeeded / ${failed} Failed`,
    ...optional('Completed Indexes', spec.completionMode === 'Indexed' && (status.completedIndexes ?? NONE)),
    ...templateLines({ ...spec.template, metadata: { ...spec.template.metadata, labels } }),
  ];
};
