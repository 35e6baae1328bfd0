import * as native from 'native:vm';
import { invalidArgType } from '../errors.js';
import {
  validateArray,
  validateBoolean,
  validateObject,
  validateString,
  validateStringArray,
} from '../validators.js';
import { contextOf, createContextForRun } from './contexts.js';
import { readSource, runLimited, toBuffer } from './source.js';

/**
 * Sets the properties that tell what became of the code cache.
 * @param {any} target
 * @param {Record<string, any>} options
 * @param {boolean} isRejected
 * @param {() => ArrayBuffer} createCache
 */
function reportCache(target, { cachedData, produceCachedData = false }, isRejected, createCache) {
  validateBoolean(produceCachedData, 'options.produceCachedData');
  if (cachedData !== undefined) {
    target.cachedDataRejected = isRejected;
  } else if (produceCachedData) {
    target.cachedData = toBuffer(createCache());
    target.cachedDataProduced = target.cachedData.length > 0;
  }
}

export class Script {
  #script;

  /**
   * @param {unknown} code
   * @param {string | Record<string, any>} [options]
   */
  constructor(code, options = {}) {
    const given = typeof options === 'string' ? { filename: options } : options;
    validateObject(given, 'options');
    const { filename = 'evalmachine.<anonymous>' } = given;
    const script = native.compileScript(readSource(`${code}`, filename, given, () => this));
    this.#script = script;
    this.sourceMapURL = script.sourceMapUrl();
    reportCache(this, given, script.isCacheRejected(), () => script.createCache());
  }

  /**
   * @param {import('native:vm').Context | undefined} context
   * @param {any} options
   */
  #run(context, options) {
    if (options === undefined) return this.#script.run(context, true);
    validateObject(options, 'options');
    const { displayErrors = true } = options;
    validateBoolean(displayErrors, 'options.displayErrors');
    return runLimited(options, () => this.#script.run(context, displayErrors));
  }

  /** @param {object} [options] */
  runInThisContext(options) {
    if (!(#script in Object(this))) throw new TypeError('Illegal invocation');
    return this.#run(undefined, options);
  }

  /** @type {(sandbox: object, options?: object) => any} */
  runInContext(sandbox, options) {
    return this.#run(contextOf(sandbox, 'contextifiedObject'), options);
  }

  /** @type {(sandbox?: object, options?: object) => any} */
  runInNewContext(sandbox, options) {
    return this.runInContext(createContextForRun(sandbox, options), options);
  }

  createCachedData() {
    return toBuffer(this.#script.createCache());
  }
}

const IDENTIFIER = /^[$_\p{ID_Start}][$\p{ID_Continue}]*$/u;

/**
 * @param {string} code
 * @param {string[]} [params]
 * @param {Record<string, any>} [options]
 */
export function compileFunction(code, params = [], options = {}) {
  validateString(code, 'code');
  validateStringArray(params, 'params');
  validateObject(options, 'options');
  const { filename = '', parsingContext, contextExtensions = [] } = options;
  const source = readSource(code, filename, options, () => compiled);
  let context;
  if (parsingContext !== undefined) {
    const name = 'options.parsingContext';
    if (typeof parsingContext !== 'object' || !parsingContext)
      throw invalidArgType(name, 'Context', parsingContext);
    context = contextOf(parsingContext, name, 'an instance of Context');
  }
  validateArray(contextExtensions, 'options.contextExtensions');
  for (const [index, extension] of contextExtensions.entries()) {
    if (typeof extension !== 'object')
      throw invalidArgType(`options.contextExtensions[${index}]`, 'Object', extension);
  }
  // V8 fails without an error for these.
  const malformed = params.find((name) => !/^[a-z_$][\w$]*$/i.test(name) && !IDENTIFIER.test(name));
  if (malformed !== undefined) throw new SyntaxError(`Invalid parameter name '${malformed}'`);

  const [compiled, isRejected, sourceMapURL] = native.compileFunction(
    source,
    context,
    params,
    contextExtensions,
  );
  reportCache(compiled, options, isRejected, () => native.createFunctionCache(compiled));
  if (sourceMapURL !== undefined) Object.assign(compiled, { sourceMapURL });
  return compiled;
}
