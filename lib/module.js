import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { invalidArgValue, missingArgs } from './internal/errors.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import { load } from './internal/library.js';
import { preloadModules } from './internal/main/run.js';
import { builtinNames, isBuiltin } from './internal/modules/builtins.js';
import * as codeCache from './internal/modules/code_cache.js';
import { makeRequire, placeholderModule } from './internal/modules/common_js.js';
import defer * as loader from './internal/modules/loader.js';
import { Module } from './internal/modules/module_class.js';
import { referrerUrl } from './internal/modules/referrers.js';
import { globalPaths } from './internal/modules/require_resolution.js';
import { validateString } from './internal/validators.js';

/** The members that live in other modules, by those modules' ids. */
const LAZY_MEMBERS = {
  'internal/modules/hooks': ['registerHooks'],
  'internal/modules/registered_hooks': ['register'],
  'internal/modules/builtin_facade': ['syncBuiltinESMExports'],
  'internal/typescript/transpile': ['stripTypeScriptTypes'],
  'internal/source_maps/module_api': [
    'SourceMap',
    'findSourceMap',
    'getSourceMapsSupport',
    'setSourceMapsSupport',
  ],
};

/** @param {any} location An absolute path or a file URL. */
function createRequire(location) {
  const text = typeof location === 'string' ? location : location?.href;
  if (typeof text !== 'string' || !/^(\/|file:)/.test(text)) {
    const reason = 'must be a file URL object, file URL string, or absolute path string';
    throw invalidArgValue('filename', location, reason);
  }
  const path = text[0] === '/' ? text : resolver.urlToPath(text);
  return makeRequire(placeholderModule(path.endsWith('/') ? `${path}noop.js` : path));
}

/**
 * The package.json that governs what `specifier` names.
 * @param {string | object} specifier
 * @param {string | object} [base]
 */
function findPackageJSON(specifier, base) {
  if (specifier === undefined) throw missingArgs('specifier');
  const parentUrl = referrerUrl(base && `${base}`);
  const [name] = /^(?![./]|\w+:)(@[^/]+\/)?[^/]+/.exec(`${specifier}`) ?? [];
  if (name !== undefined) {
    const folders = Module._nodeModulePaths(`${resolver.urlToPath(parentUrl)}/..`);
    for (const file of folders.map((/** @type {string} */ at) => `${at}/${name}/package.json`)) {
      if (resolver.packageFile(file) === file) return file;
    }
  }
  try {
    const { url } = loader.resolveImport(`${specifier}`, parentUrl, {});
    return resolver.packageFile(resolver.urlToPath(url));
  } catch (/** @type {any} */ error) {
    if (error?.code !== 'ERR_UNSUPPORTED_DIR_IMPORT') throw error;
    return resolver.packageFile(`${resolver.urlToPath(error.url)}/package.json`);
  }
}

/** @param {string | { directory?: string }} [options] */
function enableCompileCache(options) {
  const directory = typeof options === 'object' && options !== null ? options.directory : options;
  if (directory !== undefined) validateString(directory, 'directory');
  return codeCache.enableCodeCache(directory);
}

Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...builtinNames]),
  constants: Object.freeze({ compileCacheStatus: codeCache.compileCacheStatus }),
  createRequire,
  enableCompileCache,
  findPackageJSON,
  flushCompileCache: compiler.saveCodeCache,
  getCompileCacheDir: codeCache.getCompileCacheDir,
  isBuiltin,
  _preloadModules: preloadModules,
});
Object.defineProperty(Module, 'globalPaths', {
  enumerable: true,
  configurable: true,
  get: () => [...globalPaths()],
  // Jest copies every member onto a subclass.
  set(value) {
    Object.defineProperty(this, 'globalPaths', {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  },
});
for (const [id, names] of Object.entries(LAZY_MEMBERS)) {
  for (const name of names) defineLazyProperty(Module, name, () => load(id)[name]);
}

export default Module;
