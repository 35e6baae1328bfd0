import * as native from 'native:vm';
import { codedError, invalidArgType } from '../errors.js';
import defer * as describe from '../error_messages.js';
import { validateBoolean, validateObject, validateOneOf, validateString } from '../validators.js';
import { restrictProtoIn } from './proto_access.js';
import { validateImporter } from './source.js';

export const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

/** @type {WeakMap<object, import('native:vm').Context>} */
const contextsBySandbox = new WeakMap();

/** @param {any} object */
export function isContext(object) {
  if (typeof object !== 'object' || object === null)
    throw invalidArgType('object', 'Object', object);
  return contextsBySandbox.has(object);
}

/**
 * @param {any} sandbox
 * @param {string} name
 * @param {string} [expected]
 */
export function contextOf(sandbox, name, expected = 'an vm.Context') {
  const context = contextsBySandbox.get(sandbox);
  if (context !== undefined) return context;
  isContext(sandbox);
  const kind = name.includes('.') ? 'property' : 'argument';
  const message = `The "${name}" ${kind} must be ${expected}. Received ${describe.received(sandbox)}`;
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {any} sandbox
 * @param {Record<string, any>} options
 * @param {(name: string) => string} spell Gives an option's name in `options`.
 */
function contextify(sandbox, options, spell) {
  const isPlain = sandbox === DONT_CONTEXTIFY;
  if (!isPlain && isContext(sandbox)) return sandbox;
  validateObject(options, 'options');
  for (const name of [spell('name'), spell('origin')]) {
    if (options[name] !== undefined) validateString(options[name], `options.${name}`);
  }
  const generationName = spell('codeGeneration');
  const { [generationName]: generation = {}, microtaskMode } = options;
  validateObject(generation, `options.${generationName}`);
  const { strings = true, wasm = true } = generation;
  validateBoolean(strings, `options.${generationName}.strings`);
  validateBoolean(wasm, `options.${generationName}.wasm`);
  validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  validateImporter(options.importModuleDynamically);

  const context = native.createContext(
    isPlain ? undefined : sandbox,
    strings,
    wasm,
    microtaskMode !== undefined,
  );
  restrictProtoIn(context.global());
  const handle = isPlain ? context.global() : sandbox;
  contextsBySandbox.set(handle, context);
  return handle;
}

/**
 * @param {any} [sandbox]
 * @param {object} [options]
 */
export function createContext(sandbox = {}, options = {}) {
  return contextify(sandbox, options, String);
}

/**
 * For `runInNewContext`, whose options are named "contextName" and so on.
 * @param {any} [sandbox]
 * @param {object} [options]
 */
export function createContextForRun(sandbox = {}, options = {}) {
  return contextify(sandbox, options, (name) => `context${name[0].toUpperCase()}${name.slice(1)}`);
}
