import { awaitsNode, isActive } from '../cluster/state/podRecord';
import { plural } from '../model/words';
import type { Step } from '../scenario/format';
import type { Replay } from '../scenario/replay';
import { describeStep } from '../scenario/stepText';
import type { Finding, Fix, Fixes } from './finding';
import { casesOf } from './findings';
import { shortages } from './findings/shortages';
import type { Case } from './fixes/remedy';
import { costOf, sceneOf, Search, type Plan } from './fixes/search';
import { placementOf } from './placement';
import { trial } from './trial';
import type { Work } from './work';

const MOST_FIXES = 5;
const ALL = 'all';
const MOST_CAUSES = 50;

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
      explanation: 'Each has its own finding. Their fixes were also tried together, since they may compete for room.',
      message: null,
      workloads: [...new Set(errors.flatMap(({ workloads }) => workloads))],
      nodes: [],
      pod: null,
    },
  ];
}

function sentenceOf(plan: Plan): string {
  const lowered = (text: string): string => text[0].toLowerCase() + text.slice(1);
  return plan.map(({ summary }, index) => (index > 0 ? lowered(summary) : summary)).join('; ');
}

/** What is wrong at the end of a replay, and what would mend it. It holds for as long as the replay stays there. */
export class Doctor {
  readonly findings: Finding[];
  private readonly cases: Case[];

  constructor(private readonly replay: Replay) {
    this.cases = casesOf(replay);
    const findings = this.cases.map(({ finding }) => finding);
    this.findings = [...umbrella(findings), ...findings];
  }

  *fixesFor(id: string): Work<Fixes> {
    const before = placementOf(this.replay.cluster);
    if (id === ALL) return { ...(yield* this.fixAll()), before };
    const problem = this.cases.find(({ finding }) => finding.id === id);
    if (!problem) return { fixes: [], trials: 0, before };
    const search = new Search(this.replay, problem);
    const plans = yield* search.plans(MOST_FIXES);
    return { fixes: plans.map((plan) => this.describe(plan, search.stepsOf(plan))), trials: search.trials, before };
  }

  /** Applies the least invasive of all fixes, looks again, and so on, since one fix may end several findings. */
  private *fixAll(): Work<Omit<Fixes, 'before'>> {
    const { replay } = this;
    const { position } = replay;
    const [plans, steps]: [Plan[], Step[]] = [[], []];
    let trials = 0;
    let left: Case[];
    try {
      const hopeless = new Set<string>();
      while ((left = shortages(replay, sceneOf(replay.cluster))).length > 0 && plans.length < MOST_CAUSES) {
        let best: { plan: Plan; steps: Step[] } | undefined;
        for (const problem of left.filter(({ finding }) => !hopeless.has(finding.id)).slice(0, MOST_FIXES)) {
          const search = new Search(replay, problem);
          const [plan] = yield* search.plans(1);
          trials += search.trials;
          if (!plan) hopeless.add(problem.finding.id);
          else if (!best || costOf(plan) < costOf(best.plan)) best = { plan, steps: search.stepsOf(plan) };
        }
        if (!best && left.every(({ finding }) => hopeless.has(finding.id))) break;
        if (!best) continue;
        for (const step of best.steps) replay.play(step);
        plans.push(best.plan);
        steps.push(...best.steps);
        hopeless.clear();
      }
    } finally {
      replay.cut(position);
    }
    return { fixes: left.length === 0 ? [this.describe(plans.flat(), steps)] : [], trials };
  }

  private describe(plan: Plan, steps: Step[]): Fix {
    const { cluster } = this.replay;
    const running = cluster.pods.all().filter((pod) => isActive(pod) && pod.node !== null);
    const moved = (): number =>
      running.filter(({ name, template, node }) => {
        const now = cluster.pods.find(`${template.namespace}/${name}`);
        return !now || !isActive(now) || now.node !== node || now.template !== template;
      }).length;
    return trial(this.replay, steps, () => ({
      summary: sentenceOf(plan),
      tradeOff: [...new Set(plan.map(({ tradeOff }) => tradeOff))].filter(Boolean).join(' '),
      steps,
      commands: steps.map((step) => describeStep(step, cluster.distribution).text).join('\n'),
      pending: cluster.pods.all().filter(awaitsNode).length,
      restarts: moved(),
      placement: placementOf(cluster),
    }));
  }
}
