import { UNKNOWN, type Printer } from './row';

export const runtimeClassRow: Printer<'RuntimeClass'> = ({ object }, AGE) => ({
  cells: { HANDLER: object.handler ?? UNKNOWN, AGE },
});
