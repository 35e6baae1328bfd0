// `Module`, still without its methods. Tools replace those, so the loader always calls through it.

/** @type {WeakMap<object, any>} */
const parents = new WeakMap();

/** @param {string} file */
export function folderOf(file) {
  const slash = file.lastIndexOf('/');
  return slash < 0 ? '.' : file.slice(0, slash || 1);
}

/**
 * A function, because tools extend it in the old way.
 * @type {any}
 * @this {any}
 */
export const Module = function Module(id = '', /** @type {any} */ parent = undefined) {
  this.id = id;
  this.path = folderOf(id);
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  parents.set(this, parent);
  parent?.children?.push(this);
};

Object.defineProperty(Module.prototype, 'parent', {
  configurable: true,
  get() {
    return parents.get(this);
  },
  set(parent) {
    parents.set(this, parent);
  },
});

Module._cache = Object.create(null);
Module._pathCache = Object.create(null);
Module._extensions = Object.create(null);
