const KEY = 'schedlab.historyState';

/** Chromium drops `history.state` when the address changes while a reload waits for its answer. */
export function keepHistoryStateOverReload(): void {
  // Frames share their session storage, and would take one another's state.
  if (window !== top) return;
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  try {
    const kept = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    if (kept && navigation?.type === 'reload' && history.state === null) history.replaceState(JSON.parse(kept), '');
    addEventListener('pagehide', () => sessionStorage.setItem(KEY, JSON.stringify(history.state)));
  } catch {
    // Where storage is blocked, no draft outlasts a reload.
  }
}
