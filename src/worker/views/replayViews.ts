import { hasEnded } from '../../cluster/state/podRecord';
import { isNote } from '../../scenario/narration';
import type { Played, Replay } from '../../scenario/replay';
import { describeStep } from '../../scenario/steps';
import type { ClusterView, PodView, StepView } from '../protocol/views';
import { clusterView, type ViewOptions } from './clusterView';
import { podView } from './placementView';
import { workloadKeyOf } from './rows';

/** What the page is shown of one replay. */
export class ReplayViews {
  private readonly stepViews = new WeakMap<Played, StepView>();
  private workloadKeys: string[] = [];

  constructor(readonly replay: Replay) {}

  present(): ClusterView {
    const { position, held } = this.replay;
    const view = this.frame({ position, held, since: this.offsetBefore(position), settled: !held });
    this.workloadKeys = view.workloads.map(({ key }) => key);
    return view;
  }

  /** Of the cluster at the journal's head, which may be in the midst of a step. */
  frame(options: Omit<ViewOptions, 'steps'>): ClusterView {
    return clusterView(this.replay.cluster, { ...options, steps: this.steps() });
  }

  /** Their workloads are numbered as in the last present view. */
  podsOn(nodeName: string): PodView[] {
    const { cluster } = this.replay;
    const node = cluster.objects.all('Node').findIndex(({ object }) => object.metadata.name === nodeName);
    return cluster.pods
      .on(nodeName)
      .filter((pod) => !hasEnded(pod))
      .map((pod) => podView(cluster, pod, this.workloadKeys.indexOf(workloadKeyOf(cluster.objects, pod)), node))
      .sort((a, b) => a.workload - b.workload);
  }

  offsetBefore(step: number): number | null {
    return step === 0 ? null : this.replay.offsetAt(step - 1);
  }

  private steps(): StepView[] {
    const { played, cluster } = this.replay;
    return played.map((one) => {
      const { step, output, error } = one;
      const view = this.stepViews.get(one) ?? {
        ...describeStep(step, cluster.distribution),
        isNote: isNote(step),
        output,
        error,
      };
      this.stepViews.set(one, view);
      return view;
    });
  }
}
