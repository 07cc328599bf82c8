import { proxy, transfer } from 'comlink';
import { loadAll } from '../model/onDemand';
import { followProgress } from '../model/progress';
import type { Scenario } from '../scenario/format';
import { STARTERS, type Starter } from '../scenario/starters';
import type { LocalEngine } from './engine';
import { onceSlow } from './onceSlow';
import type { Answer, EngineServer, Queries } from './protocol/api';
import { viewWriter, type ViewPatch } from './protocol/viewPatches';
import type { ClusterView } from './protocol/views';
import { starterViews } from './starterViews';
import type { ReplayViews } from './views/replayViews';

/**
 * Opens a starter at once, and any other scenario with the code that it needs. For all else the whole engine loads,
 * so a replay that is kept never stops for a module.
 */
export function createServer(): EngineServer {
  const write = viewWriter();
  let starter: Starter | undefined;
  let opened: ReplayViews | undefined;
  let engine: LocalEngine | undefined;
  let line: Promise<unknown> = Promise.resolve();

  /** No call overtakes one that is waiting for code. */
  function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    const turn = line.then(call);
    line = turn.catch(() => undefined);
    return turn;
  }

  async function loaded(): Promise<LocalEngine> {
    if (engine) return engine;
    const [{ LocalEngine }] = await Promise.all([import('./engine'), loadAll()]);
    await loadAll();
    engine = new LocalEngine(opened);
    if (starter) engine.openStarter(starter);
    opened = starter = undefined;
    return engine;
  }

  async function readyFor(input: unknown): Promise<LocalEngine> {
    const ready = await loaded();
    await (await import('../scheduler/devices/selectors')).loadCelFor(input);
    return ready;
  }

  async function open(scenario: Scenario, position: number): Promise<Answer<{ view: ClusterView }>> {
    if (engine) return (await readyFor(scenario)).open(scenario, position);
    const answer = await (await import('./opening')).open(scenario, position);
    if (!answer.ok) return answer;
    [starter, opened] = [undefined, answer.views];
    return { ok: true, view: answer.view };
  }

  const openingQueries = {
    readLink: async (fragment: string) => (await import('./opening')).readLink(fragment),
    digest: () => inTurn(async () => (opened?.replay ?? (await loaded())).digest()),
  };
  /** Any other query waits for the whole engine. */
  const queries = new Proxy(openingQueries, {
    get(own, name, self) {
      if (name in own || name === 'then' || typeof name === 'symbol') return Reflect.get(own, name, self);
      return async (...args: unknown[]) => {
        const ready = await inTurn(loaded);
        return Reflect.apply(ready[name as keyof Queries], ready, args);
      };
    },
  });

  function withPatch<Rest extends object>(rest: Rest, view: ClusterView): Rest & { patch: ViewPatch } {
    const buffers = Object.values(view.cells).map(({ buffer }) => buffer);
    return transfer({ ...rest, patch: write(view) }, buffers);
  }

  function reply<T extends { view: ClusterView }>(answer: Answer<T>): Answer<Omit<T, 'view'> & { patch: ViewPatch }> {
    if (!answer.ok) return answer;
    const { view, ...rest } = answer;
    return withPatch({ ...(rest as Omit<T, 'view'>), ok: true as const }, view);
  }

  return {
    onProgress: (listener) => followProgress(onceSlow(listener)),
    openStarter: (name) =>
      inTurn(async () => {
        if (!engine) [starter, opened] = [name, undefined];
        return withPatch({ scenario: STARTERS[name] }, engine ? engine.openStarter(name).view : starterViews()[name]);
      }),
    sync: ({ start, keep, steps }, position) =>
      inTurn(async () =>
        reply(
          start
            ? await open({ ...start, steps }, position)
            : { ok: true, view: (await readyFor(steps)).replay(keep, steps, position) },
        ),
      ),
    act: (keep, intent) => inTurn(async () => reply((await readyFor(intent)).act(keep, intent))),
    run: (keep, text) => inTurn(async () => reply((await readyFor(text)).run(keep, text))),
    preload: () => inTurn(async () => void (await loaded())),
    async analyses() {
      const { AnalysisEngine } = await import('./analysis/engine');
      await loadAll();
      return proxy(new AnalysisEngine());
    },
    queries: async () => proxy(queries as unknown as Queries),
  };
}
