import { hcl, lab, scaleDiverging, scaleSequential, interpolateLab, piecewise } from 'd3';
import type { CSSProperties } from 'react';

const WORKLOADS = ['#3572e3', '#0d9c84', '#a055d6', '#e07b1a', '#d9488a', '#6b7a94', '#6f9a14', '#1499c4', '#a86b42'];
const SCORERS = ['#e8a224', '#4c8bf0', '#4dbba0', '#e8705a', '#a98bef', '#ee8fc0', '#8fbf4a', '#62c3e8', '#b5906b'];
const GOLDEN_ANGLE = 137.508;

export function workloadColour(ordinal: number): string {
  return WORKLOADS[ordinal] ?? hcl(ordinal * GOLDEN_ANGLE, 52, 44 + (ordinal % 3) * 7).formatHex();
}

export function scorerColour(index: number): string {
  return SCORERS[index] ?? hcl(index * GOLDEN_ANGLE, 45, 68).formatHex();
}

/** Hands a colour to the style sheet, as `var(--tint)`. */
export function tinted(colour: string): CSSProperties {
  return { '--tint': colour } as CSSProperties;
}

export function heatColours(most: number, dark: boolean): (value: number) => string {
  const stops = dark ? ['#1b2740', '#2c5cb8', '#9cc2ff'] : ['#e6eefc', '#7aa6f0', '#1a47ad'];
  return scaleSequential([0, most || 1], piecewise(interpolateLab, stops));
}

/** Orange for losses and blue for gains, which colour-blind readers can tell apart. */
export function changeColours(most: number, dark: boolean): (value: number) => string {
  const stops = dark ? ['#f5a55a', '#222a38', '#8ab6ff'] : ['#dd7414', '#f3f4f7', '#2559cc'];
  return scaleDiverging([-most || -1, 0, most || 1], piecewise(interpolateLab, stops));
}

export function inkOn(background: string): string {
  return lab(background).l > 49.5 ? '#000' : '#fff';
}
