// Finds the names that a CommonJS module exports, without running it.

import * as resolver from 'native:resolver';
import lexer from 'vendor:cjs-module-lexer';
import { placeholderModule } from './common_js.js';
import { extensionOf, formatOfFile, toJavaScript } from './formats.js';
import { Module } from './module_class.js';

/** @type {Map<string, Set<string>>} */
const namesByFile = new Map();

/**
 * What `module.exports = require(request)` passes on.
 * @param {string} request
 * @param {string} parent
 */
function namesBehind(request, parent) {
  try {
    const file = Module._resolveFilename(request, placeholderModule(parent));
    if (file[0] !== '/' || ['.json', '.node'].includes(extensionOf(file))) return [];
    const known = namesByFile.get(file);
    return (
      known ?? scan(file, toJavaScript(resolver.readSource(file), file, formatOfFile(file)).source)
    );
  } catch {
    // Running the module will report it, if it matters.
    return [];
  }
}

/**
 * @param {string} file
 * @param {string} source
 */
function scan(file, source) {
  let found = { exports: [], reexports: [] };
  try {
    found = lexer.parse(source);
  } catch {
    // The compiler will report it, and better.
  }
  /** @type {Set<string>} */
  const names = new Set(found.exports);
  namesByFile.set(file, names);
  for (const request of found.reexports) {
    for (const name of namesBehind(request, file)) names.add(name);
  }
  return names;
}

/**
 * Without the two names that every CommonJS module has.
 * @param {string} file
 * @param {string} source
 */
export function exportNamesOf(file, source) {
  return [...scan(file, source)].filter((name) => name !== 'default' && name !== 'module.exports');
}
