import { useEffect, useState } from 'react';
import { afterPaint } from './afterPaint';

const loaded = new WeakMap<() => Promise<unknown>, unknown>();

/** Code that the first picture does not wait for, but that is there by its first use, unlike with `lazy`. */
export function useLateModule<Module>(load: () => Promise<Module | undefined>): Module | undefined {
  const [module, setModule] = useState(loaded.get(load) as Module | undefined);
  useEffect(() => {
    if (module) return;
    return afterPaint(() => {
      void load().then((fetched) => {
        loaded.set(load, fetched);
        setModule(fetched);
      });
    });
  }, [load, module]);
  return module;
}
