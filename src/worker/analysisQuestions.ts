import { acrossReleases } from '../analysis/acrossReleases';
import { drainsOf, headroomOf } from '../analysis/capacity';
import { compare } from '../analysis/compare';
import type { Doctor } from '../analysis/doctor';
import type { Finding, Fixes } from '../analysis/finding';
import { oddsOf } from '../analysis/odds';
import { outagesOf } from '../analysis/outages';
import { prospectsOfPod, prospectsOfWorkload } from '../analysis/prospects';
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
  *prospects(desk: Desk, of: 'pod' | 'workload', key: string) {
    return (of === 'pod' ? prospectsOfPod : prospectsOfWorkload)(yield* desk.replay(), key);
  },
  *outages(desk: Desk) {
    return yield* outagesOf(yield* desk.replay());
  },
  *headroom(desk: Desk, workload: string) {
    return yield* headroomOf(yield* desk.replay(), workload);
  },
  *drains(desk: Desk) {
    return yield* drainsOf(yield* desk.replay());
  },
  compare: ({ scenario }: Desk, variants: Variants) => compare(scenario, variants),
  releases: ({ scenario }: Desk, variant: Variant) => acrossReleases(vary(scenario, variant)),
  odds: ({ scenario }: Desk, variant: Variant, runs: number) => oddsOf(vary(scenario, variant), runs),
  varied: ({ scenario }: Desk, variant: Variant) => atOnce(() => vary(scenario, variant)),
  /** Checks the `compare` parameter of a link. */
  variants: (_: Desk, parameter: string) => atOnce(() => readVariants(parameter)),
};

export type QuestionName = keyof typeof QUESTIONS;
export type Words<Name extends QuestionName> =
  Parameters<(typeof QUESTIONS)[Name]> extends [Desk, ...infer Rest] ? Rest : never;
export type Result<Name extends QuestionName> =
  ReturnType<(typeof QUESTIONS)[Name]> extends Work<infer Made> ? Made : never;
