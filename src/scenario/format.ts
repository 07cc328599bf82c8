import type { Mode } from '../cluster/mode';
import type { Manifest } from '../model/objects';
import type { ProfileChoice } from '../scheduler/config/presets';

export type Action =
  /** One or more `kubectl` or `oc` commands. */
  | { run: string }
  | { apply: Manifest[] }
  | { resize: { nodes: string[]; allocatable: Record<string, string> } }
  | { profile: ProfileChoice }
  | { mode: Mode }
  /** A Go duration, such as `5m`. */
  | { wait: string };

/** `settle: false` lets the next step begin before controllers and scheduler have reacted. */
export type Step = string | (Action & { settle?: boolean });

export interface Scenario {
  version: 1;
  title?: string;
  release?: string;
  seed?: number;
  mode?: Mode;
  objects: Manifest[];
  steps: Step[];
}
