import type { ProxyMarked } from 'comlink';
import type { Descheduling } from '../../cluster/addons/descheduler/history';
import type { Upgrade } from '../../cluster/addons/upgrade/history';
import type { UpgradeTarget } from '../../cluster/addons/upgrade/targets';
import type { DeschedulerPolicy } from '../../model/kinds/deschedulerPolicy';
import type { Sum } from '../../scenario/addPaste';
import type { Intent } from '../../scenario/editing/intents';
import type { Problem } from '../../manifests/problem';
import type { NextCommand } from '../../model/pasted';
import type { InputFile } from '../../manifests/read';
import type { Progress } from '../../model/progress';
import type { ExplainedMessage } from '../../messages/answer';
import type { Use } from '../../scenario/evidentUse';
import type { Starter } from '../../scenario/starters';
import type { Platform } from '../../scenario/starters/platforms';
import type { Explanation } from '../../scenario/why/explanation';
import type { ExportFormat, ExportOptions } from '../../scenario/exports';
import type { Scenario, Step } from '../../scenario/format';
import type { AnalysisEngine } from '../analysis/engine';
import type { LessonQueries } from './lessonViews';
import type { LoadView } from './loadViews';
import type { NodeStory, PoolForm, PoolStory, ScaleDownOutlook } from './poolViews';
import type { ScenarioPatch } from './scenarioPatch';
import type { ConsoleEntry, DecisionFrame, DecisionView, EventView, ObjectView, PodHistory } from './timelineViews';
import type { ViewPatch } from './viewPatches';
import type { ClusterView, DeviceView, FoundPod, PodView, ReleaseView, WorkloadForm } from './views';

/** A refusal leaves the engine exactly as it was. */
export type Answer<T> = ({ ok: true } & T) | { ok: false; problem: Problem };

export type { ExportFormat, ExportOptions, InputFile, Progress };

export interface Reading {
  /** What replaces the present scenario. */
  scenario: Scenario;
  /** What `act` takes to add the objects to the present cluster; null for a scenario file or link. */
  addition: Intent | null;
  /** Takes its place where either has tables or `describe` text: the present scenario's lists with this input in them. */
  sum: Sum | null;
  /** Where manifests name no namespace and the present cluster has them in another than "default": both ways into that. */
  meant: ({ namespace: string; names: string[] } & Pick<Reading, 'addition' | 'sum'>) | null;
  /** Objects kept, by kind. */
  read: Record<string, number>;
  /** Objects that do not bear on scheduling, by kind. */
  skipped: Record<string, number>;
  warnings: Problem[];
  /** For pasted tables and `describe` text: what one more command would add, the most useful first. */
  next: NextCommand[];
  messages: ExplainedMessage[];
  /** There is nothing else in the input. */
  onlyMessages: boolean;
  /** Null where the user must choose. */
  evident: Use | null;
}

/** The worker's side of the page's session. Each view goes as a patch to the one before it. */
export interface EngineServer {
  /** Hears of work that has gone on for long enough to be noticed. */
  onProgress(listener: (progress: Progress) => void): void;
  /** The cluster that the playground opens on, and the empty one. */
  openStarter(name: Starter): Promise<{ scenario: Scenario; patch: ViewPatch }>;
  /** Changes the scenario, and shows its cluster as after `position` steps. */
  sync(change: ScenarioPatch, position: number): Promise<Answer<{ patch: ViewPatch }>>;
  /**
   * Keeps the first `keep` steps and plays the intent as one more. A slider passes the same `keep`
   * while it moves. `step` is null when the intent changes nothing.
   */
  act(keep: number, intent: Intent): Promise<Answer<{ step: Step | null; patch: ViewPatch }>>;
  /**
   * Keeps the first `keep` steps and runs typed or pasted commands. Each line that changes something
   * becomes one of `steps`; without any, the later steps stay. Text that does not parse is refused whole.
   */
  run(keep: number, text: string): Promise<Answer<{ entries: ConsoleEntry[]; steps: Step[]; patch: ViewPatch }>>;
  /** Fetches the code that opening did without, ahead of the first gesture. */
  preload(): Promise<void>;
  queries(): Promise<Queries & ProxyMarked>;
  /** For a second worker, which so shares the engine's files with the first. */
  analyses(): Promise<AnalysisEngine & ProxyMarked>;
}

/** None of these changes the scenario or its position. */
export interface Queries extends LessonQueries {
  releases(): ReleaseView[];
  /** An invented cluster in the manner of a platform. */
  platform(name: Platform): Promise<Scenario>;
  explain(podKey: string): Explanation | null;
  podsOn(nodeName: string): PodView[];
  devicesOn(nodeName: string): DeviceView[];
  /** Null for a workload without replicas. */
  load(workloadKey: string): LoadView | null;
  /** The policy in force, and the passes of the last step that ran it. */
  descheduler(): { policy: DeschedulerPolicy | null; passes: Descheduling[] };
  /** By node, for all that an autoscaler manages. Null where they are too many to judge unasked. */
  outlooks(): Map<string, ScaleDownOutlook> | null;
  upgradeTargets(): UpgradeTarget[];
  /** That of the present step. */
  upgrade(): Upgrade | null;
  /** The cluster at one of its frames, with what changed since the frame before. */
  upgradeFrame(index: number): ClusterView | null;
  nodeStory(nodeName: string): NodeStory | null;
  poolStory(poolName: string): PoolStory | null;
  /** For a name that no pool has, the form of a new one. */
  poolForm(poolName: string): PoolForm;
  /** The first 50 pods whose name or label holds the text. */
  search(text: string): FoundPod[];
  workloadForm(workloadKey: string): WorkloadForm | null;
  /** Checks and prunes files or pasted text. */
  read(files: InputFile[]): Promise<Answer<Reading>>;
  /** The fragment, from `#` on, of the open scenario or of the one given. `export` chooses likewise. */
  link(scenario?: Scenario): Promise<string>;
  /** Refuses to anonymise when that would change the placement. */
  export(format: ExportFormat, options?: ExportOptions, scenario?: Scenario): Promise<Answer<{ text: string }>>;
  /** `digest` is of the placement that the link's maker saw. */
  readLink(fragment: string): Promise<Answer<{ scenario: Scenario; digest: string }>>;
  /** Tells one final placement from another. */
  digest(): string;
  /** What a FailedScheduling text says by itself. */
  explainMessage(text: string): Promise<ExplainedMessage>;
  /** The words that could take the place of the line's last, unfinished word. */
  complete(line: string): string[];
  /** A step as it is edited: its commands, or YAML for a structured step. Steps count from 1. */
  stepSource(step: number): string;
  readSteps(source: string): Answer<{ steps: Step[]; warnings: Problem[] }>;
  /** The sources of steps that go into a link beside the scenario, with no more in them than its own steps have. */
  linkedSteps(sources: string[]): string[];
  /** Each name or label as an anonymised export has it. */
  anonymousNames(names: string[]): Promise<string[]>;
  /** The scheduler's decisions during a step, in order; step 0 is the start. */
  decisions(step: number): DecisionView[];
  decisionFrame(step: number, index: number): DecisionFrame | null;
  /** Up to the present position, newest first, and at most 2,000. */
  events(): EventView[];
  /** Over all steps, whatever the position. */
  podHistory(): PodHistory;
  /** What the YAML editor can open. Pods are left out above 3,000, but still open by key. */
  objects(): ObjectView[];
  objectYaml(key: string): string | null;
  /** What Import would say of the YAML editor's text. */
  readObject(yaml: string): Answer<{ warnings: Problem[] }>;
}
