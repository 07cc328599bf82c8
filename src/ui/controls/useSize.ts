import { useCallback, useState, type RefCallback } from 'react';

export interface Size {
  width: number;
  height: number;
}

/** An element's inner size. A hidden element keeps the size that it had. */
export function useSize(): [RefCallback<HTMLElement>, Size] {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const ref = useCallback((element: HTMLElement) => {
    function measure(): void {
      // `clientHeight` may round up, and what is drawn that tall brings a scroll bar.
      const [width, height] = [element.clientWidth, Math.floor(parseFloat(getComputedStyle(element).height))];
      if (width > 0) setSize((size) => (size.width === width && size.height === height ? size : { width, height }));
    }
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}
