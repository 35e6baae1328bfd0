// Publishes `require` and `import()`, once a program has loaded node:diagnostics_channel.

import { tracingChannel } from '../../diagnostics_channel.js';
import { Module } from './module_class.js';

const requires = tracingChannel('module.require');
const imports = tracingChannel('module.import');

/**
 * @param {string} id
 * @param {any} parent
 */
export function traceRequire(id, parent) {
  if (!requires.hasSubscribers) return Module._load(id, parent, false);
  const event = { parentFilename: parent?.filename, id };
  return requires.traceSync(() => Module._load(id, parent, false), event);
}

/**
 * @param {() => Promise<unknown>} start
 * @param {string} url
 * @param {string} parentURL
 */
export function traceImport(start, url, parentURL) {
  return imports.tracePromise(start, { parentURL, url });
}
