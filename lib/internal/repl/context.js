// The global scope that a REPL's inputs run in.

import defer * as consoles from '../../console.js';
import { defineLazyProperty } from '../lazy_property.js';
import { exposeBuiltins, pathOfFileless } from '../main/run.js';
import { makeRequire, placeholderModule } from '../modules/common_js.js';
import defer * as contexts from '../vm/contexts.js';
import defer * as scripts from '../vm/script.js';
import { defineAccessor } from './bindings.js';

/** @type {(context: object) => any} The global object behind a context. */
export const globalOf = (context) =>
  context === globalThis ? context : new scripts.Script('globalThis').runInContext(context);

/** @param {any} output */
function createOwnContext(output) {
  const context = contexts.createContext();
  const global = globalOf(context);
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (name in global) continue;
    const get = () => Reflect.get(globalThis, name);
    defineLazyProperty(context, name, get, false);
  }
  const hidden = { writable: true, configurable: true };
  return Object.defineProperties(context, {
    global: { ...hidden, value: global },
    console: { ...hidden, value: new consoles.default.Console(output) },
  });
}

/**
 * `_` or `_error`: it follows `repl[field]` until something is assigned to it.
 * @type {(repl: any, context: object, name: string, field: string) => void}
 */
function defineLastValue(repl, context, name, field) {
  /** @type {{ value: unknown } | undefined} */
  let assigned;
  /** @param {unknown} value */
  const set = (value) => {
    if (!assigned) repl.output.write(`Expression assignment to ${name} now disabled.\n`);
    assigned = { value };
  };
  defineAccessor(context, name, () => (assigned ? assigned.value : repl[field]), set, false);
}

/** @param {any} repl */
export function createContext(repl) {
  const context = repl.useGlobal ? globalThis : createOwnContext(repl.output);
  const module = placeholderModule(pathOfFileless('repl'), '<repl>');
  module.filename = null;
  const hidden = { writable: true, configurable: true, enumerable: false };
  Object.defineProperties(context, {
    module: { ...hidden, value: module },
    require: { ...hidden, value: makeRequire(module) },
  });
  exposeBuiltins(context);
  defineLastValue(repl, context, '_', 'last');
  defineLastValue(repl, context, '_error', 'lastError');
  return context;
}

/**
 * Remembers the globals as they are now.
 * @returns {() => void} Removes those that were added since.
 */
export function markGlobals() {
  const known = new Set(Object.getOwnPropertyNames(globalThis));
  return () => {
    for (const name of Object.keys(globalThis)) {
      if (!known.has(name) && !Reflect.deleteProperty(globalThis, name))
        Reflect.set(globalThis, name, undefined);
    }
  };
}
