// `require` of an ES module.

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import { codedError } from '../errors.js';
import { isFlagOn } from '../flags.js';
import { process } from '../process/object.js';
import { runningAsEsModules } from './common_js.js';
import { runEntry } from './entry.js';
import defer * as linkErrors from './link_errors.js';
import { adoptSource, linkGraph } from './loader.js';
import { Module } from './module_class.js';
import { requireStackOf } from './require_resolution.js';
import { settings } from './settings.js';
import { ERRORED } from './status.js';

const MARKED_COPY =
  "export * from 'original'; export { default } from 'original'; export const __esModule = true;";

/** @type {WeakMap<object, object>} */
const markedCopies = new WeakMap();

/**
 * A namespace like the record's, with the `__esModule` by which transpiled code finds a default.
 * @param {import('native:compiler').ModuleRecord} record
 */
function markedNamespace(record) {
  let namespace = markedCopies.get(record);
  if (namespace === undefined) {
    const copy = compiler.createModule(MARKED_COPY, 'node:internal/modules/marked_copy');
    copy.link([record]);
    copy.instantiate();
    copy.evaluate();
    namespace = /** @type {object} */ (copy.namespace());
    markedCopies.set(record, namespace);
  }
  return namespace;
}

/**
 * @param {string} filename
 * @param {any} parent
 */
export function cycleError(filename, parent) {
  const from = parent?.filename ? ` (from ${parent.filename})` : '';
  const message = `Cannot require() ES Module ${filename} in a cycle.${from}`;
  return codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
}

/**
 * @param {string} filename
 * @param {any} parent
 */
function asyncGraphError(filename, parent) {
  const from = parent?.filename ? `\n  From ${parent.filename}` : '';
  return codedError(
    Error,
    'ERR_REQUIRE_ASYNC_MODULE',
    'require() cannot be used on an ESM graph with top-level await. Use import() instead.' +
      `${from}\n  Requiring ${filename}`,
    { requireStack: requireStackOf(parent) },
  );
}

/**
 * Runs `source` as an ES module and gives its exports to `module`.
 * @param {any} module
 * @param {string} source
 * @param {string} filename
 */
export function requireEsModule(module, source, filename) {
  const url = resolver.pathToUrl(resolver.absolutePath(filename));
  const entry = adoptSource(url, source);
  if (module === settings.mainModule) {
    // The program's own file turned out to be an ES module, and may await.
    delete Module._cache[filename];
    process.mainModule = settings.mainModule = undefined;
    settings.mainUrl = url;
    runEntry(() => entry);
    return;
  }

  if (!isFlagOn('--experimental-require-module', true)) {
    const message = `require() of ES Module ${filename} not supported. Use import() instead.`;
    throw codedError(Error, 'ERR_REQUIRE_ESM', message);
  }
  const { record } = entry;
  linkGraph(entry);
  if (record.isGraphAsync()) throw asyncGraphError(filename, module.parent);
  runningAsEsModules.add(module);
  try {
    // The error is thrown below, and must not count as an unhandled rejection too.
    record.evaluate().catch(() => {});
  } finally {
    runningAsEsModules.delete(module);
  }
  if (record.status() === ERRORED) throw linkErrors.explainRunError(record.exception(), entry);

  const namespace = record.namespace();
  if ('module.exports' in namespace) module.exports = namespace['module.exports'];
  else if (!('default' in namespace) || '__esModule' in namespace) module.exports = namespace;
  else module.exports = markedNamespace(record);
}
