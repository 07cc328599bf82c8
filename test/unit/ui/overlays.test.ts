import { createElement } from 'react';
import { expect, test } from 'vitest';
import { dialogCloser, openDialog, useOverlays } from '../../../src/ui/controls/overlayStore';

test('work that ends closes its own dialog, and not one that was opened meanwhile', () => {
  const [first, second] = [createElement('form'), createElement('form')];
  openDialog(first);
  const closeFirst = dialogCloser();
  openDialog(second);
  const closeSecond = dialogCloser();
  closeFirst();
  expect(useOverlays.getState().dialog).toBe(second);
  closeSecond();
  expect(useOverlays.getState().dialog).toBeNull();
});
