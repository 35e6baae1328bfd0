// Finds the names that a CommonJS module exports, without running it.

import * as resolver from 'native:resolver';
import lexer from 'vendor:cjs-module-lexer';
import { placeholderModule } from './common_js.js';
import { extensionOf, formatOfFile, startsWith, toJavaScript } from './formats.js';
import { Module } from './module_class.js';

const DEFINED_NAME = /defineProperty\((?:module\.)?exports,\s*["']([^"']+)/g;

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

/** @type {(source: string) => { exports: string[], reexports: string[] }} */
function lex(source) {
  // Old packages replace `startsWith` with one that takes no position, which the lexer needs.
  const isIntact = String.prototype.startsWith === startsWith;
  try {
    return lexer.parse(isIntact ? source : Object.assign(Object(source), { startsWith }));
  } catch {
    // The compiler will report it, and better.
    return { exports: [], reexports: [] };
  }
}

/**
 * @param {string} file
 * @param {string} source
 */
function scan(file, source) {
  const found = lex(source);
  const names = new Set(found.exports);
  // The lexer drops a name that has a getter with a call in it, even if it is also assigned.
  // TypeScript writes both for `export { default as name }`.
  if (source.matchAll(DEFINED_NAME).some(([, name]) => !names.has(name))) {
    for (const name of lex(source.replaceAll('defineProperty', 'hidden')).exports) names.add(name);
  }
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
