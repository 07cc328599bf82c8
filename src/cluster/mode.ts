/** `live`: bound pods stay where they are. `what-if`: every owned pod is placed afresh after each step. */
export const MODES = ['live', 'what-if'] as const;
export type Mode = (typeof MODES)[number];
