/**
 * `instanceof` for constructors that may be called without `new`. It leaves the type unnarrowed.
 * @type {(value: unknown, Type: Function) => boolean}
 */
export const isInstance = (value, Type) => value instanceof Type;
