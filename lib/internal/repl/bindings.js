// The globals that stand for the variables of a REPL.

/** @import { Kind } from './rewrite.js' */

/** @type {WeakSet<Function>} */
const ownGetters = new WeakSet();

/** @param {Function} getter */
export const isBindingGetter = (getter) => ownGetters.has(getter);

/** @type {(scope: object, name: string, get: () => unknown, set: (value: any) => void, enumerable?: boolean) => void} */
export function defineAccessor(scope, name, get, set, enumerable = true) {
  ownGetters.add(get);
  Reflect.defineProperty(scope, name, { get, set, enumerable, configurable: true });
}

/** @type {(scope: object, name: string, value: unknown) => void} */
export function defineVariable(scope, name, value) {
  Reflect.defineProperty(scope, name, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}

function refuseAssignment() {
  const error = new TypeError('Assignment to constant variable.');
  Error.captureStackTrace(error, refuseAssignment);
  throw error;
}

/**
 * Readies names for the assignments that their declarations have become. Until then a name keeps
 * its old value, so `const x = x + 1` works.
 * @param {any} scope
 * @param {Map<string, Kind>} declared
 * @returns {() => void} Takes back the declarations that were not reached.
 */
export function declare(scope, declared) {
  /** @type {Map<string, PropertyDescriptor | undefined>} */
  const unreached = new Map();
  for (const [name, kind] of declared) {
    const previous = Object.getOwnPropertyDescriptor(scope, name);
    const getPrevious = () => (previous?.get ? previous.get.call(scope) : previous?.value);
    if (kind === 'var') {
      if (previous?.get ? isBindingGetter(previous.get) : false)
        defineVariable(scope, name, getPrevious());
      else if (!(name in scope)) defineVariable(scope, name, undefined);
      continue;
    }
    unreached.set(name, previous);
    defineAccessor(scope, name, getPrevious, (value) => {
      unreached.delete(name);
      if (kind === 'let') defineVariable(scope, name, value);
      else defineAccessor(scope, name, () => value, refuseAssignment);
    });
  }
  return () => {
    for (const [name, previous] of unreached) {
      if (previous) Reflect.defineProperty(scope, name, previous);
      else delete scope[name];
    }
  };
}
