// Loads and runs CommonJS modules.

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { codedError, invalidArgValue } from '../errors.js';
import { isLoaded, load } from '../library.js';
import { process } from '../process/object.js';
import { validateString } from '../validators.js';
import { isBuiltin, loadBuiltin } from './builtins.js';
import defer * as channels from './channels.js';
import * as formats from './formats.js';
import defer * as requireHooks from './require_hooks.js';
import { folderOf, Module } from './module_class.js';
import defer * as requireModule from './require_module.js';
import * as resolution from './require_resolution.js';
import { settings } from './settings.js';

const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];

/** @type {Map<string, string>} The file that a request in a folder has led to. */
const knownFiles = new Map();

/**
 * Sources that `import` or a hook has read already, by file. Each is used once.
 * @type {Map<string, { source: string, format?: string, compiled?: Function }>}
 */
export const preparedSources = new Map();

/** @type {Set<object>} The modules whose ES module is in the middle of running. */
export const runningAsEsModules = new Set();

/** @param {string} filename */
function readSource(filename) {
  // Tools serve sources of their own by replacing this function.
  if (!isLoaded('fs')) return resolver.readSource(filename);
  return formats.withoutByteOrderMark(load('fs').default.readFileSync(filename, 'utf8'));
}

/**
 * @param {string} request
 * @param {any} parent
 * @param {boolean} isMain
 */
function findFile(request, parent, isMain) {
  if (settings.hooks.length > 0) return requireHooks.resolveForRequire(request, parent, isMain);
  if (!parent?.filename) return Module._resolveFilename(request, parent, isMain);

  const key = `${parent.path}\0${request}`;
  const known = knownFiles.get(key);
  if (known !== undefined && Module._cache[known] !== undefined) return known;
  const filename = Module._resolveFilename(request, parent, isMain);
  knownFiles.set(key, filename);
  return filename;
}

/**
 * @param {string} filename
 * @param {any} parent
 * @param {boolean} isMain
 */
export function loadFile(filename, parent, isMain) {
  const cached = Module._cache[filename];
  if (cached !== undefined) {
    if (parent?.children?.includes(cached) === false) parent.children.push(cached);
    if (runningAsEsModules.has(cached)) throw requireModule.cycleError(filename, parent);
    return cached.exports;
  }
  if (settings.hooks.length > 0) requireHooks.loadForRequire(filename);
  if (isBuiltin(filename) && !preparedSources.has(filename)) return loadBuiltin(filename);

  const module = new Module(filename, parent);
  if (isMain) {
    module.id = '.';
    process.mainModule = settings.mainModule = module;
  }
  Module._cache[filename] = module;
  // No `catch`, which would make this the place where the error was thrown.
  let hasFailed = true;
  try {
    module.load(filename);
    hasFailed = false;
  } finally {
    preparedSources.delete(filename);
    if (hasFailed) {
      delete Module._cache[filename];
      const index = parent?.children?.indexOf(module) ?? -1;
      if (index >= 0) parent.children.splice(index, 1);
    }
  }
  return module.exports;
}

/**
 * @param {string} request
 * @param {any} parent
 * @param {boolean} [isMain]
 */
function _load(request, parent, isMain = false) {
  if (request.startsWith('node:') && settings.hooks.length === 0) return loadBuiltin(request);
  return loadFile(findFile(request, parent, isMain), parent, isMain);
}

/**
 * The longest registered extension that the file's name ends with.
 * @param {string} filename
 */
function registeredExtension(filename) {
  const afterFirstLetter = filename.lastIndexOf('/') + 2;
  let dot = filename.indexOf('.', afterFirstLetter);
  while (dot >= 0 && !Module._extensions[filename.slice(dot)]) dot = filename.indexOf('.', dot + 1);
  return dot >= 0 ? filename.slice(dot) : '.js';
}

/**
 * The `require` of a module.
 * @param {any} module
 */
export function makeRequire(module) {
  /** @param {string} path */
  function require(path) {
    return module.require(path);
  }
  /** @type {any} */
  const resolve = function resolve(/** @type {string} */ request, /** @type {any} */ options) {
    validateString(request, 'request');
    return settings.hooks.length > 0
      ? requireHooks.resolveForRequire(request, module, false, options)
      : Module._resolveFilename(request, module, false, options);
  };
  resolve.paths = function paths(/** @type {string} */ request) {
    validateString(request, 'request');
    return Module._resolveLookupPaths(request, module);
  };
  require.resolve = resolve;
  require.main = process.mainModule;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

/**
 * A module that has no source, from which to require as the file `filename` would.
 * @param {string} filename
 * @param {string} [id]
 */
export function placeholderModule(filename, id = filename) {
  const module = new Module(id);
  module.filename = filename;
  module.paths = Module._nodeModulePaths(folderOf(filename));
  return module;
}

/** @param {string} source */
function wrap(source) {
  return Module.wrapper[0] + source + Module.wrapper[1];
}

/**
 * Undefined if the source turns out to be an ES module.
 * @param {string} source
 * @param {string} filename
 * @param {string | undefined} format
 * @returns {any}
 */
function compile(source, filename, format) {
  if (
    Module.wrap !== wrap ||
    Module.wrapper[0] !== WRAPPER[0] ||
    Module.wrapper[1] !== WRAPPER[1]
  ) {
    return compiler.runScript(Module.wrap(source.replace(/^#!/, '//')), filename);
  }
  const prepared = preparedSources.get(filename);
  if (prepared?.compiled && prepared.source === source) return prepared.compiled;
  if (format === 'commonjs') return compiler.compileCommonJs(source, filename);
  return formats.compileUnlessModule(source, filename);
}

const methods = {
  /** @type {(this: any, filename: string) => void} */
  load(filename) {
    this.filename ??= filename;
    this.paths ??= Module._nodeModulePaths(folderOf(filename));
    const isJson = preparedSources.get(filename)?.format === 'json';
    Module._extensions[isJson ? '.json' : registeredExtension(filename)](this, filename);
    this.loaded = true;
  },

  /** @type {(this: any, id: string) => unknown} */
  require(id) {
    validateString(id, 'id');
    if (id === '') throw invalidArgValue('id', id, 'must be a non-empty string');
    if (isLoaded('diagnostics_channel')) return channels.traceRequire(id, this);
    return Module._load(id, this, false);
  },

  /** @type {(this: any, content: string, filename: string, format?: string) => unknown} */
  _compile(content, filename, givenFormat) {
    settings.onSource?.(content, filename);
    const { source, format } = formats.toJavaScript(content, filename, givenFormat);
    const body = format === 'module' ? undefined : compile(source, filename, format);
    if (body === undefined) return requireModule.requireEsModule(this, source, filename);
    const { exports } = this;
    return body.call(exports, exports, makeRequire(this), this, filename, folderOf(filename));
  },
};

/** @type {Record<string, (module: any, filename: string) => void>} */
const extensions = {
  '.js'(module, filename) {
    const prepared = preparedSources.get(filename);
    const format = prepared?.format ?? formats.formatOfFile(filename);
    module._compile(prepared?.source ?? readSource(filename), filename, format);
  },
  '.json'(module, filename) {
    const source = preparedSources.get(filename)?.source ?? readSource(filename);
    module.exports = formats.parseJson(source, filename);
  },
  '.node'(_module, filename) {
    const message = `Cannot load ${filename}: native addons are not implemented in devir`;
    throw codedError(Error, 'ERR_DLOPEN_FAILED', message);
  },
};

const { _findPath, _initPaths, _nodeModulePaths, _resolveFilename, _resolveLookupPaths } =
  resolution;
Object.assign(Module, { _findPath, _initPaths, _nodeModulePaths, _resolveFilename });
Object.assign(Module, { _resolveLookupPaths, _load, wrap, wrapper: [...WRAPPER] });
Object.assign(Module.prototype, methods);
Object.defineProperty(Module.prototype, 'isPreloading', { get: () => settings.isPreloading });
Object.assign(Module._extensions, extensions);
