// Makes a module record of each kind of source.

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { codedError } from '../errors.js';
import defer * as text from '../text/globals.js';
import { builtinEntry } from './builtin_facade.js';
import { loadFile, preparedSources } from './common_js.js';
import defer * as exportNames from './export_names.js';
import * as formats from './formats.js';
import { Module } from './module_class.js';
import { settings } from './settings.js';
import defer * as wasm from './wasm.js';

/** @typedef {import('./loader.js').Entry} Entry */

/** @param {string} url */
const nameOf = (url) => (url.startsWith('file:') ? resolver.urlToPath(url) : url);

/** @param {string | ArrayBuffer | Uint8Array} source */
export function sourceToText(source) {
  if (typeof source === 'string') return formats.withoutByteOrderMark(source);
  return new text.TextDecoder().decode(source);
}

/** @type {(url: string, source: string) => Entry} */
function moduleEntry(url, source) {
  settings.onSource?.(source, url);
  return { url, format: 'module', record: compiler.createModule(source, url), source };
}

/** @type {(url: string, source: string, compiled?: Function) => Entry} */
function commonJsEntry(url, source, compiled) {
  const filename = nameOf(url);
  const names = exportNames.exportNamesOf(filename, source);
  const record = compiler.createSyntheticModule(url, ['default', 'module.exports', ...names]);
  record.onEvaluate = () => {
    record.onEvaluate = undefined;
    if (!Module._cache[filename])
      preparedSources.set(filename, { source, format: 'commonjs', compiled });
    const exports = loadFile(filename, undefined, url === settings.mainUrl);
    for (const name of names) {
      if (exports === null || exports === undefined || !Object.hasOwn(exports, name)) continue;
      try {
        record.setExport(name, exports[name]);
      } catch {
        // A getter that throws leaves its export undefined, and the others usable.
      }
    }
    record.setExport('default', exports);
    record.setExport('module.exports', exports);
  };
  return { url, format: 'commonjs', record };
}

/** @type {(url: string, source: string) => Entry} */
function jsonEntry(url, source) {
  const name = nameOf(url);
  // `require` and `import` share the value, unless a query asks for another.
  const isShared = url.startsWith('file:') && !/[?#]/.test(url);
  let module = isShared ? Module._cache[name] : undefined;
  if (!module?.loaded) {
    const exports = formats.parseJson(source, name);
    module = Object.assign(new Module(name), { exports, filename: name, loaded: true });
    if (isShared) Module._cache[name] = module;
  }
  const record = compiler.createSyntheticModule(url, ['default']);
  record.onEvaluate = () => record.setExport('default', module.exports);
  return { url, format: 'json', record };
}

/** @type {(url: string, source: string) => Entry} */
function textEntry(url, source) {
  const record = compiler.createSyntheticModule(url, ['default']);
  record.onEvaluate = () => record.setExport('default', source);
  return { url, format: 'text', record };
}

/** @type {(url: string, source: string) => Entry} */
function detectedEntry(url, source) {
  const compiled = formats.compileUnlessModule(source, nameOf(url));
  return compiled ? commonJsEntry(url, source, compiled) : moduleEntry(url, source);
}

/** @type {Map<unknown, (url: string, source: string) => Entry>} */
const TEXT_FORMATS = new Map([
  ['module', moduleEntry],
  ['commonjs', commonJsEntry],
  ['javascript', detectedEntry],
  ['json', jsonEntry],
  ['text', textEntry],
]);

/**
 * @param {string} url
 * @param {import('./loader.js').Loaded} loaded
 * @returns {Entry}
 */
export function translate(url, loaded) {
  if (loaded.format === 'builtin') return builtinEntry(url);
  if (loaded.format === 'wasm') return wasm.wasmEntry(url, loaded.source);

  const given = sourceToText(loaded.source ?? resolver.readSource(nameOf(url)));
  const { source, format } = formats.toJavaScript(given, nameOf(url), loaded.format ?? undefined);
  const makeEntry = TEXT_FORMATS.get(format);
  if (makeEntry !== undefined) return makeEntry(url, source);
  const message = `Unknown module format: ${format} for URL ${url}`;
  throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', message);
}
