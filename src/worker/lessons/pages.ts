import type { Cluster } from '../../cluster/cluster';
import type { Stored } from '../../cluster/state/objectStore';
import { InputError } from '../../manifests/problem';
import { WORKLOAD_KINDS, type Workload } from '../../model/workloads';
import type { Expectation } from '../../scenario/checks/expectationFormat';
import { countBy, lastPlaced, measure, spreadOf, subjectOf } from '../../scenario/checks/measure';
import { runReading } from '../../scenario/checks/runReading';
import { isAboutPods, selectPods } from '../../scenario/checks/selectedPods';
import { objectionTo } from '../../scenario/checks/challenges';
import { unforeseenFailures } from '../../scenario/checks/failedSteps';
import { allHold, judgeAll, type Check } from '../../scenario/checks/judge';
import type { Scenario } from '../../scenario/format';
import { narrationOf } from '../../scenario/narration';
import type { Challenge, Narration } from '../../scenario/narrationFormat';
import { Replay } from '../../scenario/replay';
import { describeStep } from '../../scenario/steps';
import { judgeVariant, trySeeds, scenarioAt, tryOut, varied } from '../../scenario/checks/variants';
import { pendingReason } from '../../scenario/why/pending';
import { podKey } from '../../scheduler/template';
import type { ChallengeView, CheckView, Measured, NodeFigure, PageView, VariantView } from '../protocol/lessonViews';

/** A link may ask for a thousand replays of a large cluster, and edits wait meanwhile. */
const ODDS_MILLISECONDS = 4000;

function checkView(replay: Replay, expected: Expectation, { claim, found, holds, doubt }: Check): CheckView {
  if (doubt) return { text: claim, claim, holds, detail: `Cannot be judged. ${doubt}`, message: null, unjudged: true };
  const { message, notInMessage, ...counted } = expected;
  const quotes = (message ?? notInMessage) !== undefined;
  const waiting = quotes
    ? selectPods(replay.cluster, expected.pods, expected.namespace).find(({ node }) => !node)
    : undefined;
  const said = waiting ? pendingReason(replay.cluster, waiting).message : null;
  // The message has a place of its own.
  const measured = said ? measure(replay, isAboutPods(counted) ? counted : { ...counted, pending: {} }).found : found;
  if (expected.title)
    return { text: claim, claim, holds, detail: holds || expected.prints ? null : `Now: ${measured}`, message: said };
  const text = isAboutPods(expected)
    ? `${subjectOf(expected)}: ${measured}`
    : expected.scorers
      ? `Weights: ${found}`
      : claim;
  return {
    text,
    claim,
    holds,
    detail: holds ? null : text === claim ? `Now: ${found}` : `Expected: ${claim}`,
    message: said,
  };
}

export const checkViews = (
  replay: Replay,
  expected: Expectation[] = [],
  checks = judgeAll(replay, expected),
): CheckView[] => expected.map((one, index) => checkView(replay, one, checks[index]));

/** Counts the pods that the first expectation is about. */
function figuresOf({ cluster }: Replay, { reported, expect }: Pick<Narration, 'reported' | 'expect'>): NodeFigure[] {
  const counts = countBy(selectPods(cluster, expect?.[0].pods, expect?.[0].namespace));
  const rows = reported
    ? Object.entries(reported)
    : cluster.objects.all('Node').map(({ object }) => [object.metadata.name, null] as const);
  return rows.map(([node, reported]) => ({ node, reported, pods: counts.get(node) ?? 0 }));
}

function podShown(cluster: Cluster, wanted: string, nodes: string[] = []): string | null {
  const pods = wanted.includes('=')
    ? selectPods(cluster, wanted)
    : selectPods(cluster).filter((pod) => [pod.name, podKey(pod)].includes(wanted));
  const pod =
    lastPlaced(pods.filter(({ node }) => node && nodes.includes(node))) ??
    pods.find(({ node }) => !node) ??
    lastPlaced(pods);
  return pod ? podKey(pod) : null;
}

const workloadsOf = ({ objects }: Cluster): Stored<Workload>[] =>
  WORKLOAD_KINDS.flatMap((kind): readonly Stored<Workload>[] => objects.all(kind)).filter(
    (stored) => objects.rootOf(stored) === stored,
  );

function challengeView(replay: Replay, challenge: Challenge, written: Scenario): ChallengeView {
  const judged = challenge.trial ? tryOut(scenarioAt(replay.scenario, replay.position), challenge) : replay;
  const commands = challenge.solution.map((step) => describeStep(step, replay.cluster.distribution).text.trim());
  // The figures of a trial are not those on the board.
  const when = challenge.trial ? 'In the test:' : 'Now:';
  const goals = checkViews(judged, challenge.goals).map(({ text, detail, ...goal }) => {
    // A goal says what is wanted, where a page's check says what was measured.
    const state = text === goal.claim ? detail : detail && `Now: ${text.slice(text.indexOf(': ') + 2)}`;
    return { ...goal, text: goal.claim, detail: state?.replace(/^Now:/, when) ?? null };
  });
  const trial = challenge.trial?.map((step) => describeStep(step, replay.cluster.distribution).text.trim());
  const { scenario, position } = replay;
  const met = allHold(goals);
  const objection = met ? objectionTo({ ...scenario, steps: scenario.steps.slice(0, position) }, written) : null;
  return {
    goals,
    objection,
    solved: met && !objection,
    trial: trial?.join('\n') ?? null,
    solution: commands.join('\n'),
  };
}

const narrationAt = ({ played }: Replay, step: number): Narration => narrationOf(played[step - 1]?.step ?? '');

export function pageView(replay: Replay, step: number, written = replay.scenario): PageView {
  const page = narrationAt(replay, step);
  const { pod, nodes, workload } = page.show ?? {};
  const looked = page.look ? runReading(replay, page.look) : null;
  return {
    checks: checkViews(replay, page.expect),
    figures: page.reported ? figuresOf(replay, page) : [],
    output: looked && [looked.output, looked.error].filter(Boolean).join('\n'),
    pod: pod ? podShown(replay.cluster, pod, nodes) : null,
    workload:
      workloadsOf(replay.cluster).find(({ key, object }) => [key, object.metadata.name].includes(workload ?? ''))
        ?.key ?? null,
    challenge: page.challenge ? challengeView(replay, page.challenge, written) : null,
  };
}

export function variantView(present: Replay, step: number, index: number): VariantView {
  const variant = narrationAt(present, step).compare?.at(index);
  if (!variant) throw new InputError({ message: 'this page has changed' });
  const base = scenarioAt(present.scenario, step);
  const deadline = Date.now() + ODDS_MILLISECONDS;
  const odds = variant.seeds ? trySeeds(base, variant, () => Date.now() < deadline) : null;
  const scenario = varied(base, odds ? { ...variant, seed: odds.failing.at(0) ?? 1 } : variant);
  const replay = new Replay(scenario);
  const checks = checkViews(replay, variant.expect, judgeVariant(replay, variant));
  return {
    scenario,
    checks,
    figures: figuresOf(replay, variant),
    odds: odds && { tried: odds.tried, held: odds.tried - odds.failing.length },
    holds: odds?.holds ?? allHold(checks),
  };
}

export function expectationViews(replay: Replay): (CheckView & { step: number | null })[] {
  const { position, scenario } = replay;
  const at = (
    where: number,
    step: number | null,
    expected?: Expectation[],
  ): (CheckView & { step: number | null })[] => {
    if (expected) replay.goTo(where);
    return checkViews(replay, expected).map((check) => ({ ...check, step }));
  };
  const views = [
    ...scenario.steps.flatMap((step, index) => at(index + 1, index + 1, narrationOf(step).expect)),
    ...at(scenario.steps.length, null, scenario.expect),
  ];
  replay.goTo(position);
  const failures = (views.length > 0 ? unforeseenFailures(replay, scenario.expect) : []).map((step) => {
    const text = `Step ${step} failed, and no expectation foresaw it`;
    return {
      step,
      text,
      claim: text,
      holds: false,
      detail: null,
      message: replay.played[step - 1].error,
      failedStep: true,
    };
  });
  return [...failures, ...views];
}

const MOST_MEASURED = 50;

export function measures({ cluster }: Replay): Measured[] {
  const workloads = workloadsOf(cluster)
    .slice(0, MOST_MEASURED)
    .flatMap(({ object }) => {
      const { name, namespace } = object.metadata;
      const labels = object.spec.template.metadata?.labels ?? {};
      const pods = Object.entries(labels)
        .map((pair) => pair.join('='))
        .join(',');
      return pods ? { name, subject: { pods, ...(namespace && namespace !== 'default' && { namespace }) } } : [];
    });
  return [...workloads, { name: 'All pods', subject: {} }].map(
    ({ name, subject }: Pick<Measured, 'name' | 'subject'>) => {
      const pods = selectPods(cluster, subject.pods, subject.namespace);
      const waiting = pods.filter(({ node }) => !node);
      const { byNode, byZone } = spreadOf(cluster, pods);
      return {
        name,
        subject,
        counts: {
          placed: pods.length - waiting.length,
          pending: waiting.length,
          mostOnNode: byNode.at(0) ?? 0,
          nodes: byNode.length,
          zones: byZone.length,
        },
        message: (waiting.length > 0 && pendingReason(cluster, waiting[0]).message?.split(/(?<=\.) /)[0]) || '',
      };
    },
  );
}
