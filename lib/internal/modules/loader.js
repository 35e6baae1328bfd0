// Loads graphs of ES modules. Finding, reading and linking are synchronous, so `require` and
// `import` share one path; only hooks from `module.register` make `import` wait beforehand.

import { codedError } from '../errors.js';
import defer * as registeredHooks from './registered_hooks.js';
import { defaultLoad, defaultResolve } from './default_steps.js';
import defer * as hooks from './hooks.js';
import defer * as linkErrors from './link_errors.js';
import { attributesFrom } from './referrers.js';
import { conditionsFor, settings } from './settings.js';
import { ERRORED, UNLINKED } from './status.js';
import { translate } from './translators.js';

/**
 * @typedef {Record<string, string>} Attributes
 * @typedef {{ url: string, format?: string | null, importAttributes?: Attributes }} Resolved
 * @typedef {{ format?: string | null, source?: any }} Loaded
 *
 * @typedef {object} Entry One module of the graph.
 * @property {string} url
 * @property {string} format
 * @property {import('native:compiler').ModuleRecord} record
 * @property {string} [source] Until it is linked.
 * @property {Entry[]} [dependencies] Once it is linked.
 * @property {(importer?: string) => void} [onImported] Is shown each importing source.
 */

/** @type {Map<string, Entry>} */
const entries = new Map();

/** @type {Map<string, Resolved>} */
const resolutions = new Map();

/** @type {(url: string, attributes: Attributes) => string} */
const keyOf = (url, attributes) => (attributes.type ? `${attributes.type} ${url}` : url);

/**
 * @param {string} specifier
 * @param {string | undefined} parentURL
 * @param {Attributes} importAttributes
 * @returns {Resolved}
 */
export function resolveImport(specifier, parentURL, importAttributes) {
  const context = { conditions: conditionsFor('import'), importAttributes, parentURL };
  if (settings.hooks.length > 0) return hooks.runResolve(specifier, context, defaultResolve);

  // Every file of a folder resolves alike.
  const key = `${parentURL?.slice(0, parentURL.lastIndexOf('/'))}\0${specifier}`;
  let resolved = resolutions.get(key);
  if (resolved === undefined) {
    resolved = defaultResolve(specifier, context);
    resolutions.set(key, resolved);
  }
  return resolved;
}

/**
 * @param {string} url
 * @param {Attributes} attributes
 */
export function findEntry(url, attributes) {
  return entries.get(keyOf(url, attributes));
}

/**
 * @param {string} url
 * @param {Attributes} attributes
 * @param {Loaded} loaded
 */
export function addEntry(url, attributes, loaded) {
  const entry = findEntry(url, attributes) ?? translate(url, loaded);
  entries.set(keyOf(url, attributes), entry);
  return entry;
}

/**
 * The module at `url`, which is made from `source` if it is new.
 * @param {string} url
 * @param {string} source
 */
export function adoptSource(url, source) {
  return addEntry(url, {}, { format: 'module', source });
}

/**
 * Forgets modules, so that the next import reads them again.
 * @param {(entry: Entry) => boolean} isStale
 */
export function forgetModules(isStale) {
  for (const [key, entry] of entries) if (isStale(entry)) entries.delete(key);
  resolutions.clear();
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl
 * @param {Attributes} attributes
 */
export function entryFor(specifier, parentUrl, attributes) {
  const {
    url,
    format,
    importAttributes = attributes,
  } = resolveImport(specifier, parentUrl, attributes);
  const known = findEntry(url, importAttributes);
  if (known !== undefined) return known;
  const context = { conditions: conditionsFor('import'), format, importAttributes };
  const loaded =
    settings.hooks.length > 0
      ? hooks.runLoad(url, context, defaultLoad)
      : defaultLoad(url, context);
  return addEntry(url, importAttributes, loaded);
}

/**
 * Gives a module the entries for its requests, and adds those that have to run to the graph.
 * @param {Set<Entry>} graph
 * @param {Entry} entry
 * @param {import('native:compiler').ImportRequest[]} requests
 * @param {Entry[]} dependencies
 */
export function extendGraph(graph, entry, requests, dependencies) {
  if (entry.dependencies === undefined) {
    for (const dependency of dependencies) dependency.onImported?.(entry.source);
    entry.record.link(dependencies.map((dependency) => dependency.record));
    entry.dependencies = dependencies;
    entry.source = undefined;
  }
  for (let index = 0; index < requests.length; index++) {
    if (!requests[index][2]) graph.add(dependencies[index]);
  }
}

/**
 * Loads all that `root` needs, and instantiates it.
 * @param {Entry} root
 */
export function linkGraph(root) {
  const graph = new Set([root]);
  for (const entry of graph) {
    if (entry.record.status() !== UNLINKED) continue;
    const requests = entry.record.requests();
    const dependencies =
      entry.dependencies ??
      requests.map((request) => entryFor(request[0], entry.url, attributesFrom(request[1])));
    extendGraph(graph, entry, requests, dependencies);
  }
  try {
    root.record.instantiate();
  } catch (error) {
    throw linkErrors.explainLinkError(error, graph);
  }
}

/** @param {Entry} entry */
export async function evaluateGraph(entry) {
  if (settings.hasAsyncHooks) await registeredHooks.loadGraph(entry);
  linkGraph(entry);
  try {
    await entry.record.evaluate();
  } catch (error) {
    throw linkErrors.explainRunError(error, entry);
  }
  if (entry.record.status() === ERRORED) throw entry.record.exception();
}

/**
 * As `entryFor`, but hooks may take their time.
 * @type {(...args: Parameters<typeof entryFor>) => Entry | Promise<Entry>}
 */
export function awaitEntry(specifier, parentUrl, attributes) {
  return (settings.hasAsyncHooks ? registeredHooks.entryFor : entryFor)(
    specifier,
    parentUrl,
    attributes,
  );
}

/**
 * What `import()` does.
 * @param {string} specifier
 * @param {string} parentUrl
 * @param {Attributes} [attributes]
 * @param {boolean} [wantsSource]
 * @returns {Promise<any>}
 */
export async function importModule(specifier, parentUrl, attributes = {}, wantsSource = false) {
  // The wait also lets the importing module finish, which V8 needs before it runs another.
  const entry = await awaitEntry(specifier, parentUrl, attributes);
  if (wantsSource) {
    if (entry.record.sourceObject) return entry.record.sourceObject;
    const message = `Source phase import object is not defined for module '${entry.url}'`;
    throw codedError(SyntaxError, 'ERR_SOURCE_PHASE_NOT_DEFINED', message);
  }
  entry.onImported?.();
  await evaluateGraph(entry);
  return entry.record.namespace();
}
