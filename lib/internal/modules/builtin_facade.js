// A built-in module as an ES module.

import * as compiler from 'native:compiler';
import { isCostlyToRead } from '../lazy_property.js';
import { loadBuiltin } from './builtins.js';

/** With one of these, a source can use a name that it does not spell. */
const REACHES_ANY_NAME = /\*\s*(as|from|\/[/*])|\\[ux]/;
const LONGEST_SEARCHED_SOURCE = 200_000;

/** @type {(() => void)[]} */
const refreshers = [];

/** Brings the named exports in line with what programs have since put on the modules. */
export function syncBuiltinESMExports() {
  for (const refresh of refreshers) refresh();
}

/**
 * @param {string} url
 * @returns {import('./loader.js').Entry}
 */
export function builtinEntry(url) {
  const exports = loadBuiltin(url);
  const names = Object.keys(exports).filter((name) => name !== 'default');
  const record = compiler.createSyntheticModule(url, ['default', ...names]);
  record.instantiate();
  record.evaluate();
  record.setExport('default', exports);

  // A getter may load a whole further module, so it waits for an importer that could want it.
  const unread = new Set(names.filter((name) => isCostlyToRead(exports, name)));
  const refresh = () => {
    for (const name of names) if (!unread.has(name)) record.setExport(name, exports[name]);
  };
  refresh();
  refreshers.push(refresh);

  /** @param {string} [importer] */
  function onImported(importer) {
    if (unread.size === 0) return;
    const wantsAll =
      importer === undefined ||
      importer.length > LONGEST_SEARCHED_SOURCE ||
      REACHES_ANY_NAME.test(importer);
    for (const name of unread) {
      if (!wantsAll && !importer.includes(name)) continue;
      record.setExport(name, exports[name]);
      unread.delete(name);
    }
  }
  return { url, format: 'builtin', record, onImported };
}
