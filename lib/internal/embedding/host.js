// What the C++ API asks of JavaScript.

import * as compiler from 'native:compiler';
import * as resolver from 'native:resolver';
import defer * as loop from '../../devir/loop.js';
import { defineLazyProperty } from '../lazy_property.js';
import { runMain } from '../main/run.js';
import { makeRequire, placeholderModule } from '../modules/common_js.js';
import defer * as loader from '../modules/loader.js';
import { referrerUrl } from '../modules/referrers.js';
import { process } from '../process/object.js';
import defer * as inspection from '../util/inspect.js';

const { then } = Promise.prototype;
let hasRequire = false;

/** @type {(source: string, name: string) => unknown} */
export function evaluate(source, name) {
  if (!hasRequire && !('require' in globalThis)) {
    const make = () => makeRequire(placeholderModule(resolver.absolutePath('[eval]'), '[eval]'));
    defineLazyProperty(globalThis, 'require', make, false);
  }
  hasRequire = true;
  return compiler.runScript(source, name);
}

/** @param {string} path */
export function runFile(path) {
  const file = resolver.absolutePath(path);
  if (process.argv[1] !== file) process.argv.splice(1, 0, file);
  runMain(file);
}

/** @type {(specifier: string, isPath: boolean) => Promise<object>} */
export function importModule(specifier, isPath) {
  const target = isPath ? resolver.pathToUrl(resolver.absolutePath(specifier)) : specifier;
  return loader.importModule(target, referrerUrl(undefined));
}

/**
 * While the host holds a promise, its rejection does not count as unhandled.
 * @param {Promise<unknown>} promise
 */
export function holdRejection(promise) {
  then.call(promise, undefined, () => {});
}

/** @param {Promise<unknown>} promise */
export function releaseRejection(promise) {
  then.call(promise);
}

/**
 * @param {any} thrown
 * @returns {[message: string, code: string, name: string, stack: string]}
 */
export function describeError(thrown) {
  if (typeof thrown?.message !== 'string') {
    return [typeof thrown === 'string' ? thrown : inspection.inspect(thrown), '', '', ''];
  }
  const [code, name, stack] = [thrown.code, thrown.name, thrown.stack].map((part) =>
    String(part ?? ''),
  );
  return [thrown.message, code, name, stack];
}

export function loopStatistics() {
  return loop.default.stats();
}

/** @param {object} object */
export function entriesOf(object) {
  return object instanceof Map ? [...object] : Object.entries(object);
}

/** @type {(entries: [any, unknown][], asPlainObject: boolean) => object} */
export function fromEntries(entries, asPlainObject) {
  return asPlainObject ? Object.fromEntries(entries) : new Map(entries);
}
