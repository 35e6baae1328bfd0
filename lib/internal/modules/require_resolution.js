// Where `require` looks. The search itself is C++.

import * as native from 'native:resolver';
import { invalidArgType, invalidArgValue } from '../errors.js';
import { isFlagOn } from '../flags.js';
import { process } from '../process/object.js';
import { isBuiltin } from './builtins.js';
import { folderOf, Module } from './module_class.js';
import { conditionsFor, keepsLinks } from './settings.js';

/** @type {string[] | undefined} */
let globalFolders;
/** @type {Record<'extensions' | 'conditions', string[]>} What C++ was last told. */
let configured = { extensions: [], conditions: [] };

/** @type {Map<string, string[]>} */
const moduleFoldersByFolder = new Map([['/', ['/node_modules']]]);

/** @param {string} request */
function isRelative(request) {
  if (request[0] !== '.') return false;
  const rest = request[1] === '.' ? 2 : 1;
  return request.length === rest || request[rest] === '/';
}

/**
 * Tells C++ of the extensions that programs have registered, if they have changed.
 * @param {string[]} [conditions]
 */
function configure(conditions = conditionsFor('require')) {
  const extensions = Object.keys(Module._extensions);
  const isSame =
    haveSameItems(extensions, configured.extensions) &&
    haveSameItems(conditions, configured.conditions);
  if (isSame) return;
  native.configureRequire(extensions, conditions);
  configured = { extensions, conditions: [...conditions] };
}

/** @type {(a: string[], b: string[]) => boolean} */
function haveSameItems(a, b) {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export function _initPaths() {
  if (!isFlagOn('--global-search-paths', true)) return (globalFolders = []);
  const { HOME: home, NODE_PATH: listed = '' } = process.env;
  globalFolders = [
    ...listed.split(':').filter(Boolean),
    ...(home ? [`${home}/.node_modules`, `${home}/.node_libraries`] : []),
    native.absolutePath(`${process.execPath}/../../lib/node`),
  ];
  return globalFolders;
}

export function globalPaths() {
  return globalFolders ?? _initPaths();
}

/** @type {(folder: string) => string[]} `folder` is absolute. The array is shared. */
function moduleFoldersOf(folder) {
  let folders = moduleFoldersByFolder.get(folder);
  if (folders === undefined) {
    const above = moduleFoldersOf(folderOf(folder));
    folders = folder.endsWith('/node_modules') ? above : [`${folder}/node_modules`, ...above];
    moduleFoldersByFolder.set(folder, folders);
  }
  return folders;
}

/** @param {string} from */
export function _nodeModulePaths(from) {
  return (moduleFoldersByFolder.get(from) ?? moduleFoldersOf(native.absolutePath(from))).slice();
}

/**
 * @param {string} request
 * @param {any} parent
 * @returns {string[] | null}
 */
export function _resolveLookupPaths(request, parent) {
  if (isBuiltin(request)) return null;
  if (!isRelative(request)) return (parent?.paths ?? []).concat(globalPaths());
  return [parent?.id && parent.filename ? folderOf(parent.filename) : '.'];
}

/**
 * @param {string} request
 * @param {string[] | null} folders
 * @param {boolean} [isMain]
 * @param {string[]} [conditions]
 * @returns {string | false}
 */
export function _findPath(request, folders, isMain, conditions) {
  const searched = request[0] === '/' ? ['/'] : folders;
  if (!searched?.length) return false;
  configure(conditions);
  return native.findIn(request, searched, keepsLinks(isMain)) ?? false;
}

/**
 * The folders for `require.resolve(request, { paths })`.
 * @param {string} request
 * @param {unknown} paths
 */
function foldersFrom(request, paths) {
  if (!Array.isArray(paths)) throw invalidArgValue('options.paths', paths);
  if (paths.some((path) => typeof path !== 'string')) {
    throw invalidArgType('paths', 'array of strings', paths);
  }
  if (isRelative(request)) return paths;
  const folders = paths.flatMap((path) => {
    return Module._resolveLookupPaths(request, { paths: Module._nodeModulePaths(path) });
  });
  return [...new Set(folders)];
}

/**
 * The files that led to a module's being required, itself first.
 * @param {any} module
 */
export function requireStackOf(module) {
  const files = [];
  for (let at = module; at && files.length < 1000; at = at.parent) files.push(at.filename || at.id);
  return files;
}

/**
 * @param {string} request
 * @param {any} parent
 */
function notFound(request, parent) {
  const requireStack = requireStackOf(parent);
  const trail = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  const error = new Error(`Cannot find module '${request}'${trail}`);
  return Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack });
}

/**
 * @param {string} request
 * @param {any} parent
 * @param {boolean} [isMain]
 * @param {{ paths?: unknown, conditions?: Iterable<string> }} [options]
 * @returns {string}
 */
export function _resolveFilename(request, parent, isMain, options) {
  if (isBuiltin(request)) return request;
  const conditions = options?.conditions && [...options.conditions];
  const folders =
    options?.paths === undefined
      ? Module._resolveLookupPaths(request, parent)
      : foldersFrom(request, options.paths);

  if (parent && request[0] !== '.' && request[0] !== '/') {
    configure(conditions);
    const own = native.findInOwnPackage(request, parent.filename || '[eval]', keepsLinks());
    if (own !== undefined) return own;
  }
  const filename = Module._findPath(request, folders, isMain, conditions);
  if (!filename) throw notFound(request, parent);
  return filename;
}
