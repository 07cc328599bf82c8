import { CommandError } from '../commands/errors';
import { InputError, type Problem } from '../manifests/problem';
import { Refusal } from '../model/refusal';
import type { Answer } from './protocol/api';

/** Throws again what is no fault of the input. */
export function refusal(error: unknown): { ok: false; problem: Problem } {
  if (error instanceof InputError) return { ok: false, problem: error.problem };
  if (error instanceof Refusal || error instanceof CommandError)
    return { ok: false, problem: { message: error.message } };
  throw error;
}

export function answering<T>(work: () => T): Answer<T> {
  try {
    return { ok: true, ...work() };
  } catch (error) {
    return refusal(error);
  }
}
