import { useView } from '../store/session';
import { scorerColour } from '../theme/colours';

/** A scorer keeps its colour from pod to pod, whichever others take part. */
export function useScorerColour(): (id: string) => string {
  const ids = useView().scheduler.profiles[0]?.scorers.map(({ id }) => id) ?? [];
  return (id) => scorerColour(ids.includes(id) ? ids.indexOf(id) : ids.length);
}
