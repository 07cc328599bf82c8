import * as z from 'zod';
import { labelValueError } from '../../model/labels';
import { onDemand } from '../../model/onDemand';
import { duration, fields, intOrPercent, issueFrom } from '../../model/schema';
import {
  settingsOf,
  UPGRADE_PLATFORMS,
  UPGRADE_PRESETS,
  upgradeError,
  type UpgradeRequest,
} from '../../model/upgrades';
import { refuseStepOnGuess } from '../why/gaps';
import { comment, type StepDefinition } from './definition';

const upgrades = onDemand(() => import('../../cluster/addons/upgrade'));

/** Upgrades a pool's nodes in waves, which on a real cluster takes its platform's own tools. */
export const upgrade: StepDefinition<UpgradeRequest> = {
  schema: fields({
    platform: z.enum(UPGRADE_PLATFORMS),
    pool: z.string().min(1).check(issueFrom(labelValueError)).optional(),
    maxSurge: intOrPercent.optional(),
    maxUnavailable: intOrPercent.optional(),
    drainTimeout: duration.optional(),
    force: z.boolean().optional(),
  }).check(issueFrom(upgradeError)),
  run(request, { cluster, clock, print, warn, fail }) {
    refuseStepOnGuess(cluster, 'An upgrade');
    if (cluster.state.get('mode') === 'what-if')
      warn('Warning: in what-if mode all pods are placed afresh after this step, which hides the skew that it left.');
    const { completed, summary } = upgrades().upgradePool(cluster, clock, request);
    (completed ? print : fail)(summary);
  },
  describe(request) {
    const { pool, platform } = request;
    const { title, settings } = UPGRADE_PRESETS[platform];
    const values = settings.map((key) => `${key} ${settingsOf(request)[key]}`);
    return comment(
      `upgrade ${pool ?? 'workers'}`,
      `Upgrade ${pool ? `the node pool ${pool}` : 'all workers'} as ${title} does: ${values.join(', ')}`,
    );
  },
};
