import { hcl, interpolateLab, lab, piecewise } from 'd3';
import type { CSSProperties } from 'react';
import { getOrCreate } from '../../model/maps';

const WORKLOADS = ['#3572e3', '#0d9c84', '#a055d6', '#e07b1a', '#d9488a', '#6b7a94', '#6f9a14', '#1499c4', '#a86b42'];
// Muted, so that no score is taken for a workload.
const SCORERS = new Map([
  ['PodTopologySpread', '#c2b08a'],
  ['NodeResourcesFit', '#667896'],
  ['NodeResourcesBalancedAllocation', '#a5b4c9'],
  ['TaintToleration', '#b08a84'],
  ['NodeAffinity', '#8f86ad'],
  ['InterPodAffinity', '#cbaabd'],
  ['ImageLocality', '#93a382'],
  ['VolumeBinding', '#7fa39a'],
  ['DynamicResources', '#b59a6a'],
  ['SelectorSpread', '#9c8c78'],
  ['ServiceAntiAffinity', '#86aab3'],
]);
const GOLDEN_ANGLE = 137.508;
export const OTHER_PODS = 'var(--other-pods)';

const workloadColours = new Map(WORKLOADS.entries());

export function workloadColour(ordinal: number): string {
  return getOrCreate(workloadColours, ordinal, () =>
    hcl(ordinal * GOLDEN_ANGLE, 52, 44 + (ordinal % 3) * 7).formatHex(),
  );
}

/** A scorer keeps its colour from pod to pod and from release to release. */
export function scorerColour(id: string): string {
  return SCORERS.get(id) ?? hcl(id.length * GOLDEN_ANGLE, 16, 62).formatHex();
}

/** Hands a colour to the style sheet, as `var(--tint)`. One that is too pale for white letters comes with `--on-tint`. */
export function tinted(colour: string): CSSProperties {
  return { '--tint': colour, ...(colour === OTHER_PODS && { '--on-tint': 'var(--ink)' }) } as CSSProperties;
}

/** Neither black nor white figures read well on a middling lightness, so the scales step over it. */
function legibleLightness(lightness: number): number {
  if (lightness <= 35 || lightness >= 80) return lightness;
  return lightness < 55 ? 35 + (lightness - 35) * 0.65 : 80 - (80 - lightness) * 0.68;
}

function rampOf(stops: string[]): (part: number) => string {
  const ramp = piecewise(interpolateLab, stops);
  const known = new Map<number, string>();
  return (part) =>
    getOrCreate(known, part, () => {
      const { l, a, b } = lab(ramp(part));
      return lab(legibleLightness(l), a, b).formatRgb();
    });
}

export function heatColours(most: number, dark: boolean): (value: number) => string {
  const stops = dark ? ['#1b2740', '#2c5cb8', '#9cc2ff'] : ['#e6eefc', '#7aa6f0', '#1a47ad'];
  const ramp = rampOf(stops);
  return (value) => ramp(value / (most || 1));
}

/** Orange for losses and blue for gains, which colour-blind readers can tell apart. */
export function changeColours(most: number, dark: boolean): (value: number) => string {
  const stops = dark ? ['#f5a55a', '#222a38', '#8ab6ff'] : ['#dd7414', '#f3f4f7', '#2559cc'];
  const ramp = rampOf(stops);
  return (value) => ramp(0.5 + value / (2 * most || 1));
}

export function inkOn(background: string): string {
  return lab(background).l > 55 ? '#000' : '#fff';
}
