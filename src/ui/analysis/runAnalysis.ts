import { proxy, wrap, type Remote } from 'comlink';
import type { TrialCount } from '../../analysis/work';
import type { Scenario } from '../../scenario/format';
import type { AnalysisEngine } from '../../worker/analysis/engine';
import type { Args, QuestionName, Result } from '../../worker/analysis/questions';
import type { Answer, EngineServer } from '../../worker/protocol/api';
import { scenarioPatch } from '../../worker/protocol/scenarioPatch';
import { startWorker } from '../session/startWorker';

/** A scenario, as after some of its steps. */
export interface ScenarioAt {
  scenario: Scenario;
  position: number;
}

export interface AnalysisRun<Made> {
  /** Null once cancelled. */
  answer: Promise<Answer<{ result: Made }> | null>;
  cancel(): void;
}

interface Connection {
  engine: Promise<Remote<AnalysisEngine>>;
  /** Rejects when the worker fails. */
  broken: Promise<never>;
  /** What the worker was last told. */
  scenario?: Scenario;
}

let connection: Connection | null = null;
let asked = 0;
const listeners = new Map<number, (progress: TrialCount) => void>();

/** A worker that fails to load is reported by the question that waits for it. */
function tell({ engine }: Connection, message: (engine: Remote<AnalysisEngine>) => unknown): void {
  engine.then(message, () => undefined);
}

function connect(): Connection {
  const worker = startWorker();
  const broken = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message }) => reject(new Error(message || 'it could not be loaded'))),
  );
  const engine = wrap<EngineServer>(worker).analyses();
  const started: Connection = { engine, broken };
  Promise.all([engine, broken]).catch(() => {
    worker.terminate();
    if (connection === started) connection = null;
  });
  tell(started, (one) => one.onProgress(proxy((id: number, progress: TrialCount) => listeners.get(id)?.(progress))));
  return started;
}

/** Asks the second worker, which is started by the first question. */
export function runAnalysis<Name extends QuestionName>(
  { scenario, position }: ScenarioAt,
  name: Name,
  args: Args<Name>,
  onProgress?: (progress: TrialCount) => void,
): AnalysisRun<Result<Name>> {
  const current = (connection ??= connect());
  const id = ++asked;
  const shown = { ...scenario, steps: scenario.steps.slice(0, position) };
  const patch = scenarioPatch(current.scenario, shown);
  tell(current, (engine) => engine.sync(patch));
  current.scenario = shown;
  if (onProgress) listeners.set(id, onProgress);
  const answer = Promise.race([current.engine.then(async (engine) => engine.ask(id, name, args)), current.broken])
    .catch((error: Error) => ({ ok: false, problem: { message: `The analysis stopped (${error.message}).` } }))
    .finally(() => listeners.delete(id));
  return {
    answer: answer as AnalysisRun<Result<Name>>['answer'],
    cancel: () => tell(current, (engine) => engine.cancel(id)),
  };
}
