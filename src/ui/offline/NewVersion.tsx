import { useEffect, useState, type ReactNode } from 'react';
import { Banner } from '../controls/Banner';

/** Leaves the network to the first screen. */
const HEAD_START_MILLISECONDS = 1000;

/**
 * Keeps the site for offline use. A new version waits until the last tab of the old one has closed:
 * taking over sooner would remove the files that those tabs still load on demand.
 */
async function keepOffline(onNewVersion: () => void): Promise<void> {
  const registration = await navigator.serviceWorker.register('./sw.js');
  const check = (): unknown => registration.waiting && registration.active && onNewVersion();
  const follow = (): unknown => registration.installing?.addEventListener('statechange', check);
  registration.addEventListener('updatefound', follow);
  follow();
  check();
}

export function NewVersion(): ReactNode {
  const [waiting, setWaiting] = useState(false);
  useEffect(() => {
    if (import.meta.env.DEV) return;
    // Plain HTTP and private windows have no service workers, and there the site only works online.
    const timer = setTimeout(() => keepOffline(() => setWaiting(true)).catch(() => undefined), HEAD_START_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  if (!waiting) return null;
  return (
    <Banner tone="info" role="status" onDismiss={() => setWaiting(false)}>
      <strong>A newer schedlab is ready.</strong> It starts once all its tabs have been closed. Your saved scenarios
      stay.
    </Banner>
  );
}
