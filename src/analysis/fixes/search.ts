import type { Cluster } from '../../cluster/cluster';
import { getOrCreate } from '../../model/maps';
import type { PodSpec } from '../../model/pod';
import type { Step } from '../../scenario/format';
import type { Replay } from '../../scenario/replay';
import type { Finding } from '../finding';
import { waysToWhole } from '../remedies';
import { ADD_NODES } from '../remedies/newNodes';
import { unblockRollouts } from '../remedies/rollouts';
import { pendingOf, placedOf, shortfallOf, subjectsOf, type Shortfall } from '../subjects';
import { affordable, GO_ON, trial } from '../trial';
import type { Work } from '../work';
import { editSteps } from './edits';
import { subjectsAt, type Case, type Option, type Remedy, type Scene } from './remedy';

export type Plan = Remedy[];

interface Result {
  plan: Plan;
  /** From the goal, and Infinity when a step failed. */
  distance: number;
  /** Pods that workloads are short of and were not before. */
  harm: number;
  /** What may finish the rollouts that the plan began. */
  unblocking: Option[];
}

type Health = Map<string, Shortfall & { placed: number }>;

const LONGEST_PLAN = 8;
/** Below this many fixes of one change, longer ones are looked for. */
const ENOUGH_SIMPLE_FIXES = 3;
const MOST_TRIALS = { error: 1500, warning: 80 };
const FEWEST_TRIALS = 40;

const LET_IT_RUN: Remedy = {
  family: 'wait',
  cost: 0,
  summary: 'Let the scheduler go on',
  tradeOff: 'Nothing needs to change here. If the real cluster stays as it is, the cause is not in this input.',
  steps: [GO_ON],
};

export const sceneOf = (cluster: Cluster): Scene => ({ cluster, subjects: subjectsOf(cluster) });
export const costOf = (plan: Plan): number => Math.max(...plan.map(({ cost }) => cost)) + (plan.length - 1) * 0.6;
const works = ({ distance, harm }: Result): boolean => distance === 0 && harm === 0;
/** Harm ranks as half a step back, so that a change that needs a second one can still be followed up. */
const remaining = ({ distance, harm }: Result): number => distance + harm / (harm + 1);
const familiesOf = (plan: Plan): string => [...new Set(plan.map(({ family }) => family))].sort().join(' + ');

function healthOf({ cluster, subjects }: Scene): Health {
  return new Map(
    [...subjects].map(([key, subject]) => [
      key,
      { ...shortfallOf(cluster, subject), placed: placedOf(subject).length },
    ]),
  );
}

/** Looks for the smallest changes that end one finding. Every candidate is played on the replay and taken back. */
export class Search {
  trials = 0;
  private readonly start: Scene;
  private readonly budget: number;
  /** As the cluster would come to rest by itself. */
  private readonly baseline: Health;

  constructor(
    private readonly replay: Replay,
    private readonly problem: Case,
    /** By earlier searches, for the same question. */
    private readonly earlierTrials = 0,
  ) {
    const { cluster } = replay;
    this.budget = Search.budgetFor(cluster, problem.finding.severity);
    this.start = sceneOf(cluster);
    this.baseline = trial(replay, [GO_ON], () => healthOf(sceneOf(cluster)));
  }

  static budgetFor(cluster: Cluster, severity: Finding['severity']): number {
    return Math.min(MOST_TRIALS[severity], affordable(cluster, FEWEST_TRIALS));
  }

  get spent(): boolean {
    return this.trials >= this.budget;
  }

  /** Changes to the cluster first, then one patch for each workload. */
  stepsOf(plan: Plan): Step[] {
    const edits = new Map<string, ((spec: PodSpec) => void)[]>();
    for (const { edit } of plan) edit?.subjects.forEach((key) => getOrCreate(edits, key, () => []).push(edit.change));
    const ownSteps = (last: boolean): Step[] =>
      plan.flatMap(({ steps = [], replaces = false }) => (replaces === last ? steps : []));
    return [
      ...ownSteps(false),
      ...subjectsAt(this.start, [...edits.keys()]).flatMap((subject) =>
        editSteps(this.replay.cluster, subject, edits.get(subject.key) ?? []),
      ),
      ...ownSteps(true),
    ];
  }

  /** Least invasive first. */
  *plans(most: number): Work<Plan[]> {
    const idle = yield* this.evaluate([LET_IT_RUN]);
    if (works(idle)) return [idle.plan];

    const found = new Map<string, Plan>();
    const begun: Result[] = [];
    for (const option of this.optionsAfter([])) {
      if (found.size >= most) break;
      const { family } = option.sized(1);
      if (found.has(family)) continue;
      const result = yield* this.extend([], option);
      if (works(result)) found.set(family, result.plan);
      else if (result.distance < Infinity && !result.plan[0].replaces) begun.push(result);
    }

    const alone = new Set(found.keys());
    const solo = new Set([...found].flatMap(([family, plan]) => (plan.length === 1 ? family : [])));
    for (const result of begun.sort((a, b) => remaining(a) - remaining(b))) {
      if (found.size >= Math.min(most, ENOUGH_SIMPLE_FIXES)) break;
      const plan = alone.has(result.plan[0].family) ? null : yield* this.complete(result, alone);
      if (plan && !found.has(familiesOf(plan))) found.set(familiesOf(plan), plan);
    }
    const lean = [...found.values()].filter(
      (plan) => plan.length === 1 || !plan.some(({ family }) => solo.has(family)),
    );
    const distinct = new Map(lean.map((plan) => [JSON.stringify(this.stepsOf(plan)), plan]));
    return [...distinct.values()].sort((a, b) => costOf(a) - costOf(b)).slice(0, most);
  }

  private harmIn(scene: Scene): number {
    let harm = 0;
    const now = healthOf(scene);
    for (const [key, before] of this.baseline) {
      const after = now.get(key);
      if (!after) harm += Math.max(1, before.placed);
      else {
        const lost = before.lack === 0 ? before.placed - after.placed : 0;
        // To want fewer pods, as a DaemonSet does on fewer nodes, is not to be cured.
        const givenUp = before.wanted - after.wanted;
        const waiting = this.problem.short?.includes(key) ? 0 : after.pending - before.pending;
        harm += Math.max(0, after.lack - before.lack, lost, givenUp, waiting);
      }
    }
    return harm;
  }

  private *evaluate(plan: Plan): Work<Result> {
    const failed = { plan, distance: Infinity, harm: 0, unblocking: [] };
    if (this.spent) return failed;
    yield { done: this.earlierTrials + this.trials++, total: null };
    const { cluster } = this.replay;
    return trial(this.replay, this.stepsOf(plan), (played) => {
      if (played.length === 0 || played.some(({ error }) => error) || cluster.state.get('unsettled')) return failed;
      const scene = sceneOf(cluster);
      if (plan.some(({ achieves }) => achieves?.(scene) === false)) return failed;
      const edited = subjectsAt(scene, [...new Set(plan.flatMap(({ edit }) => edit?.subjects ?? []))]);
      const unblocking = unblockRollouts(cluster, edited);
      return { plan, distance: this.problem.distance(scene), harm: this.harmIn(scene), unblocking };
    });
  }

  /** New nodes for the pods that a plan has pushed out. */
  private roomForDisplaced(scene: Scene): Option[] {
    const displaced = [...scene.subjects.values()].filter(
      (subject) => this.baseline.get(subject.key)?.lack === 0 && pendingOf(subject).length > 0,
    );
    const keys = displaced.map(({ key }) => key).filter((key) => !this.problem.short?.includes(key));
    return waysToWhole(scene, keys).filter(({ most, sized }) => most > 0 && sized(1).family === ADD_NODES);
  }

  /** Options are sized while their scene stands, since their commands depend on it. */
  private optionsAfter(plan: Plan): Option[] {
    const { replay, problem } = this;
    const steps = this.stepsOf(plan);
    const inScene = <Value>(look: () => Value): Value => trial(replay, steps, look);
    const optionsIn = (scene: Scene): Option[] => [...problem.options(scene), ...this.roomForDisplaced(scene)];
    return inScene(() =>
      optionsIn(sceneOf(replay.cluster))
        .filter(({ most }) => most > 0)
        .map(({ most, sized }) => {
          const sizes = new Map([[1, sized(1)]]);
          return { most, sized: (size: number) => getOrCreate(sizes, size, () => inScene(() => sized(size))) };
        })
        .sort((a, b) => a.sized(1).cost - b.sized(1).cost),
    );
  }

  /** The plan and one more remedy, with whatever its rollout needs to finish. */
  private *add(plan: Plan, remedy: Remedy): Work<Result> {
    const result = yield* this.evaluate([...plan, remedy]);
    const [unblock] = result.unblocking;
    if (!remedy.edit || works(result) || !unblock) return result;
    const helped = yield* this.extend(result.plan, unblock);
    return remaining(helped) < remaining(result) ? helped : result;
  }

  /** Doubles the size until the plan works or gets no better, then halves the gap. */
  private *extend(plan: Plan, { most, sized }: Option): Work<Result> {
    let best = yield* this.add(plan, sized(1));
    let [tooSmall, enough] = [0, 1];
    for (let size = 1; size < most && !works(best);) {
      const next = Math.min(most, size * 2);
      const result = yield* this.add(plan, sized(next));
      if (remaining(result) < remaining(best)) [best, tooSmall, enough] = [result, size, next];
      size = next;
    }
    while (enough - tooSmall > 1) {
      const size = Math.ceil((tooSmall + enough) / 2);
      const result = yield* this.add(plan, sized(size));
      if (remaining(result) <= remaining(best)) [best, enough] = [result, size];
      else tooSmall = size;
    }
    return best;
  }

  /** Adds the cheapest remedy that brings the goal nearer, again and again. */
  private *complete(from: Result, barred: ReadonlySet<string>): Work<Plan | null> {
    let current = from;
    while (!works(current)) {
      if (current.plan.length >= LONGEST_PLAN || this.spent) return null;
      let next: Result | undefined;
      for (const option of this.optionsAfter(current.plan)) {
        const { family, replaces } = option.sized(1);
        // Placing the same pods again and again would only be waiting for luck.
        const replaced = current.plan.filter((one) => one.replaces);
        if (barred.has(family) || replaced.some((one) => !replaces || one.family === family)) continue;
        const result = yield* this.extend(current.plan, option);
        if (remaining(result) >= remaining(current)) continue;
        if (!next || works(result) || (next.harm > current.harm && result.harm <= current.harm)) next = result;
        if (works(result)) break;
      }
      if (!next) return null;
      current = next;
    }
    let { plan } = current;
    for (const remedy of plan.toSorted((a, b) => b.cost - a.cost)) {
      const shorter = plan.filter((one) => one !== remedy);
      if (shorter.length > 0 && works(yield* this.evaluate(shorter))) plan = shorter;
    }
    return plan;
  }
}
