// The options that scripts, functions and modules share.

import * as native from 'native:vm';
import defer * as buffers from '../buffer/globals.js';
import { codedError, invalidArgType } from '../errors.js';
import { isFlagOn } from '../flags.js';
import { registerReferrer } from '../modules/referrers.js';
import {
  validateBoolean,
  validateFunction,
  validateInt32,
  validateObject,
  validateString,
  validateUint32,
} from '../validators.js';
import defer * as modules from './module.js';

export const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/** @type {(code: string, message: string) => symbol} */
const refusing = (code, message) =>
  registerReferrer(() => {
    throw codedError(TypeError, code, message);
  });

// Scripts that share a referrer also share V8's cache of compiled code.
const WITHOUT_IMPORTER = refusing(
  'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING',
  'A dynamic import callback was not specified.',
);
const WITHOUT_FLAG = refusing(
  'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG',
  'A dynamic import callback was invoked without --experimental-vm-modules',
);

/** @param {unknown} importer */
export function validateImporter(importer) {
  if (importer === undefined || importer === USE_MAIN_CONTEXT_DEFAULT_LOADER) return;
  validateFunction(importer, 'options.importModuleDynamically');
}

/**
 * @param {any} importer
 * @param {() => object} getOwner
 */
function referrerFor(importer, getOwner) {
  if (importer === undefined) return WITHOUT_IMPORTER;
  if (importer === USE_MAIN_CONTEXT_DEFAULT_LOADER) return undefined;
  validateImporter(importer);
  if (!isFlagOn('--experimental-vm-modules')) return WITHOUT_FLAG;
  return registerReferrer(async (specifier, attributes, wantsSource) => {
    const phase = wantsSource ? 'source' : 'evaluation';
    return modules.importedValue(
      await importer(specifier, getOwner(), attributes, phase),
      wantsSource,
    );
  });
}

/**
 * @param {string} code
 * @param {string} filename
 * @param {Record<string, any>} options
 * @param {() => object} getOwner Gives what `importModuleDynamically` gets as the referrer.
 * @returns {import('native:vm').Source}
 */
export function readSource(code, filename, options, getOwner) {
  const { lineOffset = 0, columnOffset = 0, cachedData } = options;
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  const referrer = referrerFor(options.importModuleDynamically, getOwner);
  return [code, filename, lineOffset, columnOffset, referrer, cachedData];
}

/** @param {ArrayBuffer} cache */
export const toBuffer = (cache) => new buffers.FastBuffer(cache);

/**
 * Checks `timeout` and `breakOnSigint`, and calls `body` under them.
 * @template T
 * @param {Record<string, any>} options
 * @param {() => T} body
 */
export function runLimited(options, body) {
  const { timeout, breakOnSigint } = readLimits(options);
  if (timeout === undefined && !breakOnSigint) return body();
  return native.runInterruptibly(body, timeout, breakOnSigint);
}

/** @param {Record<string, any>} options */
export function readLimits(options) {
  validateObject(options, 'options');
  const { timeout, breakOnSigint = false } = options;
  if (timeout !== undefined) validateUint32(timeout, 'options.timeout', 1);
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  return { timeout, breakOnSigint };
}
