import { awaitsNode, isActive } from '../cluster/state/podRecord';
import { plural } from '../model/words';
import type { Step } from '../scenario/format';
import type { Replay } from '../scenario/replay';
import { podKey } from '../scheduler/template';
import type { Finding, Fix, Fixes } from './finding';
import { casesOf } from './findings';
import { shortages } from './findings/shortages';
import { commandsOf } from './fixes/commands';
import type { Case } from './fixes/remedy';
import { costOf, sceneOf, Search, type Plan } from './fixes/search';
import { sentenceOf, tradeOffOf } from './fixes/sentence';
import { trial } from './trial';
import { finish, type Work } from './work';

const MOST_FIXES = 5;
const ALL = 'all';
/** Of the causes that are left, this many are searched before the least invasive fix among them is taken. */
const CAUSES_COMPARED = 4;

/** Stands for several findings that each leave pods short, so that one fix can end them all. */
function umbrella(findings: Finding[]): Finding[] {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length < 2) return [];
  return [
    {
      id: ALL,
      kind: 'all',
      severity: 'error',
      title: `Pods are missing for ${plural(errors.length, 'reason')}`,
      explanation: 'Each has its own finding. Here their fixes are tried together, since they may compete for room.',
      message: null,
      workloads: [...new Set(errors.flatMap(({ workloads }) => workloads))],
      nodes: [],
      pod: null,
    },
  ];
}

/** What is wrong at the end of a replay, and what would mend it. It holds for as long as the replay stays there. */
export class Doctor {
  readonly findings: Finding[];

  private constructor(
    private readonly replay: Replay,
    private readonly cases: Case[],
    /** What was left unexamined. */
    readonly skipped: string[],
  ) {
    const findings = cases.map(({ finding }) => finding);
    this.findings = [...umbrella(findings), ...findings];
  }

  static *examine(replay: Replay): Work<Doctor> {
    const { cases, skipped } = yield* casesOf(replay);
    return new Doctor(replay, cases, skipped);
  }

  /** The finding that a Pending pod belongs to. */
  findingOf(key: string): Finding | undefined {
    const pod = this.replay.cluster.pods.find(key);
    if (!pod) return undefined;
    const subject = [...sceneOf(this.replay.cluster).subjects.values()].find(({ pods }) => pods.includes(pod));
    return this.cases.find(({ short }) => subject && short?.includes(subject.key))?.finding;
  }

  *fixesFor(id: string): Work<Fixes> {
    if (id === ALL) return yield* this.fixAll();
    const problem = this.cases.find(({ finding }) => finding.id === id);
    if (!problem) return { fixes: [], trials: 0, exhaustive: true };
    const search = new Search(this.replay, problem);
    const plans = yield* search.plans(MOST_FIXES);
    const fixes = plans.map((plan) => this.describe(plan, search.stepsOf(plan)));
    return { fixes, trials: search.trials, exhaustive: !search.spent };
  }

  /** Applies the least invasive of all fixes, looks again, and so on, since one fix may end several findings. */
  private *fixAll(): Work<Fixes> {
    const { replay } = this;
    const { position } = replay;
    const [plans, steps]: [Plan[], Step[]] = [[], []];
    const hopeless = new Set<string>();
    const most = Search.budgetFor(replay.cluster, 'error') * CAUSES_COMPARED;
    let trials = 0;
    let left: Case[];
    try {
      while ((left = finish(shortages(replay, sceneOf(replay.cluster))).cases).length > 0 && trials < most) {
        const open = left.filter(({ finding }) => !hopeless.has(finding.id));
        if (open.length === 0) break;
        let best: { plan: Plan; steps: Step[] } | undefined;
        for (const problem of open.slice(0, CAUSES_COMPARED)) {
          const search = new Search(replay, problem, trials);
          const [plan] = yield* search.plans(1);
          trials += search.trials;
          if (!plan) hopeless.add(problem.finding.id);
          else if (!best || costOf(plan) < costOf(best.plan)) best = { plan, steps: search.stepsOf(plan) };
        }
        if (!best) continue;
        for (const step of best.steps) replay.play(step);
        plans.push(best.plan);
        steps.push(...best.steps);
        hopeless.clear();
      }
    } finally {
      replay.cut(position);
    }
    // A workload whose pods cannot even be created does not spoil a fix for all that are Pending.
    const mended = plans.length > 0 && left.every(({ finding }) => finding.pod === null);
    const fixes = mended ? [this.describe(plans.flat(), steps)] : [];
    if (mended && left.length > 0)
      fixes[0].tradeOff += ` Not mended: ${left.map(({ finding }) => finding.title).join('; ')}.`;
    return { fixes, trials, exhaustive: trials < most };
  }

  private describe(plan: Plan, steps: Step[]): Fix {
    const { cluster } = this.replay;
    const running = cluster.pods.all().filter((pod) => isActive(pod) && pod.node !== null);
    const isLive = cluster.state.get('mode') === 'live';
    const replaced = (): number => running.filter((pod) => cluster.pods.find(podKey(pod))?.id !== pod.id).length;
    return trial(this.replay, steps, () => ({
      summary: sentenceOf(plan),
      tradeOff: tradeOffOf(plan),
      steps,
      commands: steps.map((step) => commandsOf(cluster, step)).join('\n'),
      pending: cluster.pods.all().filter(awaitsNode).length,
      restarts: isLive ? replaced() : null,
    }));
  }
}
