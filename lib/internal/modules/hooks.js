// Chains of `resolve` and `load` hooks. The newest runs first, and calls the next if it wants to.

import { received } from '../error_messages.js';
import { codedError, invalidReturnValue } from '../errors.js';
import defer * as types from '../util/types.js';
import { validateFunction, validateString } from '../validators.js';
import { compileUnlessModule, toJavaScript } from './formats.js';
import { settings } from './settings.js';
import defer * as translators from './translators.js';

/**
 * @typedef {'resolve' | 'load'} Kind
 * @typedef {(target: string, context: any) => any} Step
 */

/** @param {{ resolve?: Function, load?: Function }} hooks */
export function registerHooks({ resolve, load }) {
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const deregister = () => {
    settings.hooks = settings.hooks.filter((each) => each !== added);
  };
  const added = Object.freeze({ resolve, load, deregister, [Symbol.dispose]: deregister });
  settings.hooks = [...settings.hooks, added];
  return added;
}

/** @type {(expected: string, kind: Kind, name: string, value: unknown) => Error} */
function wrongProperty(expected, kind, name, value) {
  return codedError(
    TypeError,
    'ERR_INVALID_RETURN_PROPERTY_VALUE',
    `Expected ${expected} to be returned for the "${name}" from the "${kind}" hook but got ` +
      `${received(value)}.`,
  );
}

/**
 * @param {Kind} kind
 * @param {any} result
 * @param {boolean} hasCalledNext
 */
export function checkResult(kind, result, hasCalledNext) {
  if (typeof result !== 'object' || result === null) {
    throw invalidReturnValue('an object', kind, result);
  }
  if (!hasCalledNext && result.shortCircuit !== true) {
    const message =
      `A "${kind}" hook did not call the next hook in its chain and did not explicitly signal a ` +
      "short circuit. If this is intentional, include `shortCircuit: true` in the hook's return.";
    throw codedError(Error, 'ERR_LOADER_CHAIN_INCOMPLETE', message);
  }
  const { url, format, source } = result;
  if (typeof (format ?? '') !== 'string') throw wrongProperty('a string', kind, 'format', format);
  if (kind === 'resolve') {
    if (typeof url !== 'string' || !/^[a-z][a-z\d+.-]*:/i.test(url)) {
      throw wrongProperty('a URL string', kind, 'url', url);
    }
  } else if (source === null || source === undefined ? format === 'module' : !isSource(source)) {
    throw wrongProperty('a string, an ArrayBuffer, or a TypedArray', kind, 'source', source);
  }
  return result;
}

/** @param {unknown} value */
function isSource(value) {
  return typeof value === 'string' || ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value);
}

/**
 * Calls `hook`, with a `next` that leads to `rest`.
 * @param {Function} hook
 * @param {Step} rest
 * @param {string} target
 * @param {object} context
 * @returns {[result: any, hasCalledNext: () => boolean]}
 */
export function callHook(hook, rest, target, context) {
  let hasCalledNext = false;
  /** @type {Step} */
  const next = (nextTarget, changes) => {
    validateString(nextTarget, 'specifier');
    hasCalledNext = true;
    return rest(nextTarget, { ...context, ...changes });
  };
  return [hook(target, context, next), () => hasCalledNext];
}

/**
 * @param {Kind} kind
 * @param {Step} last
 * @returns {Step}
 */
export function chainOf(kind, last) {
  return settings.hooks
    .filter((hooks) => hooks[kind])
    .reduce((rest, hooks) => {
      return (/** @type {string} */ target, /** @type {object} */ context) => {
        const [result, hasCalledNext] = callHook(hooks[kind], rest, target, context);
        return checkResult(kind, result, hasCalledNext());
      };
    }, last);
}

/**
 * Hooks know no format that leaves the kind of module open, so the source decides it for them.
 * @param {string} url
 * @param {import('./loader.js').Loaded} loaded
 */
export function withKnownFormat(url, loaded) {
  const { format } = loaded;
  if (format !== 'javascript' && format !== 'typescript') return loaded;
  let kind = 'commonjs';
  try {
    const { source } = toJavaScript(translators.sourceToText(loaded.source), url, format);
    if (!compileUnlessModule(source, url)) kind = 'module';
  } catch {
    // A hook may be about to turn the source into JavaScript.
  }
  return { ...loaded, format: format === 'typescript' ? `${kind}-typescript` : kind };
}

/** @type {(specifier: string, context: object, last: Step) => import('./loader.js').Resolved} */
export function runResolve(specifier, context, last) {
  return chainOf('resolve', last)(specifier, context);
}

/** @type {(url: string, context: object, last: Step) => import('./loader.js').Loaded} */
export function runLoad(url, context, last) {
  return chainOf('load', (target, own) => withKnownFormat(target, last(target, own)))(url, context);
}
