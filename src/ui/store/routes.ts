import { edit, type Refusal } from './edits';
import { selectPod } from './focus';
import { adopt } from './history';
import { useMessages } from './messages';

/** Where a link opens: after how many steps, and on which pod. */
export interface Pointer {
  step?: number;
  pod?: string;
}

export function pointedLink(fragment: string, { step, pod }: Pointer): string {
  const key = pod && encodeURIComponent(pod).replace('%2F', '/');
  return [fragment, step !== undefined && `step=${step}`, key && `pod=${key}`].filter(Boolean).join('&');
}

function openLink(fragment: string): Promise<Refusal> {
  const parameters = new URLSearchParams(fragment);
  const [step, pod] = [parameters.get('step'), parameters.get('pod')];
  return edit(async (engine) => {
    const answer = await engine.openLink(fragment);
    if (!answer.ok) return answer.problem;
    const hasStep = step !== null && /^\d+$/.test(step) && Number(step) <= answer.view.steps.length;
    const view = hasStep ? await engine.goTo(Number(step)) : answer.view;
    const hasPod = pod !== null && (await engine.explain(pod)) !== null;
    adopt(answer.scenario, view, 'shared');
    if (hasPod) selectPod(pod);
    const missing = step !== null && !hasStep ? `step ${step}` : pod !== null && !hasPod ? `pod ${pod}` : null;
    const message = `It points at ${missing}, which its scenario does not have. It may have been cut short.`;
    useMessages.setState({
      drifted: answer.drifted,
      complaint: missing ? { title: 'This link opened, but not where it points', problem: { message } } : null,
    });
    return null;
  });
}

/** The first whose prefix the fragment has opens it. */
const ROUTES: { prefix: string; open(fragment: string): Promise<Refusal> }[] = [{ prefix: '#', open: openLink }];

export async function openRoute(fragment: string): Promise<Refusal> {
  return (await ROUTES.find(({ prefix }) => fragment.startsWith(prefix))?.open(fragment)) ?? null;
}
