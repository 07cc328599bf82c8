import { labelOf } from '../../../model/labels';
import { BETA_REGION_LABEL, BETA_ZONE_LABEL, REGION_LABEL, ZONE_LABEL } from '../../../model/wellKnown';
import type { FilterPlugin } from '../../plugin';
import { claimsOf } from './claims';

const STABLE_LABELS: Record<string, string> = { [BETA_ZONE_LABEL]: ZONE_LABEL, [BETA_REGION_LABEL]: REGION_LABEL };

export const volumeZone: FilterPlugin = {
  title: 'Volume’s zone',
  prepare({ pod, cache, behaviours, wording }) {
    const keys = [
      ...Object.keys(STABLE_LABELS),
      ...(behaviours.volumeZoneReadsStableLabels ? Object.values(STABLE_LABELS) : []),
    ];
    const pins = claimsOf(pod, cache.objects).flatMap(({ volume }) =>
      keys.flatMap((key) => {
        // A volume in several zones lists them with "__" between.
        const values = labelOf(volume?.metadata.labels, key)?.split('__');
        return volume && values ? { volume: volume.metadata.name, key, values } : [];
      }),
    );
    if (pins.length === 0) return null;

    const broken = (slot: number): typeof pins => {
      const { labels } = cache.nodes.at(slot).metadata;
      if (keys.every((key) => labelOf(labels, key) === undefined)) return [];
      return pins.filter(({ key, values }) => {
        const translated = behaviours.volumeZoneTranslatesBetaLabels
          ? labelOf(labels, STABLE_LABELS[key] ?? key)
          : undefined;
        return !values.includes(labelOf(labels, key) ?? translated ?? '');
      });
    };
    return {
      passes: (slot) => broken(slot).length === 0,
      explain(slot) {
        const [{ volume, values }] = broken(slot);
        return {
          reasons: [wording.volumeZone],
          unresolvable: true,
          plain: `The volume ${volume} is in ${values.join(' and ')}.`,
          cause: 'not in its volume’s zone',
        };
      },
    };
  },
};
