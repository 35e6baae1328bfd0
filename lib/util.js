import { invalidArgType } from './internal/errors.js';
import { defineLazyProperty } from './internal/lazy_property.js';
import { load } from './internal/library.js';
import { debuglog } from './internal/util/debuglog.js';
import { deprecate } from './internal/util/deprecate.js';
import { callbackify, promisify } from './internal/util/promisify.js';

/** Most programs want only `inherits` or `promisify`, so the rest loads on first use. */
const LAZY_MEMBERS = {
  'internal/util/inspect': ['format', 'formatWithOptions', 'inspect'],
  'internal/util/terminal_text': ['stripVTControlCharacters'],
  'internal/util/style_text': ['styleText'],
  'internal/util/parse_args': ['parseArgs'],
  'internal/util/mime': ['MIMEType', 'MIMEParams'],
  'internal/util/call_sites': ['getCallSites'],
  'internal/util/diff': ['diff'],
  'internal/util/system': [
    '_errnoException',
    '_exceptionWithHostPort',
    'convertProcessSignalToExitCode',
    'getSystemErrorMap',
    'getSystemErrorMessage',
    'getSystemErrorName',
    'parseEnv',
    'setTraceSigInt',
  ],
  'internal/util/promises': ['aborted', 'markPromiseAsHandled'],
  'internal/assert/deep_equal': ['isDeepStrictEqual'],
  'internal/events/abort': ['transferableAbortController', 'transferableAbortSignal'],
  'internal/text/globals': ['TextDecoder', 'TextEncoder'],
};

/** @type {(child: any, parent: any) => void} */
function inherits(child, parent) {
  if (child === undefined || child === null) throw invalidArgType('ctor', 'Function', child);
  if (parent === undefined || parent === null)
    throw invalidArgType('superCtor', 'Function', parent);
  if (parent.prototype === undefined)
    throw invalidArgType('superCtor.prototype', 'Object', undefined);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @type {(target: any, source: any) => any} */
function _extend(target, source) {
  if (typeof source !== 'object' || source === null) return target;
  for (const key of Object.keys(source)) target[key] = source[key];
  return target;
}

/** @type {Record<string, any>} */
const util = {
  _extend: deprecate(
    _extend,
    'The `util._extend` API is deprecated. Please use Object.assign() instead.',
    'DEP0060',
  ),
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  inherits,
  isArray: deprecate(
    Array.isArray,
    'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
    'DEP0044',
  ),
  promisify,
  toUSVString: (/** @type {unknown} */ value) => `${value}`.toWellFormed(),
};

defineLazyProperty(util, 'types', () => load('util/types').default);
for (const [id, names] of Object.entries(LAZY_MEMBERS)) {
  for (const name of names) defineLazyProperty(util, name, () => load(id)[name]);
}

export default util;
