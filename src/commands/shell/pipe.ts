/** A program that a command's output is piped into. */
export interface Pipe {
  (lines: string[]): string[];
  /** Whether it exits with a failure on this input. */
  failsOn?(lines: string[]): boolean;
}
