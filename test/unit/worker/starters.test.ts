import { describe, expect, test } from 'vitest';
import { checkScenario } from '../../../src/scenario/read';
import { STARTERS } from '../../../src/scenario/starters';
import { deferredEngine } from '../../../src/worker/deferredEngine';
import { LocalEngine } from '../../../src/worker/engine';

describe.each(Object.keys(STARTERS))('the %s cluster', (name) => {
  test('is as the reader would give it', () => {
    expect(checkScenario(structuredClone(STARTERS[name]))).toEqual(STARTERS[name]);
  });

  test('looks the same before the whole engine has loaded, and after', async () => {
    const deferred = deferredEngine();
    const early = deferred.openStarter(name);
    expect(early).toEqual(new LocalEngine().openStarter(name));
    expect(await deferred.goTo(0)).toEqual(early.view);
  });
});
