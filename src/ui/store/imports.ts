import { create } from 'zustand';
import type { Scenario } from '../../scenario/format';
import type { InputFile, Reading } from '../../worker/api';
import { actOn, edit, type Refusal } from './edits';
import type { RemoteEngine } from './engine';
import { adopt, stepBack } from './history';
import { complain } from './messages';
import { currentSession } from './session';

export interface ImportReport {
  reading: Reading;
  replaced: boolean;
  /** The scenario right after the import. */
  result: Scenario;
}

export const useImports = create<{ report: ImportReport | null }>(() => ({ report: null }));

async function load(engine: RemoteEngine, reading: Reading, replace: boolean): Promise<Refusal> {
  if (reading.addition && !replace) {
    const refusal = await actOn(engine, currentSession(), reading.addition, 'withheld');
    if (refusal) return refusal;
  } else {
    const answer = await engine.open(reading.scenario);
    if (!answer.ok) return answer.problem;
    adopt(reading.scenario, answer.view, 'withheld');
  }
  useImports.setState({ report: { reading, replaced: replace, result: currentSession().draft.scenario } });
  return null;
}

async function readAndLoad(files: InputFile[]): Promise<Refusal> {
  return edit(async (engine) => {
    const reading = await engine.read(files);
    if (!reading.ok) return reading.problem;
    const refusal = await load(engine, reading, reading.addition === null || reading.read.Node > 0);
    return refusal && { file: files.length === 1 ? files[0].name : undefined, ...refusal };
  });
}

export function importText(text: string): Promise<Refusal> {
  return readAndLoad([{ name: 'pasted text', content: text }]);
}

export async function importFiles(files: File[]): Promise<Refusal> {
  const inputs: InputFile[] = [];
  for (const file of files) {
    try {
      inputs.push({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) });
    } catch {
      return { file: file.name, message: 'The browser could not read it. If it is a folder, give the files inside.' };
    }
  }
  return readAndLoad(inputs);
}

/** Takes back an import that replaced the scenario, and adds its objects to the one before. */
export async function addInstead({ reading, result }: ImportReport): Promise<void> {
  const refusal = await edit(async (engine) => {
    if (currentSession().draft.scenario !== result) return null;
    return (await stepBack(engine)) ?? load(engine, reading, false);
  });
  complain('Nothing was added', refusal);
}
