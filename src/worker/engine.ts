import { deschedulingsOf } from '../cluster/addons/descheduler/history';
import { policyOf } from '../cluster/addons/descheduler/policy';
import { latestUpgrade, type Upgrade } from '../cluster/addons/upgrade/history';
import { upgradeTargets, type UpgradeTarget } from '../cluster/addons/upgrade/targets';
import { complete } from '../commands/console/complete';
import type { Intent } from '../scenario/editing/intents';
import type { Track } from '../lessons/trackFormat';
import type { Problem } from '../manifests/problem';
import type { ExplainedMessage } from '../messages/answer';
import { Refusal } from '../model/refusal';
import { isWorkload } from '../model/workloads';
import type { Expectation } from '../scenario/checks/expectationFormat';
import { explain } from '../scenario/why/explain';
import type { Explanation } from '../scenario/why/explanation';
import type { ExportFormat, ExportOptions } from '../scenario/exports';
import type { Scenario, Step } from '../scenario/format';
import { toStep } from '../scenario/editing/gestures';
import { encodeLink } from '../scenario/link';
import { MarkerAssigner } from '../scenario/markers/assigning';
import { withoutSecrets } from '../scenario/markers/withoutSecrets';
import { withoutLesson } from '../scenario/narration';
import type { Challenge } from '../scenario/narrationFormat';
import { Replay, type Played } from '../scenario/replay';
import { STARTERS, type Starter } from '../scenario/starters';
import type { Platform } from '../scenario/starters/platforms';
import { readSteps, runTyped, scenarioSoFar, sourcesForLink, stepSource } from '../scenario/editing/typedSteps';
import { rulesOf } from '../scenario/editing/workloadRules';
import { DISTRIBUTIONS } from '../scheduler/releases';
import { answering, refusal } from './answers';
import { readLink } from './opening';
import type { Answer, InputFile, Queries, Reading } from './protocol/api';
import { readFiles, warningsOn } from './reading';
import { deviceViews } from './views/deviceViews';
import type { CheckView, LessonCard, Measured, PageView, VariantView } from './protocol/lessonViews';
import type { LoadView } from './protocol/loadViews';
import { loadView } from './views/loadViews';
import { objectViews, objectYaml } from './views/objectViews';
import { poolForm } from './views/poolForms';
import { allOutlooks, nodeStory, poolStory } from './views/poolStories';
import type { NodeStory, PoolForm, PoolStory, ScaleDownOutlook } from './protocol/poolViews';
import { ReplayViews } from './views/replayViews';
import { releaseView } from './views/schedulerViews';
import { searchPods } from './views/search';
import { decisionsIn, eventViews, podHistory } from './views/timeline';
import type {
  ConsoleEntry,
  DecisionFrame,
  DecisionView,
  EventView,
  ObjectView,
  PodHistory,
} from './protocol/timelineViews';
import type { ClusterView, DeviceView, FoundPod, PodView, ReleaseView, WorkloadForm } from './protocol/views';

const withoutPrefix = (message: string): string => message.replace(/^(error|Error from server[^:]*): /, '');

/** One replay, with what changes it and what reads it. `createServer` puts it behind the worker's port. */
export class LocalEngine implements Queries {
  constructor(private views = new ReplayViews(new Replay({ version: 1, objects: [], steps: [] }))) {}

  private get current(): Replay {
    return this.views.replay;
  }

  releases(): ReleaseView[] {
    return DISTRIBUTIONS.map(releaseView);
  }

  async platform(name: Platform): Promise<Scenario> {
    return (await import('../scenario/starters/platforms')).PLATFORMS[name];
  }

  openStarter(name: Starter): { scenario: Scenario; view: ClusterView } {
    this.views = new ReplayViews(new Replay(STARTERS[name]));
    return { scenario: STARTERS[name], view: this.views.present() };
  }

  open(scenario: Scenario, position = Infinity): Answer<{ view: ClusterView }> {
    return answering(() => {
      this.views = new ReplayViews(new Replay(scenario));
      return { view: this.goTo(position) };
    });
  }

  /** Keeps the first `keep` steps and plays `steps` after them. */
  replay(keep: number, steps: Step[], position = Infinity): ClusterView {
    if (keep < this.current.played.length || steps.length > 0) this.current.cut(keep);
    for (const step of steps) this.current.play(step);
    return this.goTo(position);
  }

  act(keep: number, intent: Intent): Answer<{ step: Step | null; view: ClusterView }> {
    return this.from(keep, (replay) => {
      const made = toStep(replay.cluster, intent);
      const step = made && new MarkerAssigner(scenarioSoFar(replay), 'yaml' in intent ? intent.yaml : '').assign(made);
      if (step === null) {
        replay.cut(keep);
        return { step, view: this.views.present() };
      }
      // Files may hold some good objects beside a bad one; a form's edit stands or falls whole.
      const isKept = ({ error, changed }: Played): boolean => !error || (changed && intent.type === 'apply');
      const played = replay.attempt(step, isKept);
      if (!isKept(played)) throw new Refusal(withoutPrefix(played.error ?? ''));
      return { step, view: this.views.present() };
    });
  }

  run(keep: number, text: string): Answer<{ entries: ConsoleEntry[]; steps: Step[]; view: ClusterView }> {
    return this.from(keep, (replay) => {
      const typed = runTyped(replay, text);
      let number = keep;
      const entries = typed.map((entry) => ({ ...entry, step: entry.step === null ? null : ++number }));
      return { entries, steps: typed.flatMap(({ step }) => step ?? []), view: this.views.present() };
    });
  }

  goTo(position: number): ClusterView {
    this.current.goTo(position);
    return this.views.present();
  }

  explain(podKey: string): Explanation | null {
    return explain(this.current.cluster, podKey);
  }

  podsOn(nodeName: string): PodView[] {
    return this.views.podsOn(nodeName);
  }

  load(workloadKey: string): LoadView | null {
    return loadView(this.current.cluster, workloadKey);
  }

  descheduler(): ReturnType<Queries['descheduler']> {
    const { cluster } = this.current;
    const { items } = deschedulingsOf(cluster);
    return {
      policy: policyOf(cluster)?.policy ?? null,
      passes: items.filter(({ step }) => step === items.at(-1)?.step),
    };
  }

  upgradeTargets(): UpgradeTarget[] {
    return upgradeTargets(this.current.cluster);
  }

  upgrade(): Upgrade | null {
    return latestUpgrade(this.current.cluster) ?? null;
  }

  upgradeFrame(index: number): ClusterView | null {
    const { cluster, position } = this.current;
    const frames = this.upgrade()?.frames ?? [];
    if (!(index in frames)) return null;
    const since = index > 0 ? frames[index - 1].offset : null;
    const options = { position, held: false, since, settled: true };
    return cluster.journal.visit(frames[index].offset, () => this.views.frame(options));
  }

  devicesOn(nodeName: string): DeviceView[] {
    return deviceViews(this.current.cluster, nodeName);
  }

  outlooks(): Map<string, ScaleDownOutlook> | null {
    return allOutlooks(this.current.cluster);
  }

  nodeStory(nodeName: string): NodeStory | null {
    return nodeStory(this.current.cluster, nodeName);
  }

  poolStory(poolName: string): PoolStory | null {
    return poolStory(this.current.cluster, poolName);
  }

  poolForm(poolName: string): PoolForm {
    return poolForm(this.current.cluster, poolName);
  }

  search(text: string): FoundPod[] {
    return searchPods(this.current.cluster, text);
  }

  workloadForm(workloadKey: string): WorkloadForm | null {
    const object = this.current.cluster.objects.at(workloadKey)?.object;
    return object && isWorkload(object)
      ? { labels: object.spec.template.metadata?.labels ?? {}, rules: rulesOf(object) }
      : null;
  }

  read(files: InputFile[]): Promise<Answer<Reading>> {
    return readFiles(this.current, files).then((reading) => ({ ok: true, ...reading }), refusal);
  }

  link(scenario?: Scenario): Promise<string> {
    const replay = scenario ? new Replay(scenario) : this.current;
    return encodeLink(withoutSecrets(replay.scenario), replay.digest());
  }

  linkedSteps(sources: string[]): string[] {
    return sourcesForLink(sources, this.current.scenario);
  }

  async anonymousNames(names: string[]): Promise<string[]> {
    const { anonymousNames } = await import('../scenario/exports/anonymise');
    return anonymousNames(withoutSecrets(this.current.scenario), names);
  }

  async export(
    format: ExportFormat,
    options: ExportOptions = {},
    scenario?: Scenario,
  ): Promise<Answer<{ text: string }>> {
    try {
      const { exportAs } = await import('../scenario/exports');
      return { ok: true, text: await exportAs(scenario ? new Replay(scenario) : this.current, format, options) };
    } catch (error) {
      return refusal(error);
    }
  }

  readonly readLink = readLink;

  digest(): string {
    return this.current.digest();
  }

  async explainMessage(text: string): Promise<ExplainedMessage> {
    const { explainMessage } = await import('../messages/explain');
    return explainMessage({ source: 'scheduler', reason: 'FailedScheduling', text });
  }

  complete(line: string): string[] {
    return complete(this.current.cluster, line);
  }

  stepSource(step: number): string {
    return stepSource(this.current.played[step - 1].step);
  }

  readSteps(source: string): Answer<{ steps: Step[]; warnings: Problem[] }> {
    return answering(() => readSteps(source, this.current.scenario));
  }

  decisions(step: number): DecisionView[] {
    return decisionsIn(this.current, step).map(({ pod, node }) => ({ pod, node }));
  }

  decisionFrame(step: number, index: number): DecisionFrame | null {
    const { cluster } = this.current;
    const found = decisionsIn(this.current, step).at(index);
    if (!found) return null;
    const options = { position: step, held: false, since: this.views.offsetBefore(step), settled: false };
    return cluster.journal.visit(found.offset, () => {
      const explanation = explain(cluster, found.pod);
      const decidedAt = cluster.pods.find(found.pod)?.decision?.offset ?? found.offset;
      const before = cluster.journal.visit(decidedAt, () => this.views.frame(options));
      return explanation && { before, after: this.views.frame(options), explanation };
    });
  }

  events(): EventView[] {
    return eventViews(this.current.cluster);
  }

  podHistory(): PodHistory {
    return podHistory(this.current);
  }

  objects(): ObjectView[] {
    return objectViews(this.current.cluster);
  }

  objectYaml(key: string): string | null {
    return objectYaml(this.current.cluster, key);
  }

  readObject(yaml: string): Answer<{ warnings: Problem[] }> {
    return answering(() => ({ warnings: warningsOn(this.current, yaml) }));
  }

  async lessons(): Promise<LessonCard[]> {
    return (await import('./lessons/cards')).lessonCards();
  }

  async lesson(name: string): Promise<Answer<{ scenario: Scenario }>> {
    const { readLesson } = await import('./lessons/cards');
    return answering(() => ({ scenario: readLesson(name) }));
  }

  async readTrack(link: string): Promise<Answer<{ track: Track }>> {
    const { decodeTrack } = await import('../lessons/trackFormat');
    return decodeTrack(link).then((track) => ({ ok: true, track }), refusal);
  }

  async trackLink(track: Track): Promise<string> {
    return (await import('../lessons/trackFormat')).encodeTrack(track);
  }

  async lessonPage(step: number, written?: Scenario): Promise<PageView> {
    return (await import('./lessons/pages')).pageView(this.current, step, written);
  }

  linkWithoutLesson(): Promise<string> {
    return this.link(withoutLesson(scenarioSoFar(this.current)));
  }

  async allowsLike(position: number): Promise<Challenge['allows']> {
    return (await import('../scenario/checks/challenges')).allowsLike(this.current.scenario, position);
  }

  async lessonVariant(step: number, index: number): Promise<Answer<VariantView>> {
    const { variantView } = await import('./lessons/pages');
    return answering(() => variantView(this.current, step, index));
  }

  async judge(expectations: Expectation[]): Promise<CheckView[]> {
    return (await import('./lessons/pages')).checkViews(this.current, expectations);
  }

  async expectations(): Promise<(CheckView & { step: number | null })[]> {
    return (await import('./lessons/pages')).expectationViews(this.current);
  }

  async measures(): Promise<Measured[]> {
    return (await import('./lessons/pages')).measures(this.current);
  }

  /** A refusal goes back to where the replay was. */
  private from<T>(keep: number, work: (replay: Replay) => T): Answer<T> {
    const { position } = this.current;
    this.current.goTo(keep);
    const answer = answering(() => work(this.current));
    if (!answer.ok) this.current.goTo(position);
    return answer;
  }
}
