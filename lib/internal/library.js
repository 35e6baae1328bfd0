// Loads the modules of lib/ and the bindings, each once.

import * as native from 'native:library';

const BINDING_PREFIX = 'native:';
const IS_LOADING = {};

/** @type {Map<string, any>} */
const exportsById = new Map([['native:library', native]]);
let isPreloading = false;

/**
 * Returns the exports of a module such as "fs/promises" or "native:fs", running it on first use.
 * @param {string} id
 * @returns {any}
 */
export function load(id) {
  let exports = exportsById.get(id);
  if (exports === IS_LOADING) throw new Error(`The built-in module ${id} imports itself`);
  if (exports !== undefined) return exports;

  exportsById.set(id, IS_LOADING);
  try {
    exports = id.startsWith(BINDING_PREFIX)
      ? native.loadBinding(id.slice(BINDING_PREFIX.length))
      : native.compile(id, isPreloading)(load, defer);
  } finally {
    exportsById.delete(id);
  }
  exportsById.set(id, exports);
  return exports;
}

/**
 * What `import defer` gives: an empty object that takes on the exports when one is first read.
 * @param {string} id
 */
function defer(id) {
  /** @type {ProxyHandler<object>} */
  const handler = {
    get(_target, name) {
      const exports = load(id);
      Object.setPrototypeOf(namespace, Object.prototype);
      Object.assign(namespace, exports);
      return exports[name];
    },
  };
  const namespace = Object.create(new Proxy(IS_LOADING, handler));
  return namespace;
}

/**
 * Whether something has used the module already.
 * @param {string} id
 */
export function isLoaded(id) {
  return exportsById.has(id);
}

/**
 * For the build: runs what belongs in the snapshot, and returns the ids of all that is loaded.
 * @param {object} ownExports
 */
export function preload(ownExports) {
  exportsById.set('internal/library', ownExports);
  isPreloading = true;
  load('internal/bootstrap/snapshot');
  isPreloading = false;
  return [...exportsById.keys()];
}
