// The asynchronous hooks of `module.register`. They run on the program's own thread, and steer
// `import` alone: a graph is fetched through them before it is linked.

import { AsyncLocalStorage } from '../async_hooks/local_storage.js';
import { defaultLoad, defaultResolve } from './default_steps.js';
import { callHook, chainOf, checkResult, withKnownFormat } from './hooks.js';
import * as loader from './loader.js';
import { attributesFrom, referrerUrl } from './referrers.js';
import { conditionsFor, settings } from './settings.js';
import { UNLINKED } from './status.js';

/**
 * @typedef {import('./loader.js').Entry} Entry
 * @typedef {import('./hooks.js').Step} Step
 */

/** @type {Record<string, Function>[]} */
const registered = [];

/** Settles when every module of hooks is ready. */
let ready = Promise.resolve();

/** Holds true in the hooks' own imports, which must not wait for the hooks. */
const isRegistering = new AsyncLocalStorage();

/**
 * @param {string | object} specifier
 * @param {any} [parentURL] Or the options.
 * @param {{ parentURL?: string, data?: unknown }} [options]
 */
export function register(specifier, parentURL, options) {
  const hasOptions = typeof parentURL === 'object' && parentURL !== null && !parentURL.href;
  const { parentURL: parent = hasOptions ? undefined : parentURL, data } =
    (hasOptions ? parentURL : options) ?? {};
  const base = parent === undefined ? referrerUrl(undefined) : `${parent}`;
  settings.hasAsyncHooks = true;

  async function install() {
    const hooks = await loader.importModule(`${specifier}`, base);
    await hooks.initialize?.(data);
    registered.push(hooks);
  }
  ready = ready.then(() => isRegistering.run(true, install));
}

/**
 * @param {import('./hooks.js').Kind} kind
 * @param {Step} last
 * @returns {Step}
 */
function asyncChainOf(kind, last) {
  const synchronous = chainOf(kind, last);
  /** @type {Step} */
  let chain = async (target, context) => synchronous(target, context);
  for (const hook of registered.map((hooks) => hooks[kind]).filter(Boolean)) {
    const rest = chain;
    chain = async (target, context) => {
      const [result, hasCalledNext] = callHook(hook, rest, target, context);
      return checkResult(kind, await result, hasCalledNext());
    };
  }
  return chain;
}

/** @type {Map<string, Promise<Entry>>} */
const loading = new Map();

/**
 * @param {string} specifier
 * @param {string | undefined} parentURL
 * @param {import('./loader.js').Attributes} attributes
 * @returns {Promise<Entry>}
 */
export async function entryFor(specifier, parentURL, attributes) {
  if (!isRegistering.getStore()) await ready;
  const conditions = conditionsFor('import');
  const resolve = asyncChainOf('resolve', defaultResolve);
  const resolved = await resolve(specifier, {
    conditions,
    importAttributes: attributes,
    parentURL,
  });
  const { url, format, importAttributes = attributes } = resolved;

  const key = `${importAttributes.type} ${url}`;
  const known = loader.findEntry(url, importAttributes) ?? loading.get(key);
  if (known !== undefined) return known;
  const load = asyncChainOf('load', (target, own) =>
    withKnownFormat(target, defaultLoad(target, own)),
  );
  const entry = load(url, { conditions, format, importAttributes })
    .then((/** @type {object} */ loaded) => loader.addEntry(url, importAttributes, loaded))
    .finally(() => loading.delete(key));
  loading.set(key, entry);
  return entry;
}

/** @param {Entry} root */
export async function loadGraph(root) {
  const graph = new Set([root]);
  for (const entry of graph) {
    if (entry.record.status() !== UNLINKED) continue;
    const requests = entry.record.requests();
    const dependencies =
      entry.dependencies ??
      (await Promise.all(
        requests.map(([name, pairs]) => entryFor(name, entry.url, attributesFrom(pairs))),
      ));
    loader.extendGraph(graph, entry, requests, dependencies);
  }
}
