import { onDemand } from '../model/onDemand';
import type { Verb } from './verb';

const verbs = onDemand(() => import('./verbs'));

/** For the code that opens a link, which may have no command. */
export const allVerbs = (): readonly Verb[] => verbs().VERBS;
