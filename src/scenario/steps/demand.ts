import * as z from 'zod';
import { DEMAND_RESOURCES, demandsOf, type Demand } from '../../cluster/addons/load/demand';
import { hpasByTarget } from '../../cluster/addons/load/targets';
import type { Cluster } from '../../cluster/cluster';
import { parseDuration } from '../../model/duration';
import { kindsWith } from '../../model/kinds';
import { objectKey } from '../../model/objects';
import { onDemand } from '../../model/onDemand';
import { amountOf, approximateQuantity, quantityError } from '../../model/quantity';
import { Refusal } from '../../model/refusal';
import { duration, fields, issueFrom, quantity, text } from '../../model/schema';
import { listInWords } from '../../model/words';
import { resourceWord } from '../../scheduler/requests';
import { comment, type StepDefinition } from './definition';

const samples = onDemand(() => import('../../cluster/addons/load/samples'));
const sync = onDemand(() => import('../../cluster/addons/load/sync'));

const MOST_POINTS = 2000;
const LONGEST_SECONDS = 7 * 24 * 3600;

function amounts(resource: string): z.ZodType<string | string[] | undefined> {
  const amount = quantity.check(issueFrom((value) => quantityError(resource, value)));
  const list = z.array(amount).min(2).max(MOST_POINTS);
  return z.union([amount, list], 'must be a quantity such as 500m or 2Gi, or a list of two or more').optional();
}

const schema = fields({
  workload: z.string(),
  kind: z.enum(kindsWith('scalable')).optional(),
  namespace: text,
  cpu: amounts('cpu'),
  memory: amounts('memory'),
  over: duration.optional(),
}).check(
  issueFrom(({ cpu, memory }) => cpu === undefined && memory === undefined && 'needs cpu or memory'),
  issueFrom(
    ({ cpu, memory, over = '0' }) =>
      [cpu, memory].some(Array.isArray) && !parseDuration(over) && 'a curve needs its duration, such as over: 30m',
  ),
  issueFrom(({ over = '0' }) => (parseDuration(over) ?? 0) > LONGEST_SECONDS && 'must be at most a week, 168h', 'over'),
);

export type DemandStep = z.output<typeof schema>;

function workloadKey({ objects, state }: Cluster, { workload, kind, namespace }: DemandStep): string {
  const place = namespace ?? state.get('namespace');
  const [key, other] = (kind ? [kind] : kindsWith('scalable'))
    .map((one) => objectKey(one, place, workload))
    .filter((one) => objects.at(one));
  if (!key) throw new Refusal(`The namespace ${place} has no ${kind ?? 'workload with replicas'} named ${workload}.`);
  if (other) throw new Refusal(`More than one workload is named ${workload}: give its kind.`);
  return key;
}

function amountsInWords(step: DemandStep): string {
  const parts = DEMAND_RESOURCES.flatMap((resource) => {
    const all = [step[resource] ?? []].flat().map((one) => amountOf(resource, one));
    const ends = new Set([Math.min(...all), Math.max(...all)].map((one) => approximateQuantity(resource, one)));
    return all.length > 0 ? `${[...ends].join('–')} ${resourceWord(resource)}` : [];
  });
  return listInWords(parts);
}

const inWords = (step: DemandStep): string => `${amountsInWords(step)}${step.over ? ` over ${step.over}` : ''}`;

/** Sets what a workload's pods use together, for its HorizontalPodAutoscaler to read. With `over`, it waits that long. */
export const demand: StepDefinition<DemandStep> = {
  schema,
  run(step, { cluster, clock, print, warn }) {
    const key = workloadKey(cluster, step);
    const [from, seconds] = [cluster.state.get('waited'), parseDuration(step.over ?? '0') ?? 0];
    const changed: Demand = { ...demandsOf(cluster).get(key), workload: key, step: cluster.state.get('step') };
    for (const resource of DEMAND_RESOURCES) {
      const points = [step[resource] ?? []].flat().map((one) => amountOf(resource, one));
      if (points.length > 0) changed[resource] = { from, seconds: points.length > 1 ? seconds : 0, amounts: points };
    }
    demandsOf(cluster).set(key, changed);
    samples().samplesOf(cluster).add(samples().sampleOf(cluster));
    print(`${step.workload} has a demand of ${inWords(step)}`);
    if (!hpasByTarget(cluster).has(key)) warn(`Warning: no HorizontalPodAutoscaler scales ${step.workload}.`);
    else if (seconds === 0) print(`Its HorizontalPodAutoscaler looks every ${sync().SYNC_PERIOD}s of a wait.`);
    if (seconds > 0) clock.wait(seconds);
  },
  describe: (step) =>
    comment(`load on ${step.workload}: ${amountsInWords(step)}`, `Give ${step.workload} a demand of ${inWords(step)}`),
  rename: (step, rename) => ({
    ...step,
    workload: rename(step.workload),
    ...(step.namespace && { namespace: rename(step.namespace) }),
  }),
};
