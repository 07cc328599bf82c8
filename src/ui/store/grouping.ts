import { create } from 'zustand';
import { ZONE_LABEL } from '../../model/wellKnown';

interface Grouping {
  /** The label whose values are the lanes. The zone label stands for both of its generations. */
  key: string;
  /** Lanes that stay on the board while empty, so that a node can be dragged in or back. */
  kept: string[];
}

export const useGrouping = create<Grouping>(() => ({ key: ZONE_LABEL, kept: [] }));

export function groupBy(key: string): void {
  useGrouping.setState({ key, kept: [] });
}

export function forgetLanes(): void {
  groupBy(ZONE_LABEL);
}

export function keepLanes(values: string[]): void {
  useGrouping.setState(({ kept }) => ({ kept: [...new Set([...kept, ...values])] }));
}

export function dropLane(value: string): void {
  useGrouping.setState(({ kept }) => ({ kept: kept.filter((other) => other !== value) }));
}
