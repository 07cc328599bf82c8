import * as z from 'zod';
import { passInLines } from '../../cluster/addons/descheduler/history';
import { onDemand } from '../../model/onDemand';
import { refuseStepOnGuess } from '../why/gaps';
import { comment, type StepDefinition } from './definition';

const descheduler = onDemand(() => import('../../cluster/addons/descheduler'));

const MOST_PASSES = 50;
const A_COUNT = `must be a number of passes, from 1 to ${MOST_PASSES}`;

/** Runs the descheduler's policy so many times. */
export const deschedule: StepDefinition<number> = {
  schema: z.int(A_COUNT).min(1, A_COUNT).max(MOST_PASSES, A_COUNT),
  run(passes, { cluster, clock, print, warn }) {
    refuseStepOnGuess(cluster, 'What the descheduler would do');
    if (cluster.state.get('mode') === 'what-if')
      warn('Warning: in what-if mode all pods are placed afresh after this step.');
    for (const pass of descheduler().deschedule(cluster, clock, passes)) {
      print(pass.summary);
      for (const line of passInLines(pass)) print(`  ${line}`);
    }
  },
  describe: (passes) =>
    comment(
      passes > 1 ? `deschedule ×${passes}` : 'deschedule',
      `Run the descheduler${passes > 1 ? ` ${passes} times` : ''}`,
    ),
};
