// vm.Module and its two kinds.

import * as native from 'native:vm';
import { codedError, invalidArgType, invalidArgValue, invalidThis } from '../errors.js';
import { attributesFrom } from '../modules/referrers.js';
import { kCustomInspect } from '../symbols.js';
import defer * as inspection from '../util/inspect.js';
import { isModuleNamespaceObject } from '../util/types.js';
import { validateArray, validateFunction, validateObject, validateString } from '../validators.js';
import { contextOf } from './contexts.js';
import { readLimits, readSource, runLimited, toBuffer } from './source.js';

/**
 * @typedef {object} State
 * @property {import('native:compiler').ModuleRecord} record
 * @property {string} identifier
 * @property {object | undefined} sandbox
 * @property {import('native:vm').Context | undefined} context
 * @property {readonly Request[]} requests
 * @property {State[]} [dependencies] One for each request, once they are known.
 * @property {Promise<Module[]>} [resolving]
 * @property {'linking' | 'errored'} [linkStatus] Hides the record's own.
 * @property {unknown} [linkError]
 * @property {readonly string[]} [specifiers]
 */

/** @typedef {{ specifier: string, attributes: object, phase: string }} Request */
/** @typedef {(specifier: string, referrer: Module, extra: object) => unknown} Linker */

const STATUSES = ['unlinked', 'linking', 'linked', 'evaluating', 'evaluated', 'errored'];

/** @type {WeakMap<object, State>} */
const states = new WeakMap();

/** How many modules of each context were named by default. @type {WeakMap<object, number>} */
const unnamedCounts = new WeakMap();

/** @param {any} module */
function stateOf(module) {
  const state = states.get(module);
  if (state === undefined) throw invalidThis('Module');
  return state;
}

/** @param {State} state */
const statusOf = (state) => state.linkStatus ?? STATUSES[state.record.status()];

/** @param {State} state */
const errorOf = (state) => (state.linkStatus ? state.linkError : state.record.exception());

/** @param {string} rule */
const wrongStatus = (rule) => codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status ${rule}`);

/** @param {any} module */
function requireModule(module) {
  const state = states.get(module);
  if (state) return state;
  throw codedError(
    Error,
    'ERR_VM_MODULE_NOT_MODULE',
    'Provided module is not an instance of Module',
  );
}

/** @type {(state: State, module: unknown) => State} */
function requireDependency(state, module) {
  const dependency = requireModule(module);
  if (dependency.sandbox === state.sandbox) return dependency;
  throw codedError(
    Error,
    'ERR_VM_MODULE_DIFFERENT_CONTEXT',
    'Linked modules must use the same context',
  );
}

/** @type {(state: State, dependencies: State[]) => void} */
function setDependencies(state, dependencies) {
  state.record.link(dependencies.map((dependency) => dependency.record));
  state.dependencies = dependencies;
}

/** @param {State} root */
function instantiate(root) {
  const graph = new Set([root]);
  for (const state of graph) {
    if (state.record.status() > 0) continue;
    if (state.dependencies === undefined && (state === root || state.requests.length > 0)) {
      const request = state.requests[0]
        ? `request for '${state.requests[0].specifier}' can not be resolved on `
        : '';
      const message = `${request}module '${state.identifier}' that is not linked`;
      throw codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message);
    }
    for (const dependency of state.dependencies ?? []) graph.add(dependency);
  }
  root.record.instantiate();
}

/**
 * Asks the linker for the direct dependencies of a module, once however many graphs need them.
 * @type {(module: Module, linker: Linker) => Promise<Module[]>}
 */
function resolveRequests(module, linker) {
  const state = stateOf(module);
  /** @param {Request} request */
  const resolve = async ({ specifier, attributes }) => {
    const found = await linker(specifier, module, { attributes, assert: attributes });
    const dependency = requireDependency(state, found);
    if (statusOf(dependency) !== 'errored') return /** @type {Module} */ (found);
    const message = `request for '${specifier}' resolved to an errored module`;
    throw codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message, { cause: errorOf(dependency) });
  };
  state.resolving ??= Promise.all(state.requests.map(resolve)).then((modules) => {
    setDependencies(state, modules.map(stateOf));
    return modules;
  });
  return state.resolving;
}

/** @type {(root: Module, linker: Linker) => Promise<void>} */
async function linkGraph(root, linker) {
  /** @type {Set<State>} */
  const visited = new Set();
  /** @type {(module: Module) => Promise<unknown>} */
  const visit = async (module) => {
    const state = stateOf(module);
    if (visited.has(state) || state.record.status() > 0) return;
    if (state.dependencies && !state.resolving) return;
    visited.add(state);
    state.linkStatus = 'linking';
    try {
      await Promise.all((await resolveRequests(module, linker)).map(visit));
    } catch (error) {
      Object.assign(state, { linkStatus: 'errored', linkError: error });
      throw error;
    }
  };
  try {
    await visit(root);
    instantiate(stateOf(root));
  } finally {
    for (const state of visited) if (state.linkStatus === 'linking') state.linkStatus = undefined;
  }
}

/**
 * Reads the options that both kinds of module have.
 * @param {Record<string, any>} options
 */
function readPlace(options) {
  validateObject(options, 'options');
  const { context: sandbox } = options;
  if (sandbox !== undefined) validateObject(sandbox, 'context');
  const context = sandbox && contextOf(sandbox, 'options.context');
  let { identifier } = options;
  if (identifier === undefined) {
    const count = unnamedCounts.get(sandbox ?? globalThis) ?? 0;
    unnamedCounts.set(sandbox ?? globalThis, count + 1);
    identifier = `vm:module(${count})`;
  }
  validateString(identifier, 'options.identifier');
  return { sandbox, context, identifier };
}

export class Module {
  constructor() {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
  }

  get identifier() {
    return stateOf(this).identifier;
  }

  get context() {
    return stateOf(this).sandbox;
  }

  get status() {
    return statusOf(stateOf(this));
  }

  get namespace() {
    const { record } = stateOf(this);
    if (record.status() < STATUSES.indexOf('linked'))
      throw wrongStatus('must not be unlinked or linking');
    return record.namespace();
  }

  get error() {
    if (this.status !== 'errored') throw wrongStatus('must be errored');
    return errorOf(stateOf(this));
  }

  /** @param {Linker} linker */
  async link(linker) {
    const status = statusOf(stateOf(this));
    validateFunction(linker, 'linker');
    if (status === 'linked')
      throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
    if (status !== 'unlinked') throw wrongStatus('must be unlinked');
    await linkGraph(this, linker);
  }

  evaluate(options = {}) {
    try {
      const state = stateOf(this);
      readLimits(options);
      if (!['linked', 'evaluated', 'errored'].includes(statusOf(state))) {
        throw wrongStatus('must be one of linked, evaluated, or errored');
      }
      if (state.linkStatus) throw state.linkError;
      return runLimited(options, () => evaluate(state));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @type {(depth: number, options: object) => string} */
  [kCustomInspect](depth, options) {
    const state = stateOf(this);
    const { name } = this.constructor;
    if (depth < 0) return `[${name}]`;
    const shown = { status: statusOf(state), identifier: state.identifier, context: state.sandbox };
    return `${name} ${inspection.inspect(shown, { ...options, breakLength: 60 })}`;
  }
}

/** @param {State} state */
function evaluate({ record, context }) {
  const promise = record.evaluate();
  if (!context?.hasOwnJobs()) return promise;
  // Awaiting a promise of the context would queue a job there, which nothing runs.
  const { promise: outer, resolve, reject } = Promise.withResolvers();
  Promise.prototype.then.call(promise, resolve, reject);
  context.runJobs();
  return outer;
}

export class SourceTextModule extends Module {
  /**
   * @param {string} sourceText
   * @param {Record<string, any>} [options]
   */
  constructor(sourceText, options = {}) {
    super();
    validateString(sourceText, 'sourceText');
    const place = readPlace(options);
    const { initializeImportMeta } = options;
    if (initializeImportMeta !== undefined)
      validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    const source = readSource(sourceText, place.identifier, options, () => this);
    const record = native.compileModule(source, place.context);
    record.onImportMeta = (meta) => initializeImportMeta?.(meta, this);
    const requests = record.requests().map(([specifier, pairs, wantsSource]) => {
      const attributes = Object.freeze(attributesFrom(pairs));
      const phase = wantsSource ? 'source' : 'evaluation';
      return Object.freeze({ __proto__: null, specifier, attributes, phase });
    });
    states.set(this, { ...place, record, requests: Object.freeze(requests) });
  }

  get moduleRequests() {
    return stateOf(this).requests;
  }

  get dependencySpecifiers() {
    const state = stateOf(this);
    state.specifiers ??= Object.freeze(state.requests.map((request) => request.specifier));
    return state.specifiers;
  }

  /** @param {Module[]} modules */
  linkRequests(modules) {
    const state = stateOf(this);
    if (statusOf(state) !== 'unlinked') throw wrongStatus('must be unlinked');
    validateArray(modules, 'modules');
    const dependencies = modules.map((module) => requireDependency(state, module));
    /** @type {Map<string, State>} */
    const chosen = new Map();
    for (const [index, { specifier, attributes }] of state.requests.entries()) {
      const key = JSON.stringify([specifier, attributes]);
      if (chosen.has(key) && chosen.get(key) !== dependencies[index]) {
        throw codedError(
          TypeError,
          'ERR_MODULE_LINK_MISMATCH',
          `The requests for '${specifier}' must be linked to one module`,
        );
      }
      chosen.set(key, dependencies[index]);
    }
    setDependencies(state, dependencies);
  }

  instantiate() {
    const state = stateOf(this);
    if (statusOf(state) !== 'unlinked') throw wrongStatus('must be unlinked');
    instantiate(state);
  }

  hasTopLevelAwait() {
    return stateOf(this).record.hasTopLevelAwait();
  }

  hasAsyncGraph() {
    return stateOf(this).record.isGraphAsync();
  }

  createCachedData() {
    return toBuffer(native.createModuleCache(stateOf(this).record));
  }
}

export class SyntheticModule extends Module {
  /**
   * @param {string[]} exportNames
   * @param {() => void} evaluateCallback
   * @param {Record<string, any>} [options]
   */
  constructor(exportNames, evaluateCallback, options = {}) {
    super();
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== 'string')) {
      throw invalidArgType('exportNames', 'Array of unique strings', exportNames);
    }
    const seen = new Set();
    const repeated = exportNames.find((name) => seen.has(name) || !seen.add(name));
    if (repeated !== undefined)
      throw invalidArgValue(`exportNames.${repeated}`, repeated, 'is duplicated');
    validateFunction(evaluateCallback, 'evaluateCallback');
    const place = readPlace(options);
    const record = native.createSyntheticModule(place.identifier, exportNames, place.context);
    record.onEvaluate = () => void evaluateCallback.call(this);
    record.instantiate();
    states.set(this, { ...place, record, requests: [] });
  }

  /** There is nothing to link. */
  async link() {
    stateOf(this);
  }

  /** @type {(name: string, value: unknown) => void} */
  setExport(name, value) {
    const { record } = stateOf(this);
    validateString(name, 'name');
    record.setExport(name, value);
  }
}

/**
 * What `import()` gives for what `importModuleDynamically` returned.
 * @param {unknown} imported
 * @param {boolean} wantsSource
 */
export function importedValue(imported, wantsSource) {
  if (isModuleNamespaceObject(imported)) return imported;
  const state = requireModule(imported);
  if (statusOf(state) === 'errored') throw errorOf(state);
  if (!wantsSource) return /** @type {Module} */ (imported).namespace;
  const message = `Source phase import object is not defined for module '${state.identifier}'`;
  throw codedError(SyntaxError, 'ERR_SOURCE_PHASE_NOT_DEFINED', message);
}
