import { MousePointerClick } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { Explanation } from '../../scenario/why/explanation';
import { showError } from '../controls/errors';
import { useLateModule } from '../controls/useLateModule';
import type { RemoteQueries } from '../session/replica';
import { useFocus } from '../store/focus';
import { useSession } from '../store/session';
import { useSpotlight } from '../store/spotlight';
import { useAnswer } from '../store/useAnswer';

type Drawing = typeof import('./Decision');

const loadDrawing = (): Promise<Drawing | undefined> =>
  import('./Decision').catch((error: Error) => void showError('That part of the page could not be shown', error));

async function explain(engine: RemoteQueries, key: string): Promise<{ key: string; explanation: Explanation | null }> {
  return { key, explanation: await engine.explain(key) };
}

function NoPod({ title }: { title: string }): ReactNode {
  return (
    <div className="empty">
      <MousePointerClick />
      <h2>{title}</h2>
      <p>Click any pod, or a cell of the heatmap, to see how the scheduler chose its node.</p>
    </div>
  );
}

function Asked({ podKey, drawing }: { podKey: string; drawing: Drawing | undefined }): ReactNode {
  const asked = useAnswer(explain, podKey);
  const watched = useSession(({ moment }) => moment?.frame?.explanation);
  const answer = watched?.pod === podKey ? { key: podKey, explanation: watched } : asked;
  const home = answer?.explanation?.node ?? null;
  useEffect(() => {
    useSpotlight.setState({ node: home });
    return () => useSpotlight.setState({ node: null });
  }, [home]);
  if (!answer) return null;
  const { key, explanation } = answer;
  if (!explanation) return <NoPod title="That pod is gone" />;
  return drawing && <drawing.Decision podKey={key} explanation={explanation} watched={watched !== undefined} />;
}

export function WhyHere(): ReactNode {
  const pod = useFocus(({ pod }) => pod);
  const drawing = useLateModule(loadDrawing);
  return pod ? <Asked podKey={pod} drawing={drawing} /> : <NoPod title="Why did a pod land there?" />;
}
