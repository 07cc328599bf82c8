import { create } from 'zustand';
import type { Prediction } from '../../scenario/narrationFormat';

/** The number of the learner's choice, counting from 1. */
export const useGuesses = create<{ guesses: Map<Prediction['question'], number> }>(() => ({ guesses: new Map() }));

export function guess({ question, choices }: Prediction, choice: number): void {
  if (choice <= choices.length)
    useGuesses.setState(({ guesses }) => ({ guesses: new Map(guesses).set(question, choice) }));
}

export function forgetGuesses(): void {
  useGuesses.setState({ guesses: new Map() });
}
