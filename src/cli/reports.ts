import { formatTable } from '../commands/table';
import { getOrCreate } from '../model/maps';
import { listInWords, plural } from '../model/words';
import type { Audit, AuditedDecision } from '../scenario/why/audit';
import type { Outcome, PodOutcome } from '../scenario/outcomeFormat';
import type { Verdict } from '../scenario/checks/verify';
import { indented, joinSections, noticeSection } from './printing';

function pendingSections(pods: PodOutcome[]): string[] {
  const groups = new Map<string | null, PodOutcome[]>();
  for (const pod of pods) if (!pod.node) getOrCreate(groups, pod.summary, () => []).push(pod);
  return [...groups.values()].map((group) => {
    const { summary, message } = group[0];
    return `Pending: ${listInWords(group.map(({ name }) => name))}\n${indented([summary, message].filter(Boolean).join('\n'))}`;
  });
}

function expectationSection(verdicts: Verdict[]): string[] {
  if (verdicts.length === 0) return [];
  const lines = verdicts.map(({ step, claim, found, holds }) => {
    const line = `${step === null ? '' : `step ${step}: `}${claim}`;
    return holds ? `ok      ${line}` : `FAILED  ${line}\n${`found: ${found}`.replace(/^/gm, ' '.repeat(8))}`;
  });
  const met = verdicts.filter(({ holds }) => holds).length;
  return [[...lines, `${met} of ${plural(verdicts.length, 'expectation')} met.`].join('\n')];
}

export function formatOutcome(
  { release, seed, nodes, pods, pending, steps, notices }: Outcome,
  verdicts: Verdict[],
  summary: boolean,
): string {
  const podRows = pods.map(({ namespace, name, node }) => [namespace, name, node ?? '<Pending>']);
  return joinSections([
    `Release ${release}, seed ${seed}: ${plural(pods.length - pending, 'pod')} placed on ${nodes.filter(({ pods }) => pods > 0).length.toLocaleString('en')} of ${plural(nodes.length, 'node')}, ${pending} Pending.`,
    ...(nodes.length
      ? [formatTable([['NODE', 'PODS'], ...nodes.map(({ name, pods: count }) => [name, String(count)])])]
      : []),
    ...(summary || pods.length === 0 ? [] : [formatTable([['NAMESPACE', 'POD', 'NODE'], ...podRows])]),
    ...pendingSections(pods),
    ...steps.flatMap(({ text, error }, index) =>
      error ? `Step ${index + 1} failed: ${text.split('\n')[0]}\n${indented(error)}` : [],
    ),
    ...noticeSection(notices),
    ...expectationSection(verdicts),
  ]);
}

function verdictOn({ node, feasible, totals, message, preemption }: AuditedDecision): string {
  if (message)
    return `${message.trimEnd().replaceAll('\n', '; ')}${preemption ? ` Would evict ${listInWords(preemption.victims)} from ${preemption.node}.` : ''}`;
  if (feasible.length === 0) return 'not judged';
  const top = Object.values(totals).reduce((a, b) => Math.max(a, b), 0);
  const best = feasible.filter((name) => (totals[name] ?? top) === top);
  if (!node) return `would fit on ${listInWords(best)}`;
  if (!feasible.includes(node)) return `does not fit there; best is ${listInWords(best)}`;
  if (!best.includes(node)) return `${plural(top - totals[node], 'point')} behind ${listInWords(best)}`;
  return feasible.length === 1
    ? 'the only node that fits'
    : best.length > 1
      ? `tied for best with ${plural(best.length - 1, 'other')}`
      : 'the best node';
}

export function formatAudit({ release, decisions, notices }: Audit): string {
  const rows = decisions.map((decision) => [
    decision.pod,
    decision.node ?? '<Pending>',
    String(decision.feasible.length),
    verdictOn(decision),
  ]);
  return joinSections([
    `Release ${release}: ${plural(decisions.length, 'pod')}, each judged against the pods before it.`,
    ...(rows.length ? [formatTable([['POD', 'NODE', 'FEASIBLE', 'VERDICT'], ...rows])] : []),
    ...noticeSection([...notices, ...new Set(decisions.flatMap(({ caveats }) => caveats))]),
  ]);
}
