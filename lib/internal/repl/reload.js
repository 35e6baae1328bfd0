// `.reload FILE`

import * as resolver from 'native:resolver';
import { forgetModules, importModule } from '../modules/loader.js';
import { Module } from '../modules/module_class.js';
import { referrerUrl } from '../modules/referrers.js';
import { defineVariable } from './bindings.js';

/** @param {string} name A path or URL. */
const isLocal = (name) => /^(\/|file:)/.test(name) && !name.includes('/node_modules/');

/**
 * Imports a file and the local modules under it afresh, and makes its exports global.
 * @type {(file: string, context: object) => Promise<object>}
 */
export async function reload(file, context) {
  const path = resolver.absolutePath(file);
  forgetModules((entry) => isLocal(entry.url));
  for (const name of Object.keys(Module._cache).filter(isLocal)) delete Module._cache[name];
  const url = resolver.pathToUrl(Module._findPath(path, null, false) || path);
  const namespace = await importModule(
    url,
    referrerUrl(undefined),
    url.endsWith('.json') ? { type: 'json' } : {},
  );
  for (const [name, value] of Object.entries(namespace)) {
    if (name !== 'default' && name !== 'module.exports') defineVariable(context, name, value);
  }
  return namespace;
}
