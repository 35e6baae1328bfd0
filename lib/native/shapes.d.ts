/**
 * A number that is the same only for values with one hidden class, or 0 for anything but an array
 * with plain elements or an ordinary object with none. At any time, at most one number is in use
 * for each remainder by `SLOT_COUNT`.
 */
export function shapeId(value: unknown): number;
export const SLOT_COUNT: number;
