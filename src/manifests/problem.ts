/** Something wrong with what a user gave us, and where. */
export interface Problem {
  message: string;
  file?: string;
  line?: number;
}

export class InputError extends Error {
  constructor(readonly problem: Problem) {
    super(formatProblem(problem));
  }
}

export function formatProblem({ message, file, line }: Problem): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return place ? `${place}: ${message}` : message;
}
