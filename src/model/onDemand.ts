/** The engine cannot wait in the midst of its work, so it stops with this where it needs code that has not loaded. */
export class NotLoaded extends Error {}

type Load = () => Promise<void>;

const declared: Load[] = [];
/** In the order in which they were asked for too early. */
const missed: Load[] = [];

/**
 * Keeps a module out of the code that opens a link. The result gives the module, or throws `NotLoaded`.
 * `loadAll` leaves out one that is not to be preloaded.
 */
export function onDemand<Module extends object>(
  importModule: () => Promise<Module>,
  { preload = true } = {},
): (() => Module) & { load: Load } {
  let module: Module | undefined;
  const load = async (): Promise<void> => void (module ??= await importModule());
  if (preload) declared.push(load);
  const get = (): Module => {
    if (module) return module;
    missed.push(load);
    throw new NotLoaded(`a part of the simulator was used before it had loaded: ${importModule}`);
  };
  return Object.assign(get, { load });
}

/** After this, no work stops for a module. */
export async function loadAll(): Promise<void> {
  // A module that loads may declare more.
  for (let loaded = 0; loaded < declared.length;) {
    const batch = declared.slice(loaded);
    await Promise.all(batch.map((load) => load()));
    loaded += batch.length;
  }
}

/**
 * For work that changes nothing outside itself. It begins again whenever it has missed a module, even if it caught
 * the error.
 */
export async function withModules<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  for (;;) {
    const before = missed.length;
    try {
      const result = await work();
      if (missed.length === before) return result;
    } catch (error) {
      if (missed.length === before) throw error;
    }
    await Promise.all(missed.slice(before).map((load) => load()));
  }
}
