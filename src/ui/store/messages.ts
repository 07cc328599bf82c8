import { create } from 'zustand';
import type { Problem } from '../../manifests/problem';

interface Messages {
  complaint: { title: string; problem: Problem } | null;
  hint: boolean;
  /** The open link was made by an engine that came to another placement. */
  drifted: boolean;
}

export const useMessages = create<Messages>(() => ({ complaint: null, hint: false, drifted: false }));

export function complain(title: string, problem: Problem | null): void {
  if (problem) useMessages.setState({ complaint: { title, problem } });
}
