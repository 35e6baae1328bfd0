// Where `import()` and `import.meta` arrive from V8.

import * as resolver from 'native:resolver';
import { isLoaded } from '../library.js';
import defer * as channels from './channels.js';
import defer * as importMeta from './import_meta.js';
import defer * as loader from './loader.js';

/** @typedef {import('native:compiler').ImportRequest} ImportRequest */
/** @typedef {(specifier: string, attributes: object, wantsSource: boolean) => unknown} Handler */

/** @type {WeakMap<symbol, Handler>} */
const handlers = new WeakMap();

/**
 * Returns the id for the host options of a script whose `import()` is to call `handler`, which
 * returns a namespace or a promise of one. The handler lives as long as the script.
 * @param {Handler} handler
 */
export function registerReferrer(handler) {
  const id = Symbol('referrer');
  handlers.set(id, handler);
  return id;
}

/** @param {string[]} pairs */
export function attributesFrom(pairs) {
  /** @type {Record<string, string>} */
  const attributes = Object.create(null);
  for (let index = 0; index < pairs.length; index += 2) attributes[pairs[index]] = pairs[index + 1];
  return attributes;
}

/**
 * The URL that a script's imports are relative to. A name that is neither a path nor a URL, such
 * as "[eval]", counts as a file in the working directory.
 * @param {unknown} name
 */
export function referrerUrl(name) {
  if (typeof name === 'string' && /^[a-z][a-z\d+.-]+:/.test(name)) return name;
  const file = typeof name === 'string' && name !== '' ? name : '[eval]';
  return resolver.pathToUrl(resolver.absolutePath(file));
}

/**
 * @param {symbol | undefined} id
 * @param {unknown} name
 * @param {ImportRequest} request
 */
export async function onImport(id, name, request) {
  const attributes = attributesFrom(request[1]);
  const handler = id && handlers.get(id);
  if (handler) return handler(request[0], attributes, request[2]);
  const parentUrl = referrerUrl(name);
  const start = () => loader.importModule(request[0], parentUrl, attributes, request[2]);
  if (!isLoaded('diagnostics_channel')) return start();
  return channels.traceImport(start, request[0], parentUrl);
}

/**
 * @param {Record<string, unknown>} meta
 * @param {import('native:compiler').ModuleRecord | undefined} record
 * @param {string} url
 */
export function onImportMeta(meta, record, url) {
  if (record?.onImportMeta) record.onImportMeta(meta);
  else importMeta.fillImportMeta(meta, url);
}
