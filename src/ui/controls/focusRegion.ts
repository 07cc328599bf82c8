/** Focuses a panel, so that Tab goes on from its start. It stays focusable no longer than that. */
export function focusRegion(region: HTMLElement | null): void {
  if (region && !region.hasAttribute('tabindex')) {
    region.tabIndex = -1;
    region.addEventListener('blur', () => region.removeAttribute('tabindex'), { once: true });
  }
  region?.focus({ preventScroll: true });
}
