import { useCallback, useState, type RefCallback } from 'react';

export function useOutOfSight(): [RefCallback<HTMLElement>, boolean] {
  const [outOfSight, setOutOfSight] = useState(false);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new IntersectionObserver((entries) => setOutOfSight(!entries.at(-1)?.isIntersecting));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, outOfSight];
}
