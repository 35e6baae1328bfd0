// Lets the hooks of `module.registerHooks`, which speak in URLs, steer `require`.

import * as resolver from 'native:resolver';
import { builtinUrl, isBuiltin } from './builtins.js';
import { preparedSources } from './common_js.js';
import { formatOfFile } from './formats.js';
import { runLoad, runResolve } from './hooks.js';
import { Module } from './module_class.js';
import { conditionsFor } from './settings.js';
import { sourceToText } from './translators.js';

/** @type {Map<string, import('./loader.js').Resolved>} What the hooks said of each file. */
const resolutions = new Map();

/** @param {string} filename */
function toUrl(filename) {
  if (isBuiltin(filename)) return builtinUrl(filename);
  return filename[0] === '/' ? resolver.pathToUrl(filename) : filename;
}

/** @param {string} url */
const toFilename = (url) => (url.startsWith('file:') ? resolver.urlToPath(url) : url);

/**
 * @param {string} request
 * @param {any} parent
 * @param {boolean} isMain
 * @param {object} [options]
 */
export function resolveForRequire(request, parent, isMain, options) {
  const parentURL = parent?.filename ? toUrl(parent.filename) : undefined;
  const context = { conditions: conditionsFor('require'), importAttributes: {}, parentURL };
  const resolved = runResolve(request, context, (specifier, { conditions }) => {
    const found = Module._resolveFilename(toFilename(specifier), parent, isMain, {
      ...options,
      conditions,
    });
    return { url: toUrl(found), format: isBuiltin(found) ? 'builtin' : undefined };
  });
  const isSameBuiltin = isBuiltin(request) && resolved.url === builtinUrl(request);
  const filename = isSameBuiltin ? request : toFilename(resolved.url);
  resolutions.set(filename, resolved);
  return filename;
}

/**
 * Leaves the source that the hooks give for the loader to pick up.
 * @param {string} filename
 */
export function loadForRequire(filename) {
  if (preparedSources.has(filename) || filename.endsWith('.node')) return;
  const { url, format } = resolutions.get(filename) ?? { url: toUrl(filename) };
  const context = { conditions: conditionsFor('require'), format, importAttributes: {} };
  const loaded = runLoad(url, context, (target, own) => {
    if (isBuiltin(target)) return { format: 'builtin', source: null };
    const file = toFilename(target);
    return { format: own.format ?? formatOfFile(file), source: resolver.readSource(file) };
  });
  if (loaded.format === 'builtin' || loaded.source === null || loaded.source === undefined) return;
  const source = sourceToText(loaded.source);
  preparedSources.set(filename, { source, format: loaded.format ?? undefined });
}
