import type { Remote } from 'comlink';
import type { Intent } from '../../scenario/editing/intents';
import type { Scenario, Step } from '../../scenario/format';
import type { Starter } from '../../scenario/starters';
import type { Answer, EngineServer, Queries } from '../../worker/protocol/api';
import { scenarioPatch } from '../../worker/protocol/scenarioPatch';
import type { ConsoleEntry } from '../../worker/protocol/timelineViews';
import { viewReader, type ViewPatch } from '../../worker/protocol/viewPatches';
import type { ClusterView } from '../../worker/protocol/views';

export type RemoteQueries = Remote<Queries>;

/** One worker's copy of the scenario. It may fall behind the session's, or run ahead of it, until the next `sync`. */
export class Replica {
  private held?: { scenario: Scenario; view: ClusterView };
  private remoteQueries?: Promise<RemoteQueries>;
  private readonly read = viewReader();

  constructor(private readonly server: Remote<EngineServer>) {}

  queries(): Promise<RemoteQueries> {
    return (this.remoteQueries ??= this.server.queries());
  }

  preload(): Promise<void> {
    return this.server.preload();
  }

  /** Brings the worker in line. It replays only what differs, and is not even asked when nothing does. */
  async sync(scenario: Scenario, position: number): Promise<Answer<{ view: ClusterView }>> {
    const { held } = this;
    const change = scenarioPatch(held?.scenario, scenario);
    const same = !change.start && change.steps.length === 0 && change.keep === held?.scenario.steps.length;
    if (same && held.view.position === position) return { ok: true, view: held.view };
    const reply = await this.server.sync(change, position);
    return reply.ok ? { ok: true, view: this.hold(scenario, reply.patch) } : reply;
  }

  /** For a scenario that has opened before, and so cannot be refused. */
  async show(scenario: Scenario, position: number): Promise<ClusterView> {
    const answer = await this.sync(scenario, position);
    if (!answer.ok) throw new Error(answer.problem.message);
    return answer.view;
  }

  async openStarter(name: Starter): Promise<Scenario> {
    const { scenario, patch } = await this.server.openStarter(name);
    this.hold(scenario, patch);
    return scenario;
  }

  async act(scenario: Scenario, keep: number, intent: Intent): Promise<Answer<{ steps: Step[]; view: ClusterView }>> {
    await this.reach(scenario, keep);
    const reply = await this.server.act(keep, intent);
    if (!reply.ok) return reply;
    const steps = reply.step === null ? [] : [reply.step];
    return { ok: true, steps, view: this.hold(continued(scenario, keep, steps), reply.patch) };
  }

  async run(
    scenario: Scenario,
    keep: number,
    text: string,
  ): Promise<Answer<{ steps: Step[]; entries: ConsoleEntry[] }>> {
    await this.show(scenario, keep);
    const reply = await this.server.run(keep, text);
    if (reply.ok) this.hold(reply.steps.length > 0 ? continued(scenario, keep, reply.steps) : scenario, reply.patch);
    return reply;
  }

  /** The steps after `position` are about to be replaced, so a slider does not pay for them at each move. */
  private async reach(scenario: Scenario, position: number): Promise<void> {
    const { start, keep } = scenarioPatch(this.held?.scenario, scenario);
    if (start || keep < position) await this.show(scenario, position);
  }

  private hold(scenario: Scenario, patch: ViewPatch): ClusterView {
    this.held = { scenario, view: this.read(patch) };
    return this.held.view;
  }
}

function continued(scenario: Scenario, keep: number, steps: Step[]): Scenario {
  return { ...scenario, steps: [...scenario.steps.slice(0, keep), ...steps] };
}
