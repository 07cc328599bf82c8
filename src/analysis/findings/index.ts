import type { Replay } from '../../scenario/replay';
import type { Case } from '../fixes/remedy';
import { sceneOf } from '../fixes/search';
import { blockingBudgets } from './budgets';
import { crowds } from './crowds';
import { defaultSpreading } from './defaultSpreading';
import { unmatchedSelectors } from './selectors';
import { shortages } from './shortages';

/** What is wrong after the replay's last step, the worst first. */
export function casesOf(replay: Replay): Case[] {
  const scene = sceneOf(replay.cluster);
  const spreading = defaultSpreading(scene);
  const explained = spreading.flatMap(({ finding }) => finding.workloads);
  return [
    ...shortages(replay, scene),
    ...unmatchedSelectors(scene),
    ...spreading,
    ...blockingBudgets(replay, scene),
    ...crowds(scene, explained),
  ];
}
