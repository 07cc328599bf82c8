import { cumsum, sum } from 'd3';
import type { PodView } from '../../../worker/protocol/views';

/** A band is at least this tall, so smaller pods share one side by side. Each pod's area stays to scale. */
const BAND = 7;
const SMALLEST = { width: 4, height: 3 };

/** In pixels from the vessel's floor, and in parts of its width. */
export interface Box {
  pod: PodView;
  bottom: number;
  height: number;
  left: number;
  width: number;
}

export interface Packing {
  boxes: Box[];
  /** Pods that request none of the resource, or too little to draw. */
  weightless: PodView[];
}

function bandsOf(pods: readonly PodView[], heightOf: (pod: PodView) => number, perBand: number): PodView[][] {
  const bands: PodView[][] = [];
  let open: PodView[] = [];
  for (const pod of pods.filter((one) => heightOf(one) < BAND)) {
    open.push(pod);
    if (sum(open, heightOf) < BAND && open.length < perBand) continue;
    bands.push(open);
    open = [];
  }
  const last = bands.at(-1);
  if (last && last.length + open.length <= perBand) last.push(...open);
  else if (open.length > 0) bands.push(open);
  const large = pods.filter((pod) => heightOf(pod) >= BAND).map((pod) => [pod]);
  return [...bands, ...large].sort(([a], [b]) => a.workload - b.workload);
}

/** Stacks each run of pods in turn, from `floor` up. `scale` is in pixels for each unit of the resource. */
export function pack(
  runs: readonly PodView[][],
  resource: string,
  scale: number,
  width: number,
  floor: number,
): Packing {
  const heightOf = ({ requests }: PodView): number => (requests[resource] ?? 0) * scale;
  const packing: Packing = { boxes: [], weightless: runs.flat().filter((pod) => heightOf(pod) === 0) };
  const perBand = Math.max(1, Math.floor(width / (SMALLEST.width + 2)));
  const bands = runs.flatMap((run) =>
    bandsOf(
      run.filter((pod) => heightOf(pod) > 0),
      heightOf,
      perBand,
    ),
  );
  const tops = cumsum(bands, (band) => sum(band, heightOf));
  bands.forEach((band, index) => {
    const height = sum(band, heightOf);
    const edges = cumsum(band, (pod) => heightOf(pod) / height);
    band.forEach((pod, at) => {
      const part = heightOf(pod) / height;
      if (height < SMALLEST.height || part * width < SMALLEST.width) packing.weightless.push(pod);
      else
        packing.boxes.push({ pod, bottom: floor + tops[index] - height, height, left: edges[at] - part, width: part });
    });
  });
  return packing;
}
