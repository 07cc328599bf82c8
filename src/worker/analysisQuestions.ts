import { acrossReleases, type ReleaseRow } from '../analysis/acrossReleases';
import { drainsOf, headroomOf, type Drains, type Headroom } from '../analysis/capacity';
import { compare, type Comparison } from '../analysis/compare';
import type { Doctor } from '../analysis/doctor';
import type { Finding, Fixes } from '../analysis/finding';
import { oddsOf, type Odds } from '../analysis/odds';
import { outagesOf, type Outage } from '../analysis/outages';
import { prospectsOfPod, prospectsOfWorkload, type Prospects } from '../analysis/prospects';
import { trial } from '../analysis/trial';
import { readVariants, vary, type Variant, type Variants } from '../analysis/variant';
import type { Work } from '../analysis/work';
import type { Scenario, Step } from '../scenario/format';
import type { Replay } from '../scenario/replay';
import { clusterView } from './clusterView';
import type { ClusterView } from './views';

/** The scenario up to the step that the page shows. Its replay and its findings are made when first needed. */
export interface Desk {
  scenario: Scenario;
  replay(): Work<Replay>;
  doctor(): Work<Doctor>;
}

function* atOnce<Result>(result: () => Result): Work<Result> {
  yield { done: 0, total: null };
  return result();
}

export const QUESTIONS = {
  *findings(desk: Desk): Work<{ findings: Finding[]; skipped: string[] }> {
    const { findings, skipped } = yield* desk.doctor();
    return { findings, skipped };
  },
  *fixes(desk: Desk, finding: string): Work<Fixes> {
    return yield* (yield* desk.doctor()).fixesFor(finding);
  },
  /** Null for a pod that belongs to no finding. */
  *fixesForPod(desk: Desk, pod: string): Work<(Fixes & { finding: Finding }) | null> {
    const doctor = yield* desk.doctor();
    const finding = doctor.findingOf(pod);
    return finding ? { ...(yield* doctor.fixesFor(finding.id)), finding } : null;
  },
  *preview(desk: Desk, steps: Step[]): Work<ClusterView> {
    const replay = yield* desk.replay();
    const { cluster, position } = replay;
    const moment = { steps: [], position, held: false, since: cluster.journal.head, settled: true };
    return trial(replay, steps, () => clusterView(cluster, moment));
  },
  *prospects(desk: Desk, of: 'pod' | 'workload', key: string): Work<Prospects | null> {
    return (of === 'pod' ? prospectsOfPod : prospectsOfWorkload)(yield* desk.replay(), key);
  },
  *outages(desk: Desk): Work<Outage[]> {
    return yield* outagesOf(yield* desk.replay());
  },
  *headroom(desk: Desk, workload: string): Work<Headroom | null> {
    return yield* headroomOf(yield* desk.replay(), workload);
  },
  *drains(desk: Desk): Work<Drains> {
    return yield* drainsOf(yield* desk.replay());
  },
  compare: ({ scenario }: Desk, variants: Variants): Work<Comparison> => compare(scenario, variants),
  releases: ({ scenario }: Desk, variant: Variant): Work<ReleaseRow[]> => acrossReleases(vary(scenario, variant)),
  odds: ({ scenario }: Desk, variant: Variant, runs: number): Work<Odds> => oddsOf(vary(scenario, variant), runs),
  varied: ({ scenario }: Desk, variant: Variant): Work<Scenario> => atOnce(() => vary(scenario, variant)),
  /** Checks the `compare` parameter of a link. */
  variants: (_: Desk, parameter: string): Work<Variants> => atOnce(() => readVariants(parameter)),
};

export type QuestionName = keyof typeof QUESTIONS;
export type Words<Name extends QuestionName> =
  Parameters<(typeof QUESTIONS)[Name]> extends [Desk, ...infer Rest] ? Rest : never;
export type Result<Name extends QuestionName> =
  ReturnType<(typeof QUESTIONS)[Name]> extends Work<infer Made> ? Made : never;
